//! Spans, independence and coordinates.
//!
//! The *span* of some vectors is everything that can be made by scaling and adding them: a point, a
//! line, a plane or all of space. They are *independent* if none is in the span of the others.
//! Three independent vectors are a *basis*, in which every vector has exactly one set of
//! *coordinates*.

use super::{Vector3, cross, direction_of, dot, length};

/// A vector counts as lying in a span if the sine of its angle to that span is no more than this.
/// Rounding leaves almost nothing exactly in a plane, so the line has to be drawn somewhere.
pub const FLAT: f32 = 1e-4;

/// The signed volume of the slanted box whose edges are `a`, `b` and `c` (equation 2.8). It is
/// positive if they are right-handed, like x, y and z.
///
/// `[a, b, c] = (a × b)·c`
pub fn triple_product(a: Vector3<f32>, b: Vector3<f32>, c: Vector3<f32>) -> f32 {
    dot(cross(a, b), c)
}

/// Perpendicular unit vectors with the same span as `vectors`, by Gram and Schmidt's method. Vectors
/// that are zero or not finite add nothing.
pub fn orthonormal_basis(vectors: &[Vector3<f32>]) -> Vec<Vector3<f32>> {
    let mut basis: Vec<Vector3<f32>> = Vec::new();
    for v in vectors.iter().filter_map(|&v| direction_of(v)) {
        // Take away its part along each axis so far. The second round removes the first's rounding.
        let rest = basis.iter().chain(&basis).fold(v, |rest, &u| rest - u * dot(rest, u));
        if length(rest) > FLAT {
            basis.push(rest / length(rest));
        }
    }
    basis
}

/// The dimension of their span: 0 for a point, 1 for a line, 2 for a plane and 3 for all of space.
pub fn dimension(vectors: &[Vector3<f32>]) -> usize {
    orthonormal_basis(vectors).len()
}

/// Whether no vector is a combination of the others.
pub fn independent(vectors: &[Vector3<f32>]) -> bool {
    dimension(vectors) == vectors.len()
}

/// Whether `v` is a combination of `vectors`.
pub fn in_span(v: Vector3<f32>, vectors: &[Vector3<f32>]) -> bool {
    v.iter().all(|c| c.is_finite()) && dimension(&[vectors, &[v]].concat()) == dimension(vectors)
}

/// The one `[α, β, γ]` for which `v = α a + β b + γ c` (equation 2.9). It gives `None` if the three
/// are not a basis, or if their volume or the answer is out of the range of an `f32`.
///
/// `α = [v, b, c] / [a, b, c]`, and likewise with `v` in the place of `b` and of `c`
pub fn coordinates([a, b, c]: [Vector3<f32>; 3], v: Vector3<f32>) -> Option<[f32; 3]> {
    let volume = triple_product(a, b, c);
    let found = [triple_product(v, b, c), triple_product(a, v, c), triple_product(a, b, v)]
        .map(|part| part / volume);
    let in_range = volume.is_normal() && found.iter().all(|x| x.is_finite());
    (in_range && independent(&[a, b, c])).then_some(found)
}
