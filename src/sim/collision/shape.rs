//! The shapes that a body can have.

use std::sync::Arc;

use super::scenery::Scenery;

use super::{Hull, Polyhedron, Pose, Triangle};
use crate::geometry::{Bounds, Mesh, shapes};
use crate::math::{Point3, Vector3};
use crate::sim::rigid::{MassError, MassProperties};

/// The shortest and longest lengths, in metres. Within them no product leaves the range of an `f32`.
const LENGTHS: [f32; 2] = [1e-4, 1e6];

/// Why some numbers do not make a shape, or a shape has no mass.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ShapeError {
    /// A radius or a size is not positive, not finite, or out of range.
    #[error("the {0} must be from 0.0001 to 1000000 m, not {1}")]
    Length(&'static str, f32),
    /// A vertex is not finite, or is too far out.
    #[error("vertex {0} must be finite, and within 1000000 m of the origin")]
    Vertex(usize),
    /// A hull's points are in one plane.
    #[error("the hull is flat: its points are in one plane, so it has no volume")]
    Flat,
    /// A mesh has no triangle with any area.
    #[error("the scenery has no triangle with any area")]
    Empty,
    /// Scenery was asked to move.
    #[error("a concave mesh can only be fixed scenery; to make it move, use its hull")]
    Concave,
    /// Its mass cannot be found.
    #[error(transparent)]
    Mass(#[from] MassError),
}

impl ShapeError {
    pub(super) fn check_length(name: &'static str, length: f32) -> Result<(), Self> {
        (LENGTHS[0]..=LENGTHS[1]).contains(&length).then_some(()).ok_or(Self::Length(name, length))
    }

    pub(super) fn check_points(points: &[Point3<f32>]) -> Result<(), Self> {
        let stray = points.iter().position(|p| !p.iter().all(|c| c.abs() <= LENGTHS[1]));
        stray.map_or(Ok(()), |index| Err(Self::Vertex(index)))
    }
}

/// A shape in its own frame. Clones share their memory, so make one and clone it for each body.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Sphere(f32),
    Hull(Arc<Hull>),
    Scenery(Arc<Scenery>),
}

/// A convex piece of a shape. Only scenery has more than one.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a part lives on the stack for one test")]
pub enum Part<'a> {
    /// A ball of this radius, about the origin.
    Sphere(f32),
    /// A box or another hull.
    Hull(&'a Hull),
    /// One triangle.
    Triangle(Triangle),
}

impl Shape {
    /// A ball.
    pub fn sphere(radius: f32) -> Result<Self, ShapeError> {
        ShapeError::check_length("radius", radius)?;
        Ok(Self(Kind::Sphere(radius)))
    }

    /// A box with these lengths along x, y and z.
    pub fn cuboid(size: impl Into<Vector3<f32>>) -> Result<Self, ShapeError> {
        Ok(Self(Kind::Hull(Hull::cuboid(size.into())?.into())))
    }

    /// The convex hull of some points. Its own frame is theirs, moved to its [`center`](Self::center).
    pub fn hull(points: &[Point3<f32>]) -> Result<Self, ShapeError> {
        Ok(Self(Kind::Hull(Hull::of(points)?.into())))
    }

    /// The triangles of any mesh, concave or open, for a fixed body. Both of their sides are solid.
    pub fn scenery(mesh: &Mesh) -> Result<Self, ShapeError> {
        Ok(Self(Kind::Scenery(Scenery::new(mesh)?.into())))
    }

    /// How many convex parts it has.
    pub fn parts(&self) -> usize {
        if let Kind::Scenery(scenery) = &self.0 { scenery.mesh.triangles.len() } else { 1 }
    }

    /// One of its parts.
    ///
    /// # Panics
    /// If scenery has no such triangle.
    #[inline(always)]
    pub fn part(&self, index: usize) -> Part<'_> {
        match &self.0 {
            Kind::Sphere(radius) => Part::Sphere(*radius),
            Kind::Hull(hull) => Part::Hull(hull),
            Kind::Scenery(scenery) => Part::Triangle(scenery.triangle(index)),
        }
    }

    /// Whether it is a ball, whose surface stays where it is as it turns.
    pub fn is_round(&self) -> bool {
        matches!(self.0, Kind::Sphere(_))
    }

    /// Where the origin of its own frame was among the points that it was made from.
    pub fn center(&self) -> Point3<f32> {
        if let Kind::Hull(hull) = &self.0 { hull.center } else { Point3::origin() }
    }

    /// The radii of the largest ball about its origin that it holds, and of the smallest that holds
    /// it. Scenery counts as endless.
    #[inline]
    pub fn radii(&self) -> [f32; 2] {
        match &self.0 {
            Kind::Sphere(radius) => [*radius; 2],
            Kind::Hull(hull) => hull.radii,
            Kind::Scenery(_) => [LENGTHS[1]; 2],
        }
    }

    /// Its mass and inertia in its own frame, at a density in kg/m³.
    pub fn mass_properties(&self, density: f32) -> Result<MassProperties, ShapeError> {
        match &self.0 {
            Kind::Sphere(radius) => Ok(MassProperties::sphere(*radius, density)?),
            Kind::Hull(hull) => hull.mass_properties(density),
            Kind::Scenery(_) => Err(ShapeError::Concave),
        }
    }

    /// Its surface in its own frame, for drawing.
    pub fn mesh(&self) -> Mesh {
        let stretched = |mut mesh: Mesh, by: Vector3<f32>| {
            mesh.positions.iter_mut().for_each(|p| p.coords.component_mul_assign(&by));
            mesh
        };
        match &self.0 {
            Kind::Sphere(radius) => stretched(shapes::sphere(32), Vector3::repeat(*radius)),
            Kind::Hull(hull) => {
                hull.half.map_or_else(|| hull.mesh(), |half| stretched(shapes::cube(), half * 2.0))
            }
            Kind::Scenery(scenery) => scenery.mesh.clone(),
        }
    }
}

impl Part<'_> {
    /// Its corners, faces and edges or, if it is a ball, its radius.
    #[inline(always)]
    pub fn polyhedron(&self) -> Result<Polyhedron<'_>, f32> {
        match self {
            Self::Sphere(radius) => Err(*radius),
            Self::Hull(hull) => Ok(hull.polyhedron()),
            Self::Triangle(triangle) => Ok(triangle.polyhedron()),
        }
    }

    /// The box round it in a pose: its support points along the six directions of the axes.
    #[inline]
    pub fn bounds(&self, pose: &Pose) -> Bounds {
        let solid = self.polyhedron();
        let extents = |sign: f32| {
            let extent = |k: usize| {
                let axis = pose.rotation.row(k).transpose() * sign;
                solid.map_or_else(|radius| radius, |solid| axis.dot(&solid.support(axis).coords))
            };
            Vector3::new(extent(0), extent(1), extent(2))
        };
        Bounds { min: pose.position - extents(-1.0), max: pose.position + extents(1.0) }
    }
}
