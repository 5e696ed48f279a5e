//! Wrong ways to handle a mesh. The laws reject each, and the demo can show each.

use std::collections::HashMap;

use rasterbook::geometry::{self, Edge, TopologyError, Welded, face_normal};
use rasterbook::prelude::*;

/// Trusts every edge to be met once in each direction, which is true only of a closed surface.
pub fn rising_only(triangles: &[[u32; 3]]) -> Vec<[u32; 2]> {
    let sides = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    sides.filter(|[a, b]| a < b).collect()
}

/// Looks positions up by their bits. But 0 and −0 are equal numbers with different bits.
pub fn signed_zero(mesh: &Mesh) -> Welded {
    let (mut seen, mut positions) = (HashMap::new(), Vec::new());
    let look_up = |p: &Point3<f32>| {
        *seen.entry([p.x, p.y, p.z].map(f32::to_bits)).or_insert_with(|| {
            positions.push(*p);
            positions.len() as u32 - 1
        })
    };
    let vertex_of: Vec<u32> = mesh.positions().iter().map(look_up).collect();
    let triangles = mesh.triangles().iter().map(|corners| corners.map(|v| vertex_of[v as usize]));
    let faces = triangles.filter(|[a, b, c]| a != b && b != c && c != a);
    Welded { mesh: Mesh::new(positions, faces).unwrap_or_default(), vertex_of }
}

/// Forgets that left and right change places when an edge points into the vertex.
pub fn always_left(edges: &[Edge], _vertex: u32, first: u32) -> Vec<u32> {
    let mut ring = vec![first];
    loop {
        let next = edges[ring[ring.len() - 1] as usize].left.before;
        if ring.contains(&next) {
            return ring;
        }
        ring.push(next);
    }
}

/// Gets the flipped edge's own record right, and leaves its four neighbours as they were.
pub fn stale_wings(edges: &mut [Edge], edge: u32) -> Result<(), TopologyError> {
    let mut flipped = edges.to_vec();
    geometry::flip_edge(&mut flipped, edge)?;
    edges[edge as usize] = flipped[edge as usize];
    Ok(())
}

/// Gives each triangle one vote, so the answer depends on how the surface was cut up.
pub fn plain_mean(
    positions: &[Point3<f32>],
    triangles: &[[u32; 3]],
    crease: f32,
) -> Vec<[Vector3<f32>; 3]> {
    let points = |triangle: &[u32; 3]| triangle.map(|v| positions[v as usize]);
    let place = |p: Point3<f32>| [p.x, p.y, p.z].map(|c| (c + 0.0).to_bits());
    let mut meeting: HashMap<_, Vec<_>> = HashMap::new();
    for face in triangles.iter().map(points) {
        face.iter().for_each(|&p| meeting.entry(place(p)).or_default().push(face_normal(face)));
    }
    let mean = |p, own: Vector3<f32>| {
        unit(meeting[&place(p)].iter().filter(|n| n.dot(&own) >= crease.cos() - 1e-5).sum())
    };
    triangles.iter().map(points).map(|face| face.map(|p| mean(p, face_normal(face)))).collect()
}
