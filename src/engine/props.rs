//! Things for any scene: lights, a floor, and colours and marks for bodies.

use super::BACKGROUND;
use crate::geometry::Mesh;
use crate::math::{Point3, Vector3, Vector4, lerp};
use crate::render::{Light, Rgb};
use crate::sim::collision::Shape;

/// The side of a floor tile, and how many there are from the middle to each edge.
const TILE: f32 = 0.5;
const TILES: i32 = 10;

/// An ambient light and a fill, and a key light that is meant to cast shadows. Together they give a
/// level floor white light of about 1.
pub fn stage_lights() -> ([Light; 2], Light) {
    let fill = Light::distant(Rgb::new(0.2, 0.24, 0.32), [-1.0, 0.0, -0.1]);
    let key = Light::distant(Rgb::new(1.0, 0.97, 0.9), [0.42, -0.75, -0.51]);
    ([Light::Ambient(Rgb::new(0.25, 0.27, 0.32)), fill], key)
}

/// A chequered floor with a corner of a tile at `corner`. Under [`stage_lights`] it fades into the
/// [`BACKGROUND`] with distance from the y axis.
pub fn tiled_floor(corner: Point3<f32>) -> Mesh {
    let (mut mesh, shift) = (Mesh::default(), corner.map(|c| c.rem_euclid(2.0 * TILE) - TILE));
    for (i, j) in (-TILES..TILES).flat_map(|i| (-TILES..TILES).map(move |j| (i, j))) {
        let paint = Rgb::new(0.13, 0.15, 0.2) * if (i + j) % 2 == 0 { 1.0 } else { 0.62 };
        let first = mesh.positions.len() as u32;
        for (i, j) in [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)] {
            let (x, z) = (shift.x + i as f32 * TILE, shift.z + j as f32 * TILE);
            let near = (1.0 - (x.hypot(z) / ((TILES - 1) as f32 * TILE)).powi(2)).max(0.0);
            mesh.positions.push(Point3::new(x, corner.y, z));
            mesh.normals.push(Vector3::y());
            mesh.colors.push(lerp(BACKGROUND, paint, near.powi(3)).opaque().into());
        }
        mesh.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    mesh
}

/// A colour for the body with this index. Neighbours differ, and those who confuse red with green can tell them apart.
pub fn body_color(index: usize) -> Rgb {
    const COLORS: [Rgb; 5] = [
        Rgb::new(0.8, 0.27, 0.05),
        Rgb::new(0.08, 0.36, 0.75),
        Rgb::new(0.8, 0.6, 0.1),
        Rgb::new(0.04, 0.45, 0.26),
        Rgb::new(0.6, 0.17, 0.42),
    ];
    COLORS[index % COLORS.len()]
}

/// A shape's surface. A ball has two darker quarters, so that it can be seen to turn.
pub fn marked_mesh(shape: &Shape) -> Mesh {
    let plain = shape.mesh();
    if !shape.is_round() {
        return plain;
    }
    // A vertex on the border between two shades is needed in both.
    let (mut mesh, count) = (plain.clone(), plain.positions.len() as u32);
    mesh.positions.extend(&plain.positions);
    mesh.normals.extend(&plain.normals);
    mesh.uvs.extend(&plain.uvs);
    let shade = |vertex: u32| if vertex < count { 1.0 } else { 0.4 };
    mesh.colors =
        (0..2 * count).map(shade).map(|shade| Vector4::new(shade, shade, shade, 1.0)).collect();
    for corners in &mut mesh.triangles {
        let [a, b, c] = corners.map(|vertex| plain.positions[vertex as usize].coords);
        if (a + b + c).x * (a + b + c).y > 0.0 {
            *corners = corners.map(|vertex| vertex + count);
        }
    }
    mesh
}
