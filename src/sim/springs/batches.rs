//! Springs, sorted so that one formula runs on sixteen at once.
//!
//! Along a row of a grid, the springs join particle `a` to `b`, `a + 1` to `b + 1`, and so on. Their
//! ends lie side by side in memory, just as vector instructions want them. Such rows are found from
//! the indices alone, so any mesh gains as much as it is regular.

use super::Gains;
use crate::math::Vector3;
use crate::sim::integrate::Motion;

/// The number of springs, or particles, that are worked on together.
pub(super) const LANES: usize = 16;

/// A vector for each particle: every x, every y and every z. Each ends in a spare block of lanes.
pub(super) type Field = [Vec<f32>; 3];

/// The vectors of sixteen particles in a row.
pub(super) type Block = [[f32; LANES]; 3];

#[inline(always)]
pub(super) fn get(field: &[impl AsRef<[f32]>; 3], index: usize) -> Vector3<f32> {
    Vector3::new(field[0].as_ref()[index], field[1].as_ref()[index], field[2].as_ref()[index])
}

#[inline(always)]
pub(super) fn set(field: &mut [impl AsMut<[f32]>; 3], index: usize, value: Vector3<f32>) {
    field[0].as_mut()[index] = value.x;
    field[1].as_mut()[index] = value.y;
    field[2].as_mut()[index] = value.z;
}

#[inline(always)]
pub(super) fn add(field: &mut Field, index: usize, value: Vector3<f32>) {
    set(field, index, get(field, index) + value);
}

#[inline(always)]
pub(super) fn lanes(values: &[f32], first: usize) -> [f32; LANES] {
    let mut lanes = [0.0; LANES];
    lanes.copy_from_slice(&values[first..first + LANES]);
    lanes
}

#[inline(always)]
pub(super) fn load(field: &Field, first: usize) -> Block {
    [lanes(&field[0], first), lanes(&field[1], first), lanes(&field[2], first)]
}

#[inline(always)]
pub(super) fn store(field: &mut Field, first: usize, block: &Block) {
    for (values, lanes) in field.iter_mut().zip(block) {
        values[first..first + LANES].copy_from_slice(lanes);
    }
}

#[inline(always)]
fn add_block(field: &mut Field, first: usize, block: &Block, sign: f32) {
    for (values, block) in field.iter_mut().zip(block) {
        let mut sums = lanes(values, first);
        for (sum, value) in sums.iter_mut().zip(block) {
            *sum += sign * value;
        }
        values[first..first + LANES].copy_from_slice(&sums);
    }
}

/// One spring of a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    /// The lower index is first.
    pub ends: [usize; 2],
    pub rest: f32,
    /// Its share of the body's gains.
    pub share: f32,
}

/// The springs from `ends[0] + lane` to `ends[1] + lane`. An empty lane has a share of zero.
#[derive(Clone, Debug)]
struct Batch {
    ends: [usize; 2],
    rest: [f32; LANES],
    share: [f32; LANES],
}

/// Some springs of one kind.
#[derive(Clone, Debug, Default)]
pub(super) struct Springs {
    /// Every one.
    pub links: Vec<Link>,
    batches: Vec<Batch>,
    /// Those that have too few neighbours to be worth a batch.
    loose: Vec<Link>,
}

impl Springs {
    pub fn new(mut links: Vec<Link>) -> Self {
        let row = |&Link { ends: [a, b], .. }: &Link| (b - a, a / LANES);
        links.sort_by_key(row);
        let (mut batches, mut loose) = (Vec::new(), Vec::new());
        for group in links.chunk_by(|one, other| row(one) == row(other)) {
            if group.len() < 3 {
                loose.extend(group);
                continue;
            }
            let (gap, block) = row(&group[0]);
            let ends = [block * LANES, block * LANES + gap];
            let mut batch = Batch { ends, rest: [0.0; LANES], share: [0.0; LANES] };
            for link in group {
                let lane = link.ends[0] % LANES;
                (batch.rest[lane], batch.share[lane]) = (link.rest, link.share);
            }
            batches.push(batch);
        }
        Self { links, batches, loose }
    }

    /// Adds each spring's force to one end, and takes it from the other.
    #[inline(always)]
    pub fn pull(
        &self,
        gains: Gains,
        Motion { position, velocity }: &Motion<Field>,
        forces: &mut Field,
        formula: fn(Gains, f32, Vector3<f32>, Vector3<f32>) -> Vector3<f32>,
    ) {
        for &Batch { ends: [a, b], rest, share } in &self.batches {
            let (x_a, x_b) = (load(position, a), load(position, b));
            let (v_a, v_b) = (load(velocity, a), load(velocity, b));
            let mut block = [[0.0; LANES]; 3];
            for lane in 0..LANES {
                let offset = get(&x_b, lane) - get(&x_a, lane);
                let parting = get(&v_b, lane) - get(&v_a, lane);
                set(
                    &mut block,
                    lane,
                    formula(gains.scaled(share[lane]), rest[lane], offset, parting),
                );
            }
            add_block(forces, a, &block, 1.0);
            add_block(forces, b, &block, -1.0);
        }
        for &Link { ends: [a, b], rest, share } in &self.loose {
            let offset = get(position, b) - get(position, a);
            let force =
                formula(gains.scaled(share), rest, offset, get(velocity, b) - get(velocity, a));
            add(forces, a, force);
            add(forces, b, -force);
        }
    }
}
