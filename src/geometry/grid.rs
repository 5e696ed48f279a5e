//! The neighbour grid: which points are near this place?
//!
//! Space is cut into cubic *cells* as wide as the reach, so every neighbour of a place is in one of
//! the 27 cells round it. Space has no end, so the cells are not stored. Each is hashed to one of a
//! limited number of *buckets*, and the points are sorted by bucket.

use std::ops::Range;

use crate::math::{Point3, Vector3, dot};

/// The cell that holds a point (equation 20.9).
///
/// `⌊p / reach⌋`, for each coordinate. Beyond the range of an `i32`, the outermost cells serve.
#[inline]
pub fn cell_of(point: Point3<f32>, reach: f32) -> [i32; 3] {
    [point.x, point.y, point.z].map(|c| (f64::from(c) / f64::from(reach)).floor() as i32)
}

/// Every pair of points that are less than `reach` apart, once, with the smaller index first.
/// There are none if the reach is not one that [`Grid::new`] takes.
pub fn neighbour_pairs(points: &[Point3<f32>], reach: f32) -> Vec<[usize; 2]> {
    let Some(grid) = Grid::new(points, reach) else { return Vec::new() };
    let mut pairs = Vec::new();
    for (a, point) in grid.points() {
        grid.near(point, |b, _| pairs.extend((a < b).then_some([a, b])));
    }
    pairs
}

/// Points, sorted so that those near any place are quick to find. Its memory grows with the number
/// of points, however far apart they are.
///
/// ```
/// use rasterbook::geometry::grid::Grid;
/// use rasterbook::math::Point3;
///
/// let points = [Point3::new(0.1, 0.0, 0.0), Point3::new(-9e5, 0.0, 0.0)];
/// let mut found = Vec::new();
/// Grid::new(&points, 0.5).unwrap().near(Point3::origin(), |index, _| found.push(index));
/// assert_eq!(found, [0]);
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    reach: f32,
    /// Bucket `b` holds `entries[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    point: Point3<f32>,
    index: u32,
    /// The y and z of its cell.
    row: [i32; 2],
}

/// Which of a power of two of buckets a cell uses. Rows are scattered, but cells that follow each
/// other along x get buckets that follow each other, so three can be read in one sweep.
#[inline(always)]
fn bucket_of([x, y, z]: [i32; 3], buckets: usize) -> usize {
    let row = u64::from(y as u32) << 32 | u64::from(z as u32);
    let mixed = row.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
    (mixed as usize).wrapping_add(x as usize) & (buckets - 1)
}

impl Grid {
    /// Sorts the points, leaving out any that are not finite. It gives `None` unless the reach is
    /// from 10⁻¹⁸ to 10¹⁸, so that it has a square, and a `u32` can count the points.
    pub fn new(points: &[Point3<f32>], reach: f32) -> Option<Self> {
        let count = u32::try_from(points.len()).ok().filter(|_| (1e-18..=1e18).contains(&reach))?;
        let buckets = (2 * points.len()).next_power_of_two().max(4);
        let finite = points.iter().zip(0..count).filter(|(p, _)| p.iter().all(|c| c.is_finite()));
        let unsorted: Vec<(usize, Entry)> = finite
            .map(|(&point, index)| {
                let cell = cell_of(point, reach);
                (bucket_of(cell, buckets), Entry { point, index, row: [cell[1], cell[2]] })
            })
            .collect();

        // Count each bucket's points. A running total then says where each bucket ends.
        let mut starts = vec![0; buckets + 1];
        unsorted.iter().for_each(|&(bucket, _)| starts[bucket] += 1);
        (1..=buckets).for_each(|bucket| starts[bucket] += starts[bucket - 1]);

        // Fill each bucket from its end, which leaves its mark at its start.
        let mut entries = vec![Entry::default(); unsorted.len()];
        for &(bucket, entry) in unsorted.iter().rev() {
            starts[bucket] -= 1;
            entries[starts[bucket] as usize] = entry;
        }
        Some(Self { reach, starts, entries })
    }

    /// Each point with its index, cell by cell. Searches that are made in this order share the cache.
    pub fn points(&self) -> impl ExactSizeIterator<Item = (usize, Point3<f32>)> {
        self.entries.iter().map(|entry| (entry.index as usize, entry.point))
    }

    /// Calls `visit(index, place − point)` once for each point that is less than the reach from
    /// `place`, in an order that depends on the points alone.
    #[inline]
    pub fn near(&self, place: Point3<f32>, mut visit: impl FnMut(usize, Vector3<f32>)) {
        let [x, y, z] = cell_of(place, self.reach);
        // A processor cannot guess which points will pass, so no branch asks. Each is written to a
        // short list, whose end moves on only if it passes.
        let (mut passed, mut count) = ([0u32; 64], 0);
        let mut flush = |passed: &[u32]| {
            for &slot in passed {
                let entry = &self.entries[slot as usize];
                visit(entry.index as usize, place - entry.point);
            }
        };
        for k in 0..9 {
            let row = [y.wrapping_add(k % 3 - 1), z.wrapping_add(k / 3 - 1)];
            for slots in self.three_buckets([x.wrapping_sub(1), row[0], row[1]]) {
                let entries = &self.entries[slots.start as usize..slots.end as usize];
                for (entry, slot) in entries.iter().zip(slots) {
                    // Two rows may share a bucket. A point counts only on its own row's turn.
                    let offset = place - entry.point;
                    let within = dot(offset, offset) < self.reach * self.reach;
                    passed[count % 64] = slot;
                    count += usize::from(within & (entry.row == row));
                    if count == passed.len() {
                        flush(&passed);
                        count = 0;
                    }
                }
            }
        }
        flush(&passed[..count]);
    }

    /// The entries in the buckets of a cell and the next two along x. The second range is empty
    /// unless they wrap round the end of the table.
    #[inline(always)]
    fn three_buckets(&self, cell: [i32; 3]) -> [Range<u32>; 2] {
        let buckets = self.starts.len() - 1;
        let first = bucket_of(cell, buckets);
        let end = (first + 3).min(buckets);
        [self.starts[first]..self.starts[end], 0..self.starts[first + 3 - end]]
    }
}
