//! Making shadow maps: choosing what casts a shadow, and aiming a camera at it from each light.

use std::collections::HashMap;

use super::{LightEye, ShadowMap, ShadowOptions};
use crate::geometry::Bounds;
use crate::math::{
    Matrix4, Point3, Vector3, direction_of, normal_matrix, to_homogeneous, transform_point,
    translation,
};
use crate::render::camera::view_matrix;
use crate::render::clip::Volume;
use crate::render::job::{Job, View};
use crate::render::{Camera, Draw, Frame, Image, Lens, Light, Rect, Size, Target};

/// The tangent of half the widest view that one map serves: about 60°. Wider wastes its texels.
const WIDEST: f32 = 1.75;
/// Room round each mesh for a vertex function to move it, as a share of its size.
const ROOM: f32 = 0.03;

/// Makes a map for each of a frame's shadow lights, in the memory of the old `maps`. `draw_depths`
/// is a pipeline that writes the bits of its Z-buffer.
pub fn cast(
    frame: &Frame,
    picture: Size,
    maps: &mut Vec<ShadowMap>,
    mut draw_depths: impl FnMut(&[Job], Target),
) {
    let mut spare = std::mem::take(maps).into_iter().map(|map| map.depths);
    let ShadowOptions { resolution, bias, smooth } = frame.shadows;
    let resolution = resolution
        .unwrap_or((picture.area() / 2).isqrt().max(256) as u32)
        .clamp(16, ShadowOptions::MAX_RESOLUTION);
    let things = if frame.shadow_lights.is_empty() { Vec::new() } else { things(frame) };
    let everything = Bounds::of(things.iter().flat_map(|thing| thing.corners));

    for &light in frame.shadow_lights.iter().filter(|light| !matches!(light, Light::Ambient(_))) {
        let casts = |thing: &&Thing| {
            thing.draw.casts_shadow()
                && !everything
                    .is_some_and(|all| thing.is_ground(all, &light) || thing.is_slab(all, &light))
        };
        let casters: Vec<&Thing> = things.iter().filter(casts).collect();
        let corners: Vec<_> = casters.iter().flat_map(|thing| thing.roomy).collect();
        let cameras = cameras(&light, &corners, resolution / 2)
            .filter(|all| all.iter().all(|c| c.world_to_clip(1.0).is_ok()));
        // With nothing to cast a shadow, the map is tiny and empty.
        let (cameras, casters, side) = match cameras {
            Some(six) if six.len() == 6 => (six, casters, resolution / 2),
            Some(one) => (one, casters, resolution),
            None => (vec![Camera::default()], Vec::new(), 2),
        };

        let (face, size) =
            (Size::clamped(side, side), Size::clamped(side, side * cameras.len() as u32));
        let mut depths =
            spare.next().filter(|image| image.size() == size).unwrap_or_else(|| Image::new(size));
        for (camera, k) in cameras.iter().zip(0..) {
            let place: Rect = face.rect().shifted(0, k * side as i32);
            if let (Ok(view), Some(target)) = (View::new(camera, face), depths.region(place)) {
                let seen = casters.iter().filter(|thing| thing.may_be_in(&view.world_to_clip));
                let mut jobs: Vec<_> = seen.map(|thing| Job::caster(thing.draw, &view)).collect();
                jobs.sort_by_key(|job| job.settings.blend.pass());
                draw_depths(&jobs, target);
            }
        }

        let (camera, cube) = (cameras[0], cameras.len() == 6);
        let view = if cube {
            translation(-camera.eye.coords)
        } else {
            view_matrix(camera.eye, camera.axes().unwrap_or_default())
        };
        let (projection, side) = (camera.projection(1.0).unwrap_or_default(), side as f32);
        let eye = LightEye {
            view,
            projection,
            cube,
            side,
            lift: bias * camera.height_at(1.0) / side,
            smooth,
        };
        maps.push(ShadowMap { light, eye, depths });
    }
}

/// A draw, and the corners of its mesh's box in the world.
struct Thing<'a> {
    draw: &'a Draw<'a>,
    corners: [Point3<f32>; 8],
    /// The same with [`ROOM`] to spare.
    roomy: [Point3<f32>; 8],
    /// Its normal, if it is flat.
    plane: Option<Vector3<f32>>,
    /// Whether it is a plain box, which cannot shadow itself.
    is_box: bool,
}

fn things<'a>(frame: &'a Frame) -> Vec<Thing<'a>> {
    let mut known = HashMap::new();
    let thing = |draw: &'a Draw| {
        let bounds =
            (*known.entry(std::ptr::from_ref(&*draw.mesh)).or_insert_with(|| draw.mesh.bounds()))?;
        let (extent, room) = (bounds.max - bounds.min, Vector3::repeat(ROOM * bounds.radius()));
        let placed = |bounds: Bounds| {
            bounds.corners().map(|corner| transform_point(&draw.model_to_world, corner))
        };
        let plane = (extent.min() == 0.0)
            .then(|| normal_matrix(&draw.model_to_world).column(extent.imin()).into());
        let roomy = placed(Bounds { min: bounds.min - room, max: bounds.max + room });
        let is_box = draw.mesh.triangles().len() == 12
            && draw.mesh.positions().iter().all(|p| bounds.corners().contains(p));
        let thing = Thing {
            draw,
            is_box,
            corners: placed(bounds),
            roomy,
            plane: plane.and_then(direction_of),
        };
        roomy.iter().all(|corner| corner.coords.sum().is_finite()).then_some(thing)
    };
    frame.draws.iter().filter_map(thing).collect()
}

impl Thing<'_> {
    /// Whether it is flat, with the light and everything else on one side of it. A floor has nothing
    /// to shadow, and leaving it out lets the map close in on what stands there.
    fn is_ground(&self, everything: Bounds, light: &Light) -> bool {
        let Some((normal, (_, incident))) = self.plane.zip(light.arriving(self.corners[0])) else {
            return false;
        };
        let up = normal * normal.dot(&incident.towards).signum();
        everything
            .corners()
            .iter()
            .all(|corner| up.dot(&(corner - self.corners[0])) >= -1e-4 * everything.radius())
    }

    /// Whether it is a floor made of a thin, level box: under everything else, and lit from above.
    fn is_slab(&self, everything: Bounds, light: &Light) -> bool {
        let Some(own) = Bounds::of(self.corners).filter(|_| self.is_box) else { return false };
        let extent = own.max - own.min;
        let underlies = everything.min == own.min
            && everything.max.xz() == own.max.xz()
            && everything.max.y > own.max.y;
        underlies
            && extent.y < 0.1 * extent.xz().min()
            && light.arriving(own.max).is_some_and(|(_, ray)| ray.towards.y > 0.0)
    }

    fn may_be_in(&self, world_to_clip: &Matrix4<f32>) -> bool {
        let codes =
            self.roomy.map(|corner| Volume::VIEW.outcode(to_homogeneous(world_to_clip, corner)));
        codes.into_iter().fold(u32::MAX, |shared, code| shared & code) == 0
    }
}

/// One camera at the light that just takes in the `corners`, or if none can, six for maps of `cube_side`.
fn cameras(light: &Light, corners: &[Point3<f32>], cube_side: u32) -> Option<Vec<Camera>> {
    let bounds = Bounds::of(corners.iter().copied())?;
    let (center, radius) = (bounds.center(), bounds.radius());
    // A camera, and the corners in its view space.
    let aimed = |eye: Point3<f32>, ahead: Vector3<f32>| {
        let up = if ahead.y.abs() < 0.99 { Vector3::y() } else { Vector3::z() };
        let camera =
            Camera { up, ..Camera::looking_at(eye, eye + ahead * (radius + eye.coords.amax())) };
        let view = view_matrix(eye, camera.axes().ok()?);
        Some((camera, corners.iter().map(move |&corner| transform_point(&view, corner))))
    };

    let (eye, cone) = match light {
        Light::Ambient(_) => return None,
        Light::Distant(sun) => {
            let (camera, seen) = aimed(center + sun.towards * (2.0 * radius), -sun.towards)?;
            let (seen, [u, v, _]) = (Bounds::of(seen)?, camera.axes().ok()?);
            let shift = u * seen.center().x + v * seen.center().y;
            let lens = Lens::Orthographic { height: (seen.max - seen.min).xy().max() };
            let (eye, target) = (camera.eye + shift, camera.target + shift);
            return Some(vec![Camera {
                eye,
                target,
                lens,
                near: 0.0,
                far: 4.0 * radius,
                ..camera
            }]);
        }
        Light::Point(lamp) => (lamp.position, None),
        Light::Spot(spot) => {
            (spot.lamp.position, Some((spot.axis, 1.02 * spot.cos_cutoff.acos().tan().abs())))
        }
    };

    let far = 1.1 * ((center - eye).norm() + radius);
    let perspective = |camera: Camera, spread: f32| Camera {
        lens: Lens::Perspective { fov: 2.0 * spread.atan() },
        near: far / 2000.0,
        far,
        ..camera
    };
    let fitted = direction_of(center - eye).and_then(|ahead| {
        let spread =
            |p: Point3<f32>| if p.z < 0.0 { p.coords.xy().amax() / -p.z } else { f32::INFINITY };
        Some((ahead, aimed(eye, ahead)?.1.map(spread).fold(0.0, f32::max)))
    });
    match fitted.into_iter().chain(cone).min_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((ahead, spread)) if spread < WIDEST => {
            Some(vec![perspective(aimed(eye, ahead)?.0, spread)])
        }
        _ => {
            // The faces overlap by a texel, so that the four round any point are on one of them.
            let spread = cube_side as f32 / (cube_side as f32 - 2.0);
            let face = |k: usize| {
                let target =
                    eye + Vector3::ith(k / 2, [1.0, -1.0][k % 2] * (far + eye.coords.amax()));
                let up = if k / 2 == 1 { Vector3::z() } else { Vector3::y() };
                perspective(Camera { up, ..Camera::looking_at(eye, target) }, spread)
            };
            Some((0..6).map(face).collect())
        }
    }
}
