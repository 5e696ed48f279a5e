//! A list that is ordered by tile.

use super::first_of;

/// Tile `t` has the items from `starts[t]` to `starts[t + 1]`.
#[derive(Default)]
pub struct ByTile<T> {
    sorted: Vec<T>,
    starts: Vec<usize>,
}

impl<T: Copy + Default> ByTile<T> {
    /// Makes room for this many.
    pub fn reserve(&mut self, count: usize) {
        first_of(&mut self.sorted, count);
    }

    /// Takes items with their tiles, by a counting sort, which keeps each tile's items in order.
    pub fn sort(&mut self, overlaps: &[(u32, T)], tiles: usize) {
        // Count two places on, so that filling leaves each start where it belongs.
        self.starts.clear();
        self.starts.resize(tiles + 2, 0);
        for (tile, _) in overlaps {
            self.starts[*tile as usize + 2] += 1;
        }
        for k in 1..self.starts.len() {
            self.starts[k] += self.starts[k - 1];
        }
        let sorted = first_of(&mut self.sorted, overlaps.len());
        for (tile, item) in overlaps {
            let next = &mut self.starts[*tile as usize + 1];
            sorted[*next] = *item;
            *next += 1;
        }
    }

    /// One tile's items.
    #[inline(always)]
    pub fn of(&self, tile: usize) -> &[T] {
        &self.sorted[self.starts[tile]..self.starts[tile + 1]]
    }

    /// Every tile's.
    pub fn all_mut(&mut self) -> &mut [T] {
        &mut self.sorted[..self.starts.last().copied().unwrap_or(0)]
    }
}
