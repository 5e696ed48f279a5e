//! Chapter 11: flat, Gouraud and Phong shading.
//!
//! The three use one lighting formula, and differ only in where they evaluate it: once for each
//! triangle, at each vertex, or at each pixel. Here they share a mesh, a lamp and a camera.

use rasterbook::app::{self, Chapter, Control, Demo, Plot, Preset, Result, Stage};
use rasterbook::prelude::*;
use rasterbook::render::Rect;

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 11,
    id: "shading",
    title: "Shading",
    summary: "One lighting formula, worked out for each triangle, each vertex or each pixel. \
              Drag the lamp, and watch the highlight.",
    presets: &[
        Preset { name: "porcelain", about: "The three methods on a glazed teapot", settings: &[] },
        Preset {
            name: "highlight",
            about: "Gouraud shading loses a highlight that falls between the vertices",
            settings: &[
                "method=gouraud",
                "segments=16",
                "shininess=150",
                "texture=off",
                "wireframe=on",
            ],
        },
        Preset {
            name: "outline",
            about: "Phong shading rounds the inside, but no method rounds the outline",
            settings: &["segments=8", "shininess=30", "texture=off"],
        },
        Preset {
            name: "facets",
            about: "Flat shading shows every triangle, however many there are",
            settings: &["method=flat", "segments=64", "shininess=20", "texture=off"],
        },
    ],
    start: || Ok(Box::new(ShadingDemo::new()?)),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

const METHODS: [Shading; 3] = [Shading::Flat, Shading::Gouraud, Shading::Phong];
const FOV: f32 = 0.49;
const LAMPLIGHT: Rgb = Rgb::new(1.0, 0.88, 0.7);

struct ShadingDemo {
    method: Shading,
    compare: bool,
    segments: u32,
    shininess: f32,
    texture: bool,
    wireframe: bool,
    lamp: Point3<f32>,
    glaze: Texture,
    /// The teapot, and the number of segments that it was made with.
    teapot: (Mesh, u32),
    floor: Mesh,
}

impl ShadingDemo {
    fn new() -> Result<Self> {
        Ok(Self {
            method: Shading::Phong,
            compare: true,
            segments: 32,
            shininess: 120.0,
            texture: true,
            wireframe: false,
            lamp: Point3::new(-1.6, 1.95, 1.5),
            glaze: app::assets::teapot_glaze()?,
            teapot: (Mesh::default(), 0),
            floor: shapes::floor(),
        })
    }

    /// The lit teapot. The only difference between the methods is the `shading` passed here.
    fn teapot_frame(&self, stage: &Stage, shading: Shading, textured: bool) -> Frame<'_> {
        let mut frame = stage.frame();
        frame.lights = vec![
            Light::Ambient(Rgb::new(0.07, 0.08, 0.11)),
            Light::point(LAMPLIGHT * 1.3, self.lamp, Attenuation::new(1.0, 0.0, 0.08)),
            Light::distant(Rgb::new(0.22, 0.28, 0.42), [-1.0, -0.5, -0.25]),
        ];
        let texture = textured.then_some(Sampler::new(&self.glaze));
        let color = if textured { Rgb::gray(0.85) } else { Rgb::new(0.42, 0.1, 0.05) };
        let glaze = Material {
            texture,
            shading,
            specular: Rgb::gray(0.7),
            shininess: self.shininess,
            ..Material::matte(color)
        };
        frame.draw(&self.teapot.0, glaze).at(turntable(stage.time));
        frame
    }

    fn draw_pane(&self, stage: &mut Stage, pane: Rect, shading: Shading, title: String) -> Result {
        let mut frame = self.teapot_frame(stage, shading, self.texture);
        // Widen the view in a narrow pane, so that the spout stays in it.
        let narrowness = 1.45 * pane.height() as f32 / pane.width().max(1) as f32;
        frame.camera.lens = Lens::Perspective {
            fov: 2.0 * ((FOV / 2.0).tan() * narrowness.clamp(1.0, 9.0)).atan(),
        };
        frame.draw(&self.floor, Table).at(scaling(Vector3::repeat(2.0 * TABLE_RADIUS)));
        if self.wireframe {
            let width = (pane.height() as f32 / 500.0).max(1.0);
            frame.lines(edges(&self.teapot.0), width).at(turntable(stage.time));
        }
        frame.points(
            [Dot { position: self.lamp, color: LAMPLIGHT.opaque() }],
            pane.height() as f32 / 45.0,
        );
        stage.title(pane, title);
        stage.render_in(pane, &frame)
    }

    /// Each method's brightness along the row of pixels where Phong's is brightest.
    fn brightness_plot(&self, stage: &mut Stage) -> Result<Plot> {
        const WIDTH: usize = 240;
        let mut picture = Image::new(Size::new(WIDTH as u32, 200)?);
        let mut brightness = |shading| -> Result<Vec<f32>> {
            let mut frame = self.teapot_frame(stage, shading, false);
            // The lamp alone, dimmed so that no highlight is cut off at white.
            frame.lights = vec![Light::point(Rgb::gray(0.8), self.lamp, Attenuation::NONE)];
            frame.background = Some(Rgb::BLACK);
            // Close in on the body.
            frame.camera.lens = Lens::Perspective { fov: 0.6 * FOV };
            stage.renderer.render(&frame, &mut picture)?;
            Ok(picture.pixels().iter().map(|&pixel| Rgb::from_srgb(pixel).luminance()).collect())
        };
        let pictures = [brightness(METHODS[0])?, brightness(METHODS[1])?, brightness(METHODS[2])?];

        // The row with the most light in its highlight, which favours the broad one on the belly.
        let glare = |row: &[f32]| row.iter().map(|light| light * light * light).sum::<f32>();
        let rows = pictures[2].chunks(WIDTH).map(glare).enumerate();
        let row = rows.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(row, _)| row);
        let curves = METHODS.iter().zip(&pictures).map(|(method, picture)| {
            let points = picture[row * WIDTH..][..WIDTH].iter().zip(0..);
            (
                format!("{method:?}"),
                points.map(|(&light, x)| [f64::from(x), light.into()]).collect(),
            )
        });
        Ok(Plot {
            title: "The lamp's light, along a row through its highlight".into(),
            curves: curves.collect(),
        })
    }
}

impl Demo for ShadingDemo {
    fn controls(&mut self) -> Vec<Control<'_>> {
        vec![
            Control::choice("method", &mut self.method, &METHODS)
                .key('m')
                .help("The shading of the large picture"),
            Control::count("segments", &mut self.segments, 6..=128)
                .help("How many faces go round the body"),
            Control::slider("shininess", &mut self.shininess, 2.0..=400.0)
                .help("How tight the highlight is"),
            Control::switch("texture", &mut self.texture).key('x').help("The painted glaze"),
            Control::switch("wireframe", &mut self.wireframe).key('w').help("The triangles' edges"),
            Control::switch("compare", &mut self.compare)
                .key('v')
                .help("All three methods side by side"),
            Control::handle("lamp", &mut self.lamp).help("Where the lamp is"),
        ]
    }

    fn camera(&self) -> Camera {
        Camera {
            lens: Lens::Perspective { fov: FOV },
            ..Camera::looking_at([0.0, 2.6, 5.2], [0.0, 0.95, 0.0])
        }
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        if self.teapot.1 != self.segments {
            self.teapot = (shapes::teapot(self.segments), self.segments);
        }
        let whole = stage.size().rect();
        let (large, strip) = whole.split_rows(if self.compare { 0.66 } else { 1.0 });
        let title =
            format!("{:?} shading, {} triangles", self.method, self.teapot.0.triangles().len());
        self.draw_pane(stage, large, self.method, title)?;
        if self.compare {
            for (pane, (method, place)) in
                strip.columns(3).zip(METHODS.into_iter().zip(["triangle", "vertex", "pixel"]))
            {
                self.draw_pane(stage, pane, method, format!("{method:?}: each {place}"))?;
            }
        }
        let plot = self.brightness_plot(stage)?;
        stage.plot(plot);
        Ok(())
    }
}

fn turntable(time: f32) -> Matrix4<f32> {
    rotation(Vector3::y(), 0.35 * time - 0.3)
}

/// The sides of every triangle.
fn edges(mesh: &Mesh) -> impl Iterator<Item = Segment> {
    let point = |index: u32| mesh.positions()[index as usize];
    let color = Rgb::new(0.02, 0.005, 0.002).opaque();
    let sides = mesh.triangles().iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    sides.map(move |(from, to)| Segment { from: point(from), to: point(to), color })
}

const TABLE_RADIUS: f32 = 3.2;

/// A shader of our own, for the table: dark under the teapot, and fading away at its rim.
struct Table;

impl Shader for Table {
    /// The place on the table, from its middle.
    type Varying = Vector2<f32>;

    fn settings(&self) -> Settings<'_> {
        Settings { shading: Shading::Phong, blend: Blend::Alpha, ..Settings::default() }
    }

    #[inline(always)]
    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, Vector2<f32>) {
        let corner = transforms.place(vertex);
        (corner, Vector2::new(corner.position.x, corner.position.z))
    }

    #[inline(always)]
    fn pixel(&self, pixel: Pixel, place: Vector2<f32>) -> Rgba {
        let radius = place.dot(&place).sqrt();
        let open_sky = smooth_step((radius - 0.35) / 1.1);
        let color = Rgb::new(0.2, 0.17, 0.15) * (pixel.ambient + pixel.diffuse) * open_sky;
        color.with_alpha(smooth_step((TABLE_RADIUS - radius) / 2.2))
    }
}

/// Rises from 0 to 1 as `t` does, and is level at both ends.
#[inline(always)]
fn smooth_step(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
