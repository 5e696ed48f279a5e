//! Perspective-correct interpolation, against cast rays.

use std::sync::Mutex;

use proptest::prelude::*;
use rasterbook::math::to_homogeneous;
use rasterbook::prelude::*;
use rasterbook::render::weights::Weights;

use crate::common::*;

#[derive(Clone, Copy)]
struct Carried {
    position: Point3<f32>,
    uv: Vector2<f32>,
}
varying!(Carried { position: Point3<f32>, uv: Vector2<f32> });

/// Writes down what the pixel function is given.
#[derive(Default)]
struct Recorder(Mutex<Vec<(Pixel, Carried)>>);

impl Shader for Recorder {
    type Varying = Carried;

    fn settings(&self) -> Settings<'_> {
        Settings { two_sided: true, ..Settings::default() }
    }

    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, Carried) {
        (transforms.place(vertex), Carried { position: vertex.position, uv: vertex.uv })
    }

    fn pixel(&self, pixel: Pixel, carried: Carried) -> Rgba {
        self.0.lock().unwrap().push((pixel, carried));
        pixel.color
    }
}

/// Whether a line of sight meets a triangle too nearly edge on for `f32` to say where.
fn grazes(sight: &Sight, [a, b, c]: [Point3<f32>; 3]) -> bool {
    let normal = (b - a).cross(&(c - a)).cast::<f64>();
    normal.dot(&sight.step.normalize()).abs() < 0.05
}

proptest! {
    #![proptest_config(cases(200))]

    /// Many of these triangles have a corner behind the eye.
    #[test]
    fn a_shader_gets_the_values_at_the_point_that_a_ray_hits(
        camera in camera(),
        triangle in [point(2.5), point(2.5), point(2.5)],
    ) {
        let mesh = Mesh::new(triangle, [[0, 1, 2]])?
            .with_uvs([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])?
            .with_colors([Rgb::WHITE, Rgb::BLACK, Rgb::BLACK])?;
        let (recorder, size) = (Recorder::default(), size(37, 23));
        let mut frame = Frame::new(camera);
        frame.draw(&mesh, &recorder);
        let covered = draw(&frame, size).pixels().iter().filter(|&&pixel| pixel != 0xFF00_0000).count();

        let given = recorder.0.lock().unwrap();
        prop_assert!(given.len() >= 2 * covered);
        for &(pixel, Carried { position, uv }) in given.iter() {
            let (x, y) = (pixel.place.x as u32, pixel.place.y as u32);
            prop_assert!(x < size.width() && y < size.height());
            let sight = Sight::at_pixel(&camera, size, x, y);
            let seen = surely_seen(&camera, size, x, y, triangle);
            prop_assert_ne!(seen, Some(false));
            if seen.is_some() && !grazes(&sight, triangle) {
                let (distance, weights) = sight.meet(triangle).unwrap();
                prop_assert!((position.cast() - (sight.origin + sight.step * distance)).amax() < 1e-3);
                prop_assert!((Vector3::new(pixel.color.rgb.r, uv.x, uv.y).cast() - Vector3::from(weights)).amax() < 1e-3);
            }
        }
    }

    #[test]
    fn slopes_are_the_differences_between_neighbouring_rays(
        camera in camera(),
        triangle in [point(2.5), point(2.5), point(2.5)],
        values in [-5.0..5.0f32, -5.0..5.0, -5.0..5.0],
    ) {
        let size = size(16, 12);
        let to_clip = camera.world_to_clip(size.aspect())?;
        let weights = Weights::new(triangle.map(|corner| to_homogeneous(&to_clip, corner)), size, Point2::origin());
        for (x, y) in places(size) {
            if surely_seen(&camera, size, x, y, triangle) != Some(true) || grazes(&Sight::at_pixel(&camera, size, x, y), triangle) {
                continue;
            }
            let value = |dx: f64, dy: f64| {
                let sight = Sight::through(&camera, size, f64::from(x) + 0.5 + dx, f64::from(y) + 0.5 + dy);
                Vector3::from(sight.meet(triangle).unwrap().1).dot(&Vector3::from(values).cast())
            };
            let h = 1e-5;
            let expected = Vector2::new(value(h, 0.0) - value(-h, 0.0), value(0.0, h) - value(0.0, -h)) / (2.0 * h);
            let slopes = weights.slopes(values).at(value(0.0, 0.0) as f32, weights.at(x as f32, y as f32).w);
            prop_assert!((Vector2::from(slopes).cast() - expected).norm() < 1e-3 * (expected.norm() + 0.1));
        }
    }
}
