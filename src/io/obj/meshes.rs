//! From tobj's polygons, whose corners index three separate lists, to indexed triangle meshes.

use std::collections::HashMap;

use crate::geometry::{Mesh, corner_normals, triangulate};
use crate::math::{Point3, Vector2, Vector3, direction_of};

/// One mesh for each object.
pub fn assemble(objects: Vec<tobj::Model>, crease: f32) -> Vec<Mesh> {
    let objects: Vec<tobj::Mesh> = objects.into_iter().map(|object| object.mesh).collect();
    let triangles: Vec<Vec<[usize; 3]>> = objects.iter().map(triangles_of).collect();

    // Normals are smooth across materials, so they are made for the whole model at once.
    let lacks_normals = |object: &tobj::Mesh| object.normals.as_chunks().0.contains(&[0.0; 3]);
    let mut made = Vec::new().into_iter();
    if objects.iter().any(lacks_normals) {
        let (mut positions, mut all) = (Vec::new(), Vec::new());
        for (object, triangles) in objects.iter().zip(&triangles) {
            let first = positions.len() as u32;
            all.extend(triangles.iter().map(|t| t.map(|corner| first + object.indices[corner])));
            positions.extend(object.positions.as_chunks().0.iter().map(|&p| Point3::from(p)));
        }
        made = corner_normals(&positions, &all, crease).into_iter();
    }

    let meshes = objects.iter().zip(triangles).map(|(object, triangles)| {
        // Corners that agree in position, UV and normal become one vertex.
        let mut mesh = Mesh::default();
        let mut vertex_of = HashMap::with_capacity(object.positions.len() / 3);
        for corners in triangles {
            let fallback = made.next().unwrap_or_default();
            let triangle = [0, 1, 2].map(|k| {
                let (corner, uv) = (corners[k], object.texcoord_indices[corners[k]]);
                let given = object.normals.as_chunks().0[object.normal_indices[corner] as usize];
                let normal = direction_of(Vector3::from(given)).unwrap_or(fallback[k]);
                let key = (object.indices[corner], uv, normal.data.0[0].map(f32::to_bits));
                *vertex_of.entry(key).or_insert_with(|| {
                    mesh.positions.push(position(object, corner));
                    mesh.uvs.push(Vector2::from(object.texcoords.as_chunks().0[uv as usize]));
                    mesh.normals.push(normal);
                    mesh.positions.len() as u32 - 1
                })
            });
            mesh.triangles.push(triangle);
        }
        mesh
    });
    meshes.collect()
}

fn position(object: &tobj::Mesh, corner: usize) -> Point3<f32> {
    object.positions.as_chunks().0[object.indices[corner] as usize].into()
}

/// An object's triangles, as indices of its corners.
fn triangles_of(object: &tobj::Mesh) -> Vec<[usize; 3]> {
    // tobj lists no sizes when every face is a triangle.
    if object.face_arities.is_empty() {
        return (0..object.indices.len()).step_by(3).map(|k| [k, k + 1, k + 2]).collect();
    }
    let (mut triangles, mut first) = (Vec::new(), 0);
    for &arity in &object.face_arities {
        let corners: Vec<_> =
            (first..first + arity as usize).map(|k| position(object, k)).collect();
        triangles.extend(triangulate(&corners).into_iter().map(|t| t.map(|k| first + k)));
        first += arity as usize;
    }
    triangles
}
