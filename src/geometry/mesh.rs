//! The indexed triangle mesh.
//!
//! Each vertex is stored once, and a triangle is three indices into the vertices, listed
//! anticlockwise as seen from its front.
//!
//! ```text
//! 3 ───── 2     positions: [p0, p1, p2, p3]
//! │     ╱ │     triangles: [[0, 1, 2], [0, 2, 3]]
//! │   ╱   │
//! │ ╱     │
//! 0 ───── 1
//! ```

use super::Bounds;
use crate::math::{
    Matrix4, Point3, Vector2, Vector3, Vector4, mirrors, normal_matrix, transform_point, unit,
};

/// Why some arrays do not make a mesh.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MeshError {
    /// A triangle names a vertex that does not exist.
    #[error("triangle {triangle} uses vertex {index}, but there are {vertices} vertices")]
    IndexOutOfRange {
        /// The triangle's place in the list.
        triangle: usize,
        /// The index at fault.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// An attribute does not have one value for each vertex.
    #[error("there are {found} {attribute} for {vertices} vertices")]
    WrongCount {
        /// Which attribute.
        attribute: &'static str,
        /// How many values were given.
        found: usize,
        /// How many vertices there are.
        vertices: usize,
    },
}

/// Triangles over shared vertices. Every index is in range, and each optional attribute is either
/// empty or has one value for each vertex.
///
/// ```
/// use rasterbook::prelude::*;
///
/// let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
/// let square = Mesh::new(corners, [[0, 1, 2], [0, 2, 3]])?.with_normals([Vector3::z(); 4])?;
/// assert_eq!(square.triangles().len(), 2);
///
/// // There is no vertex 4.
/// assert!(Mesh::new(corners, [[0, 1, 4]]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub(crate) positions: Vec<Point3<f32>>,
    pub(crate) normals: Vec<Vector3<f32>>,
    pub(crate) uvs: Vec<Vector2<f32>>,
    pub(crate) colors: Vec<Vector4<f32>>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A mesh with positions only.
    pub fn new(
        positions: impl IntoIterator<Item = impl Into<Point3<f32>>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self, MeshError> {
        let positions: Vec<_> = positions.into_iter().map(Into::into).collect();
        let triangles: Vec<_> = triangles.into_iter().collect();
        let vertices = positions.len();
        for (triangle, corners) in triangles.iter().enumerate() {
            if let Some(&index) = corners.iter().find(|&&index| index as usize >= vertices) {
                return Err(MeshError::IndexOutOfRange { triangle, index, vertices });
            }
        }
        Ok(Self { positions, triangles, ..Self::default() })
    }

    /// Gives each vertex a normal. A mesh without normals is lit as flat faces.
    pub fn with_normals(
        self,
        normals: impl IntoIterator<Item = impl Into<Vector3<f32>>>,
    ) -> Result<Self, MeshError> {
        Ok(Self { normals: self.one_each("normals", normals)?, ..self })
    }

    /// Gives each vertex a texture coordinate, with (0, 0) at the texture's bottom left.
    pub fn with_uvs(
        self,
        uvs: impl IntoIterator<Item = impl Into<Vector2<f32>>>,
    ) -> Result<Self, MeshError> {
        Ok(Self { uvs: self.one_each("texture coordinates", uvs)?, ..self })
    }

    /// Gives each vertex a colour: linear red, green and blue, and opacity.
    pub fn with_colors(
        self,
        colors: impl IntoIterator<Item = impl Into<Vector4<f32>>>,
    ) -> Result<Self, MeshError> {
        Ok(Self { colors: self.one_each("colours", colors)?, ..self })
    }

    fn one_each<T>(
        &self,
        attribute: &'static str,
        values: impl IntoIterator<Item = impl Into<T>>,
    ) -> Result<Vec<T>, MeshError> {
        let values: Vec<T> = values.into_iter().map(Into::into).collect();
        let (found, vertices) = (values.len(), self.positions.len());
        if found == vertices {
            Ok(values)
        } else {
            Err(MeshError::WrongCount { attribute, found, vertices })
        }
    }

    /// Where each vertex is.
    pub fn positions(&self) -> &[Point3<f32>] {
        &self.positions
    }

    /// Each vertex's normal, or nothing.
    pub fn normals(&self) -> &[Vector3<f32>] {
        &self.normals
    }

    /// Each vertex's texture coordinate, or nothing.
    pub fn uvs(&self) -> &[Vector2<f32>] {
        &self.uvs
    }

    /// Each vertex's colour, or nothing.
    pub fn colors(&self) -> &[Vector4<f32>] {
        &self.colors
    }

    /// The three vertex indices of each triangle.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The box round the vertices, or `None` for an empty mesh.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::of(self.positions.iter().copied())
    }

    /// Moves each vertex `k` to `places[place_of[k]]`, and renews the normals quickly enough for every
    /// frame: each is the mean of the faces round its place, weighted by area. Vertices that share a
    /// place share a normal, so seams stay hidden. There must be a place for every vertex.
    pub(crate) fn follow(&mut self, places: &[Point3<f32>], place_of: &[u32]) {
        let mut sums = vec![Vector3::zeros(); places.len()];
        for corners in &self.triangles {
            let [a, b, c] = corners.map(|vertex| place_of[vertex as usize] as usize);
            let normal = (places[b] - places[a]).cross(&(places[c] - places[a]));
            [a, b, c].into_iter().for_each(|place| sums[place] += normal);
        }
        self.positions.clear();
        self.positions.extend(place_of.iter().map(|&place| places[place as usize]));
        self.normals.clear();
        self.normals.extend(place_of.iter().map(|&place| unit(sums[place as usize])));
    }

    /// The mesh after an affine transform. Its normals stay perpendicular and, even in a mirror
    /// image, its fronts stay on the outside.
    pub fn transformed(mut self, m: &Matrix4<f32>) -> Self {
        let turn = normal_matrix(m);
        self.positions.iter_mut().for_each(|point| *point = transform_point(m, *point));
        self.normals.iter_mut().for_each(|normal| *normal = unit(turn * *normal));
        if mirrors(m) {
            self.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
        self
    }

    /// Adds another mesh's vertices and triangles. If only one of the two has colours, the other
    /// is white, and if only one has texture coordinates, the other's are (0, 0). Normals are kept
    /// if every vertex has one.
    pub fn append(&mut self, other: Self) {
        fn join<T: Clone>(own: &mut Vec<T>, other: Vec<T>, [first, all]: [usize; 2], blank: T) {
            if !(own.is_empty() && other.is_empty()) {
                own.resize(first, blank.clone());
                own.extend(other);
                own.resize(all, blank);
            }
        }
        let first = self.positions.len();
        self.triangles.extend(other.triangles.iter().map(|t| t.map(|index| first as u32 + index)));
        self.positions.extend(other.positions);
        let counts = [first, self.positions.len()];
        join(&mut self.uvs, other.uvs, counts, Vector2::zeros());
        join(&mut self.colors, other.colors, counts, Vector4::repeat(1.0));
        self.normals.extend(other.normals);
        if self.normals.len() != self.positions.len() {
            self.normals.clear();
        }
    }
}
