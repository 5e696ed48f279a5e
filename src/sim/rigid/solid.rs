//! The mass properties of the solid that a closed mesh encloses.
//!
//! Each triangle is joined to one apex. Tetrahedra whose triangles face away from the apex count as
//! positive, and the others as negative, so that whatever is outside the solid cancels.

use super::mass::{finite, inertia_of_spread, positive};
use super::{MassError, MassProperties};
use crate::geometry::{Mesh, sides_by_edge, weld};
use crate::math::{Matrix3, Vector3};

/// Three integrals over a region, of the position `r` measured from some origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    /// `∫ dV`
    pub volume: f64,
    /// `∫ r dV`
    pub first: Vector3<f64>,
    /// `∫ r rᵀ dV`
    pub second: Matrix3<f64>,
}

/// The moments of the tetrahedron between the origin and a triangle (equation 21.8). All change
/// sign if the triangle's front is towards the origin.
///
/// `V = a·(b × c)/6`, `∫ r = V s/4` and `∫ r rᵀ = V (a aᵀ + b bᵀ + c cᵀ + s sᵀ)/20`, for `s = a + b + c`
pub fn tetrahedron_moments([a, b, c]: [Vector3<f64>; 3]) -> Moments {
    let (volume, s) = (a.dot(&b.cross(&c)) / 6.0, a + b + c);
    let squares: Matrix3<f64> = [a, b, c, s].iter().map(|v| v * v.transpose()).sum();
    Moments { volume, first: s * (volume / 4.0), second: squares * (volume / 20.0) }
}

impl MassProperties {
    /// The solid inside a closed mesh, of one density throughout. Seams are [welded](weld) first,
    /// and a mesh that is wholly inside out gives the same answer.
    ///
    /// A closed piece that faces inwards within another is a cavity. Where pieces overlap, or the
    /// surface passes through itself, the overlap counts twice.
    pub fn mesh(mesh: &Mesh, density: f32) -> Result<Self, MassError> {
        Self::mesh_with(mesh, density, tetrahedron_moments)
    }

    /// [`Self::mesh`], with a version of [`tetrahedron_moments`] of your own.
    pub fn mesh_with(
        mesh: &Mesh,
        density: f32,
        moments_of: fn([Vector3<f64>; 3]) -> Moments,
    ) -> Result<Self, MassError> {
        positive("density", density)?;
        Solid::of(mesh, moments_of)?.at_density(density)
    }
}

/// What the shape of a solid decides of its mass properties, before any rounding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Solid {
    volume: f64,
    center: Vector3<f64>,
    /// The mean of `r rᵀ`, for `r` measured from the centre.
    spread: Matrix3<f64>,
}

impl Solid {
    pub fn of(
        mesh: &Mesh,
        moments_of: fn([Vector3<f64>; 3]) -> Moments,
    ) -> Result<Self, MassError> {
        for point in mesh.positions() {
            finite("position of a vertex", point.coords.as_slice())?;
        }
        let mesh = weld(mesh).mesh;
        check_closed(&mesh)?;
        let place = |vertex: u32| mesh.positions()[vertex as usize].coords.cast::<f64>();

        // An apex on the mesh keeps the tetrahedra small, however far away the origin is.
        let apex = place(mesh.triangles().first().ok_or(MassError::FlatMesh)?[0]);
        let (mut sum, mut doubt) = (Moments::default(), 0.0);
        for corners in mesh.triangles().iter().map(|triangle| triangle.map(place)) {
            let part = moments_of(corners.map(|corner| corner - apex));
            sum.volume += part.volume;
            sum.first += part.first;
            sum.second += part.second;
            doubt += volume_in_doubt(corners);
        }
        if sum.volume.abs() <= doubt {
            return Err(MassError::FlatMesh);
        }
        // Dividing by the signed volume also puts right a mesh that is inside out.
        let center = sum.first / sum.volume;
        let spread = sum.second / sum.volume - center * center.transpose();

        // Real mass has a positive spread in every direction, and only then is there a Cholesky factor.
        let slack = Matrix3::identity() * (1e-9 * spread.trace());
        (spread + slack).cholesky().ok_or(MassError::MixedPieces)?;
        Ok(Self { volume: sum.volume.abs(), center: apex + center, spread })
    }

    pub fn at_density(&self, density: f32) -> Result<MassProperties, MassError> {
        let mass = positive("density", density)? * self.volume;
        MassProperties::rounded(mass, self.center, inertia_of_spread(self.spread * mass))
    }
}

/// The most volume that a triangle sweeps out when its corners are rounded to `f32`.
fn volume_in_doubt([a, b, c]: [Vector3<f64>; 3]) -> f64 {
    let (area, reach) = ((b - a).cross(&(c - a)) / 2.0, a.abs().sup(&b.abs()).sup(&c.abs()));
    area.abs().dot(&reach) * f64::from(f32::EPSILON) / 2.0
}

/// A surface has an inside if its faces run along each edge as often one way as the other.
fn check_closed(mesh: &Mesh) -> Result<(), MassError> {
    let starts = mesh.triangles().as_flattened();
    for edge in sides_by_edge(mesh.triangles().iter().copied()).chunk_by(|a, b| a.0 == b.0) {
        let ends = edge[0].0.map(|vertex| mesh.positions()[vertex as usize]);
        if edge.len() % 2 == 1 {
            return Err(MassError::OpenMesh(ends));
        }
        if 2 * edge.iter().filter(|&&([lower, _], side)| starts[side] == lower).count()
            != edge.len()
        {
            return Err(MassError::InconsistentWinding(ends));
        }
    }
    Ok(())
}
