//! The broad phase: a tree of boxes.
//!
//! Each *node* holds the boxes of eight children. A search enters only those that it overlaps, so it
//! takes about `log n` steps, whatever the sizes of the things in the leaves.

use crate::geometry::Bounds;

const WAYS: usize = 8;

/// Every pair of boxes that overlap, once, with the smaller index first.
pub fn overlapping_pairs(boxes: &[Bounds]) -> Vec<[usize; 2]> {
    Tree::new(boxes, (0..boxes.len() as u32).collect()).pairs(boxes)
}

/// Eight boxes, axis by axis, so that they are compared all at once.
#[derive(Clone, Copy, Debug)]
struct Node {
    min: [[f32; WAYS]; 3],
    max: [[f32; WAYS]; 3],
}

impl Node {
    fn of(children: impl Iterator<Item = Bounds>) -> Self {
        let mut node =
            Self { min: [[f32::INFINITY; WAYS]; 3], max: [[f32::NEG_INFINITY; WAYS]; 3] };
        for (child, bounds) in (0..WAYS).zip(children) {
            for axis in 0..3 {
                (node.min[axis][child], node.max[axis][child]) =
                    (bounds.min[axis], bounds.max[axis]);
            }
        }
        node
    }

    fn bounds(&self) -> Bounds {
        Bounds {
            min: self.min.map(|ends| ends.into_iter().fold(f32::INFINITY, f32::min)).into(),
            max: self.max.map(|ends| ends.into_iter().fold(f32::NEG_INFINITY, f32::max)).into(),
        }
    }

    /// A bit for each child that overlaps the box.
    #[inline(always)]
    fn overlaps(&self, bounds: &Bounds) -> u32 {
        let mut bits: [u32; WAYS] = std::array::from_fn(|child| 1 << child);
        for axis in 0..3 {
            for (child, bit) in bits.iter_mut().enumerate() {
                let (min, max) = (self.min[axis][child], self.max[axis][child]);
                *bit *= u32::from((min <= bounds.max[axis]) & (bounds.min[axis] <= max));
            }
        }
        bits.into_iter().sum()
    }
}

/// Some of a list of boxes, sorted so that those in any place are quick to find.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// Indices into the list. Neighbours here are neighbours in space.
    leaves: Vec<u32>,
    /// From the leaves up. The children of node `k` are `8k` to `8k + 7` of the level below.
    levels: Vec<Vec<Node>>,
}

impl Tree {
    /// A tree of those `boxes` whose indices are the `leaves`.
    ///
    /// # Panics
    /// If a leaf is not an index of `boxes`.
    pub fn new(boxes: &[Bounds], leaves: Vec<u32>) -> Self {
        let center = |leaf: u32| (boxes[leaf as usize].center().into(), leaf);
        let mut centers: Vec<_> = leaves.into_iter().map(center).collect();
        arrange(&mut centers);
        let mut tree =
            Self { leaves: centers.iter().map(|&(_, leaf)| leaf).collect(), levels: Vec::new() };
        tree.refit(boxes);
        tree
    }

    /// Follows the boxes after they have moved. That is much quicker than a new tree, but searches
    /// slow down as neighbours drift apart.
    ///
    /// # Panics
    /// If one of its leaves is not an index of `boxes`.
    pub fn refit(&mut self, boxes: &[Bounds]) {
        let lowest = |leaves: &[u32]| Node::of(leaves.iter().map(|&leaf| boxes[leaf as usize]));
        self.levels = vec![self.leaves.chunks(WAYS).map(lowest).collect()];
        while let Some(below) = self.levels.last().filter(|level| level.len() > 1) {
            let parent = |nodes: &[Node]| Node::of(nodes.iter().map(Node::bounds));
            self.levels.push(below.chunks(WAYS).map(parent).collect());
        }
    }

    /// The indices of its boxes, in an order that keeps neighbours together.
    pub fn leaves(&self) -> &[u32] {
        &self.leaves
    }

    /// Calls `visit` with the index of each box that overlaps or touches this one.
    #[inline]
    pub fn search(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        if !self.leaves.is_empty() {
            self.descend(self.levels.len() - 1, 0, bounds, &mut visit);
        }
    }

    /// [`overlapping_pairs`], for a tree of all the `boxes`.
    pub(super) fn pairs(&self, boxes: &[Bounds]) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for (a, bounds) in boxes.iter().enumerate() {
            self.search(bounds, |b| pairs.extend((a < b).then_some([a, b])));
        }
        pairs
    }

    fn descend(&self, level: usize, node: usize, bounds: &Bounds, visit: &mut impl FnMut(usize)) {
        // An endless box overlaps even the places that no child fills.
        let mut bits = self.levels[level].get(node).map_or(0, |node| node.overlaps(bounds));
        while bits != 0 {
            let child = node * WAYS + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            if level > 0 {
                self.descend(level - 1, child, bounds, visit);
            } else if let Some(&leaf) = self.leaves.get(child) {
                visit(leaf as usize);
            }
        }
    }
}

/// Splits points across their longest side, and each part again. A cut is made as near to the middle
/// as it can be without parting the children of one node.
fn arrange(points: &mut [([f32; 3], u32)]) {
    if points.len() > WAYS {
        let child = WAYS.pow((points.len() - 1).ilog(WAYS));
        let (low, high) = split_longest(points, points.len().div_ceil(child) / 2 * child);
        arrange(low);
        arrange(high);
    }
}

/// A point, and what it stands for.
type Tagged<T> = ([f32; 3], T);

/// Parts the `count` points that are lowest along their longest side from the rest.
pub(crate) fn split_longest<T>(
    points: &mut [Tagged<T>],
    count: usize,
) -> (&mut [Tagged<T>], &mut [Tagged<T>]) {
    let bounds = Bounds::of(points.iter().map(|point| point.0.into()));
    let axis = bounds.map_or(0, |bounds| (bounds.max - bounds.min).imax());
    points.select_nth_unstable_by(count, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    points.split_at_mut(count)
}
