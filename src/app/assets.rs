//! What demos show: things that are built into the program, so that none depends on the working
//! directory, or the reader's own model in their place.

use std::f32::consts::FRAC_PI_2;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::engine::{Object, Scene};
use crate::geometry::{Mesh, shapes};
use crate::io::{FileError, decode_png};
use crate::math::{Vector2, Vector3, Vector4, rotation, scaling, translation};
use crate::render::{Rgb, Size, Texture};

/// The blue, white and gold glaze of [`shapes::teapot`].
pub fn teapot_glaze() -> Result<Texture, FileError> {
    Ok(Texture::new(&decode_png("teapot.png", include_bytes!("../../assets/teapot.png"))?))
}

/// The model that `--model` gave, and whether any demo has asked for it.
static GIVEN: OnceLock<(Mesh, Texture)> = OnceLock::new();
static IS_SHOWN: AtomicBool = AtomicBool::new(false);

/// What a demo shows off: a teapot with this many segments or, in its place and at its size, the
/// reader's own model.
pub fn subject(segments: u32) -> Mesh {
    IS_SHOWN.store(true, Relaxed);
    GIVEN.get().map_or_else(|| shapes::teapot(segments), |(mesh, _)| mesh.clone())
}

/// The texture of the [`subject`].
pub fn subject_texture() -> Result<Texture, FileError> {
    GIVEN.get().map_or_else(teapot_glaze, |(_, texture)| Ok(texture.clone()))
}

/// Whether the [`subject`] is the reader's own model.
pub fn is_readers_own() -> bool {
    GIVEN.get().is_some()
}

pub(super) fn subject_is_shown() -> bool {
    IS_SHOWN.load(Relaxed)
}

/// Makes a scene's objects the subject, as one mesh. Their colours go to its vertices, and it keeps
/// their texture if they all have the same one.
pub(super) fn give_subject(scene: &Scene) {
    let (bounds, is_z_up) = (scene.bounds(), scene.viewpoint.up == Vector3::z());
    let upright = rotation(Vector3::x(), if is_z_up { -FRAC_PI_2 } else { 0.0 });
    let bounds = bounds.transformed(&upright).unwrap_or(bounds);
    let room = shapes::teapot(8).bounds().unwrap_or(bounds);
    // It stands where the teapot does, and may turn, so it can be as deep as that is long.
    let (size, most) = (bounds.max - bounds.min, room.max - room.min);
    let scale = (0.85 * most.x / size.x.max(size.z)).min(1.1 * most.y / size.y);
    let foot = Vector3::new(bounds.center().x, bounds.min.y, bounds.center().z);
    let fit = translation(Vector3::y() * room.min.y)
        * scaling(Vector3::repeat(scale))
        * translation(-foot)
        * upright;

    let mut whole = Mesh::default();
    for Object { mesh, transform, material, .. } in &scene.objects {
        let mut part = Mesh::clone(mesh).transformed(&(fit * transform));
        let paint = Vector4::from(material.diffuse.opaque());
        part.uvs.resize(part.positions.len(), Vector2::zeros());
        part.colors.resize(part.positions.len(), Vector4::repeat(1.0));
        part.colors.iter_mut().for_each(|color| color.component_mul_assign(&paint));
        whole.append(part);
    }
    let first = scene.objects.first().and_then(|object| object.texture.as_ref());
    let has = |object: &Object, texture| {
        object.texture.as_ref().is_some_and(|own| Arc::ptr_eq(own, texture))
    };
    let shared = first.filter(|texture| scene.objects.iter().all(|object| has(object, texture)));
    let white = || Texture::from_fn(Size::clamped(1, 1), |_, _| Rgb::WHITE);
    _ = GIVEN.set((whole, shared.map_or_else(white, |texture| Texture::clone(texture))));
}
