//! Making bodies: where the springs go.

use std::collections::BTreeMap;

use super::batches::{LANES, Link, Springs};
use super::hinge::Hinge;
use super::{BodyError, BodySettings, Gains, Plan, SoftBody};
use crate::geometry::shapes::{SurfacePoint, surface};
use crate::geometry::{Mesh, Welded, unique_edges, weld};
use crate::math::{Point3, Vector2, Vector3, length};
use crate::sim::integrate::Motion;

/// Where more springs of one kind than this meet, as at the tip of a fine cone, each is weakened.
/// Otherwise that one particle would set the step for all.
const CROWD: f32 = 12.0;

/// Each particle of a jelly has a strut to those that are these fractions of the list further on.
/// They are far from any simple ratio, so that the struts of a regular mesh run every way.
const STRUTS: [f64; 6] = [0.0729, 0.1459, 0.2361, 0.3090, 0.3820, 0.4721];

impl SoftBody {
    /// Cloth in the shape of any mesh: a particle at each [welded](weld) vertex, a spring along each
    /// edge, and a hinge between faces that share one. It fails if there is no vertex, or a wild one.
    pub fn cloth(mesh: &Mesh) -> Result<Self, BodyError> {
        Self::from_mesh(mesh, &[])
    }

    /// [Cloth](Self::cloth) with struts through its inside, which also join any separate pieces.
    /// It starts with gains that let something about a metre across wobble.
    pub fn jelly(mesh: &Mesh) -> Result<Self, BodyError> {
        let mut body = Self::from_mesh(mesh, &STRUTS)?;
        let gains = Gains { stiffness: 4000.0, damping: 6.0 };
        body.settings.gains = gains.scaled(body.particle_mass());
        body.settings.firmness = 0.1;
        Ok(body)
    }

    /// Woven cloth of `columns × rows` particles, from 2 to 2048 each way, placed by `at(u, v)` over
    /// the unit square. Particle `row × columns + column` is also that vertex of the mesh.
    ///
    /// Springs run along the rows, the columns and both diagonals. In place of hinges, braces skip
    /// every other particle, which makes this much the quickest kind of cloth.
    pub fn sheet(
        columns: u32,
        rows: u32,
        at: impl Fn(f32, f32) -> Point3<f32>,
    ) -> Result<Self, BodyError> {
        if ![columns, rows].iter().all(|side| (2..=2048).contains(side)) {
            return Err(BodyError::Grid { columns, rows });
        }
        let mesh = surface(columns - 1, rows - 1, |u, v| SurfacePoint {
            position: at(u, v),
            normal: Vector3::y(),
            uv: Vector2::new(u, v),
        });
        let pairs = |steps: &[(i32, u32)]| {
            let pair = |a: u32, &(right, up): &(i32, u32)| {
                let (column, row) = ((a % columns).checked_add_signed(right)?, a / columns + up);
                (column < columns && row < rows).then_some([a, row * columns + column])
            };
            (0..columns * rows)
                .flat_map(|a| steps.iter().filter_map(move |step| pair(a, step)))
                .collect()
        };
        let springs = [pairs(&[(1, 0), (0, 1), (1, 1), (-1, 1)]), pairs(&[(2, 0), (0, 2)])];
        Self::assemble(
            mesh.positions().to_vec(),
            springs,
            Vec::new(),
            mesh,
            (0..columns * rows).collect(),
        )
    }

    /// A particle at each point, and a spring from each to the next. Its mesh has no triangles.
    pub fn chain(points: &[Point3<f32>]) -> Result<Self, BodyError> {
        let count = points.len() as u32;
        let mesh = Mesh { positions: points.to_vec(), ..Mesh::default() };
        let links = (1..count).map(|b| [b - 1, b]).collect();
        Self::assemble(points.to_vec(), [links, Vec::new()], Vec::new(), mesh, (0..count).collect())
    }

    fn from_mesh(mesh: &Mesh, struts: &[f64]) -> Result<Self, BodyError> {
        let Welded { mesh: welded, vertex_of } = weld(mesh);
        let (places, count) = (welded.positions().to_vec(), welded.positions().len() as u32);
        let struts = struts.iter().flat_map(|fraction| {
            let gap = (fraction * f64::from(count)).ceil() as u32;
            (0..count).map(move |a| [a, (a + gap) % count])
        });
        let springs = [unique_edges(welded.triangles()), struts.collect()];
        Self::assemble(places, springs, hinges(&welded), mesh.clone(), vertex_of)
    }

    fn assemble(
        rest: Vec<Point3<f32>>,
        pairs: [Vec<[u32; 2]>; 2],
        mut hinges: Vec<Hinge>,
        mesh: Mesh,
        particle_of: Vec<u32>,
    ) -> Result<Self, BodyError> {
        if rest.is_empty() {
            return Err(BodyError::Empty);
        }
        rest.iter().try_for_each(|&place| BodyError::check_place(place))?;
        let [(skin, skin_load), (braces, brace_load)] = pairs.map(|pairs| springs(pairs, &rest));
        let corners: Vec<_> = hinges.iter().map(|hinge| hinge.corners).collect();
        let (shares, hinge_load) = share_out(&corners, rest.len());
        hinges.iter_mut().zip(shares).for_each(|(hinge, share)| hinge.share = share);

        let padded = rest.len().next_multiple_of(LANES) + LANES;
        let column = |value: &dyn Fn(&Point3<f32>) -> f32| {
            (0..padded).map(|k| rest.get(k).map_or(0.0, value)).collect()
        };
        let position = [0, 1, 2].map(|axis| column(&|place| place[axis]));
        let mut body = Self {
            settings: BodySettings::default(),
            obstacles: Vec::new(),
            motion: Motion { position, velocity: [0, 1, 2].map(|_| vec![0.0; padded]) },
            free: column(&|_| 1.0),
            loads: [skin_load, brace_load + Hinge::LOAD * hinge_load],
            anchors: BTreeMap::new(),
            nearest_pins: None,
            plan: Plan::default(),
            rest,
            skin,
            braces,
            hinges,
            mesh,
            particle_of,
        };
        body.move_mesh();
        Ok(body)
    }
}

/// One spring for each pair, at rest as it is now, and the load that they make.
fn springs(pairs: Vec<[u32; 2]>, places: &[Point3<f32>]) -> (Springs, f32) {
    let distinct = pairs.into_iter().filter(|[a, b]| a != b);
    let mut pairs: Vec<_> = distinct.map(|[a, b]| [a.min(b) as usize, a.max(b) as usize]).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let (shares, load) = share_out(&pairs, places.len());
    let link = |([a, b], share): ([usize; 2], f32)| Link {
        ends: [a, b],
        rest: length(places[b] - places[a]),
        share,
    };
    (Springs::new(pairs.into_iter().zip(shares).map(link).collect()), load)
}

/// Each spring's share of the gains, and the most that the shares can add up to at one particle.
fn share_out<const N: usize>(springs: &[[usize; N]], particles: usize) -> (Vec<f32>, f32) {
    let mut meeting = vec![0.0f32; particles];
    springs.as_flattened().iter().for_each(|&end| meeting[end] += 1.0);
    let share =
        |ends: &[usize; N]| CROWD / ends.iter().map(|&end| meeting[end]).fold(CROWD, f32::max);
    (springs.iter().map(share).collect(), meeting.iter().copied().fold(0.0, f32::max).min(CROWD))
}

/// A hinge between each face on an edge and the next, however many there are and however they wind.
fn hinges(mesh: &Mesh) -> Vec<Hinge> {
    let corners = mesh.triangles().iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]);
    let mut wings: Vec<_> = corners.map(|[a, b, wing]| ([a.min(b), a.max(b)], wing)).collect();
    wings.sort_unstable();
    wings.dedup();
    let hinge = |pair: &[([u32; 2], u32)]| {
        let ([a, b], c, d) = (pair[0].0, pair[0].1, pair[1].1);
        Hinge::at_rest([a, b, c, d].map(|corner| corner as usize), mesh.positions())
    };
    wings.windows(2).filter(|pair| pair[0].0 == pair[1].0).filter_map(hinge).collect()
}
