//! What the tests share.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rasterbook::prelude::*;
use rasterbook::render::{Pipeline, RendererOptions};

/// This many seeded cases, unless the environment asks for others.
pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A temporary folder whose name is as awkward as a reader's may be.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("чай и 茶 ").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    /// The names of all that it holds, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

pub fn size(width: u32, height: u32) -> Size {
    Size::new(width, height).unwrap()
}

pub fn vector(reach: f32) -> impl Strategy<Value = Vector3<f32>> + Clone {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(Vector3::from)
}

pub fn point(reach: f32) -> impl Strategy<Value = Point3<f32>> + Clone {
    vector(reach).prop_map(Point3::from)
}

pub fn direction() -> impl Strategy<Value = Vector3<f32>> + Clone {
    vector(1.0).prop_filter_map("too short", |v| v.try_normalize(0.1))
}

pub fn color() -> impl Strategy<Value = Rgb> + Clone {
    [0.0..1.0f32, 0.0..1.0, 0.0..1.0].prop_map(Rgb::from)
}

/// Perspective and orthographic cameras in and around the cube [−2, 2]³, looking near its middle.
pub fn camera() -> impl Strategy<Value = Camera> {
    let lens = prop_oneof![
        3 => (0.3..2.2f32).prop_map(|fov| Lens::Perspective { fov }),
        1 => (0.5..6.0f32).prop_map(|height| Lens::Orthographic { height }),
    ];
    let parts =
        (direction(), 0.6..5.0f32, point(0.3), direction(), lens, 0.05..0.5f32, 4.0..50.0f32);
    let cameras = parts.prop_map(|(back, distance, target, up, lens, near, far)| Camera {
        eye: target + back * distance,
        target,
        up,
        lens,
        near,
        far,
    });
    cameras.prop_filter("up along the sight", |c| {
        c.up.cross(&(c.eye - c.target).normalize()).norm() > 0.2
    })
}

/// A camera for which the world's x and y are the picture's pixels, with y upwards.
pub fn pixel_camera(size: Size) -> Camera {
    let (x, y) = (size.width() as f32 / 2.0, size.height() as f32 / 2.0);
    let lens = Lens::Orthographic { height: size.height() as f32 };
    Camera { lens, near: 1.0, far: 19.0, ..Camera::looking_at([x, y, 10.0], [x, y, 0.0]) }
}

pub fn draw_with(options: RendererOptions, frame: &Frame, size: Size) -> Image {
    let mut image = Image::new(size);
    Renderer::with(options).unwrap().render(frame, &mut image).unwrap();
    image
}

/// Draws with the plain pipeline and the tiled, and insists that they agree.
#[track_caller]
pub fn draw(frame: &Frame, size: Size) -> Image {
    let plain =
        draw_with(RendererOptions { pipeline: Pipeline::Plain, ..Default::default() }, frame, size);
    let tiled = draw_with(RendererOptions::default(), frame, size);
    assert_same(&plain, &tiled);
    tiled
}

#[track_caller]
pub fn assert_same(a: &Image, b: &Image) {
    assert_eq!(a.size(), b.size());
    if let Some((x, y)) = places(a.size()).find(|&(x, y)| a.pixel(x, y) != b.pixel(x, y)) {
        panic!(
            "the pictures differ at ({x}, {y}): {:08X} and {:08X}",
            a.pixel(x, y),
            b.pixel(x, y)
        );
    }
}

/// Every (x, y) of a picture.
pub fn places(size: Size) -> impl Iterator<Item = (u32, u32)> {
    size.rect().pixels().map(|(x, y)| (x as u32, y as u32))
}

/// The most levels by which any channel of two pixels differs.
pub fn levels_apart(a: u32, b: u32) -> u8 {
    a.to_be_bytes().into_iter().zip(b.to_be_bytes()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

pub fn largest_difference(a: &Image, b: &Image) -> u8 {
    assert_eq!(a.size(), b.size());
    a.pixels().iter().zip(b.pixels()).map(|(&a, &b)| levels_apart(a, b)).max().unwrap()
}

/// The sRGB standard's curve, in `f64`, from 0 to 255.
pub fn srgb_level(light: f64) -> f64 {
    let c = light.clamp(0.0, 1.0);
    255.0 * if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 }
}

/// The pixel that the standard gives for some linear light.
pub fn srgb_pixel(light: [f64; 3]) -> u32 {
    let [r, g, b] = light.map(|c| srgb_level(c).round() as u8);
    u32::from_be_bytes([255, r, g, b])
}

pub fn two_sided(material: Material) -> Material {
    Material { two_sided: true, ..material }
}

/// Adds the same light each time that it is drawn, so that a picture counts how often.
pub fn counter() -> Material<'static> {
    Material { blend: Blend::Additive, ..two_sided(Material::unlit(Rgb::gray(0.125))) }
}

/// How many times [`counter`] was drawn at a pixel.
pub fn count(pixel: u32) -> u32 {
    (Rgb::from_srgb(pixel).r / 0.125).round() as u32
}

/// A line of sight, worked out in `f64` from the camera's definition alone.
pub struct Sight {
    pub origin: Point3<f64>,
    /// One unit along it is one unit ahead of the camera.
    pub step: Vector3<f64>,
}

impl Sight {
    pub fn through(camera: &Camera, size: Size, x: f64, y: f64) -> Self {
        let (eye, up) = (camera.eye.cast::<f64>(), camera.up.cast::<f64>());
        let ahead = (camera.target.cast() - eye).normalize();
        let right = ahead.cross(&up).normalize();
        let (width, height) = (f64::from(size.width()), f64::from(size.height()));
        let offset =
            (right * (x - width / 2.0) + right.cross(&ahead) * (height / 2.0 - y)) / height;
        match camera.lens {
            Lens::Perspective { fov } => {
                Self { origin: eye, step: ahead + offset * 2.0 * (f64::from(fov) / 2.0).tan() }
            }
            Lens::Orthographic { height } => {
                Self { origin: eye + offset * f64::from(height), step: ahead }
            }
        }
    }

    pub fn at_pixel(camera: &Camera, size: Size, x: u32, y: u32) -> Self {
        Self::through(camera, size, f64::from(x) + 0.5, f64::from(y) + 0.5)
    }

    /// How far ahead it meets a triangle's plane, and the barycentric weights there.
    pub fn meet(&self, triangle: [Point3<f32>; 3]) -> Option<(f64, [f64; 3])> {
        let [a, b, c] = triangle.map(|corner| corner.cast::<f64>());
        let solution = nalgebra::Matrix3::from_columns(&[-self.step, b - a, c - a])
            .lu()
            .solve(&(self.origin - a))?;
        Some((solution.x, [1.0 - solution.y - solution.z, solution.y, solution.z]))
    }
}

/// Whether a triangle is surely seen at a pixel's centre, surely not, or too close to an edge to
/// say. "Too close" is 1/50 of a pixel, a little more than snapping can move an edge.
pub fn surely_seen(
    camera: &Camera,
    size: Size,
    x: u32,
    y: u32,
    triangle: [Point3<f32>; 3],
) -> Option<bool> {
    let (near, far) = (f64::from(camera.near), f64::from(camera.far));
    let tests = [(0.48, 0.48), (0.52, 0.48), (0.48, 0.52), (0.52, 0.52)].map(|(dx, dy)| {
        let (distance, [a, b, c]) =
            Sight::through(camera, size, f64::from(x) + dx, f64::from(y) + dy).meet(triangle)?;
        Some([a, b, c, distance - near, far - distance].map(|margin| margin >= 0.0))
    });
    let tests: Vec<[bool; 5]> = tests.into_iter().collect::<Option<_>>()?;
    let inside = tests.iter().all(|passes| passes.iter().all(|&pass| pass));
    let outside = (0..5).any(|k| tests.iter().all(|passes| !passes[k]));
    (inside || outside).then_some(inside)
}
