//! Keeping the list of pairs that are near each other.
//!
//! Each part has a *loose* box, with room to move in. Only when it leaves that box does it get a new
//! one and look for new neighbours, so a world that is nearly still costs next to nothing here.

use super::{Body, WorldError};
use crate::geometry::Bounds;
use crate::math::Point3;
use crate::sim::collision::Tree;

/// The box of something that is nowhere. It overlaps nothing.
const NOWHERE: Bounds = Bounds {
    min: Point3::new(f32::MAX, f32::MAX, f32::MAX),
    max: Point3::new(f32::MIN, f32::MIN, f32::MIN),
};

/// Two parts whose loose boxes overlap. The second body is never fixed.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub bodies: [u32; 2],
    /// Which part of the first it is. The second has only one.
    pub part: u32,
    /// How much farther they may move against each other before they need another look, in metres.
    pub slack: f32,
}

impl Pair {
    pub const NONE: Self = Self { bodies: [0; 2], part: 0, slack: -1.0 };
}

#[derive(Clone, Debug, Default)]
pub struct BroadPhase {
    /// For each body, the index of its first part in the lists below.
    first: Vec<u32>,
    owners: Vec<u32>,
    boxes: Vec<Bounds>,
    /// The boxes that the pairs were made from.
    paired: Vec<Bounds>,
    /// The parts that have new boxes since.
    strayed: Vec<u32>,
    /// Of the parts that can move, and of those that cannot.
    trees: [Tree; 2],
    /// For each tree, how many more new boxes it takes before it is built afresh.
    patience: [usize; 2],
}

impl BroadPhase {
    /// Takes in the next body. One that moves gets its box from [`follow`](Self::follow).
    pub fn add(&mut self, body: &Body) {
        let (owner, pose) = (self.first.len() as u32, body.pose());
        self.first.push(self.boxes.len() as u32);
        for part in 0..body.shape.parts() {
            self.owners.push(owner);
            self.paired.push(NOWHERE);
            self.boxes.push(NOWHERE);
            if body.fixed {
                self.place(self.boxes.len() - 1, body.shape.part(part).bounds(&pose));
            }
        }
        self.patience[usize::from(body.fixed)] = 0;
    }

    fn place(&mut self, part: usize, bounds: Bounds) {
        if self.boxes[part] == self.paired[part] {
            self.strayed.push(part as u32);
        }
        self.boxes[part] = bounds;
    }

    /// Takes a body out. The caller drops its pairs. It comes back if it is followed again.
    pub fn forget(&mut self, body: u32) {
        let parts = self.first[body as usize] as usize..;
        for part in parts.take_while(|&part| self.owners.get(part) == Some(&body)) {
            (self.boxes[part], self.paired[part]) = (NOWHERE, NOWHERE);
        }
        self.strayed.retain(|&part| self.owners[part as usize] != body);
    }

    /// Whether a body's loose box still holds the one that it `needs`.
    #[inline]
    pub fn holds(&self, body: usize, needs: &Bounds) -> bool {
        self.boxes[self.first[body] as usize].contains(needs)
    }

    /// Gives a body that moves a new loose box.
    pub fn follow(&mut self, body: usize, loose: Bounds) {
        self.place(self.first[body] as usize, loose);
    }

    /// Whether any box has changed since the last [`update`](Self::update).
    pub fn has_changed(&self) -> bool {
        !self.strayed.is_empty()
    }

    /// Whether the boxes of a pair still overlap.
    #[inline]
    pub fn is_near(&self, &Pair { bodies: [a, b], part, .. }: &Pair) -> bool {
        let (a, b) = (self.first[a as usize] + part, self.first[b as usize]);
        self.boxes[a as usize].overlaps(&self.boxes[b as usize])
    }

    /// Adds each pair whose boxes overlap now, and did not before, up to a total of `most`.
    pub fn update(
        &mut self,
        bodies: &[Body],
        pairs: &mut Vec<Pair>,
        most: usize,
    ) -> Result<(), WorldError> {
        let is_fixed = |part: u32| bodies[self.owners[part as usize] as usize].fixed;
        for (fixed, (tree, patience)) in self.trees.iter_mut().zip(&mut self.patience).enumerate() {
            if *patience == 0 {
                let parts =
                    (0..self.boxes.len() as u32).filter(|&part| is_fixed(part) == (fixed == 1));
                *tree = Tree::new(&self.boxes, parts.collect());
                *patience = 1 + 4 * tree.leaves().len();
            } else if fixed == 0 {
                tree.refit(&self.boxes);
                *patience = patience.saturating_sub(self.strayed.len());
            }
        }

        let known = pairs.len();
        for &part in &self.strayed {
            let (own, trees) = (part as usize, if is_fixed(part) { 1 } else { 2 });
            for tree in &self.trees[..trees] {
                tree.search(&self.boxes[own], |other| {
                    // If both have strayed, each finds the other.
                    let found_twice = other <= own && self.boxes[other] != self.paired[other];
                    if found_twice || self.paired[own].overlaps(&self.paired[other]) {
                        return;
                    }
                    // What is fixed, or else larger, goes first.
                    let rank = |part: usize| {
                        let body = &bodies[self.owners[part] as usize];
                        (body.fixed, body.shape.radii()[1], usize::MAX - part)
                    };
                    let [a, b] = if rank(own) > rank(other) { [own, other] } else { [other, own] };
                    let owners = [self.owners[a], self.owners[b]];
                    let part = a as u32 - self.first[owners[0] as usize];
                    pairs.push(Pair { bodies: owners, part, ..Pair::NONE });
                });
            }
            if pairs.len() > most {
                pairs.truncate(known);
                return Err(WorldError::Crowded(self.owners[own] as usize));
            }
        }
        for part in self.strayed.drain(..) {
            self.paired[part as usize] = self.boxes[part as usize];
        }
        Ok(())
    }

    /// Calls `visit(body, part)` for each fixed part whose box overlaps this one.
    pub fn scenery_in(&self, bounds: &Bounds, mut visit: impl FnMut(usize, usize)) {
        self.trees[1].search(bounds, |part| {
            // The tree keeps the box of a part that has been taken out, until it is built afresh.
            if self.boxes[part] != NOWHERE {
                let body = self.owners[part] as usize;
                visit(body, part - self.first[body] as usize);
            }
        });
    }
}
