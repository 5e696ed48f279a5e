//! Chapter 7: cutting lines and triangles down to what the camera sees.

use std::f32::consts::TAU;

use rasterbook::app::{self, Chapter, Control, Demo, Plot, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::engine::BACKGROUND;
use rasterbook::math::to_homogeneous;
use rasterbook::prelude::*;
use rasterbook::render::Rect;
use rasterbook::render::camera::{Frustum, perspective};
use rasterbook::render::clip::{ClipVertex, Fate, Volume, cohen_sutherland};

#[path = "../chapters/07-clipping/mod.rs"]
mod chapter;
use chapter::{CLIP_POLYGON, CUT_EDGE, LIANG_BARSKY, OUTCODE_TRIAGE, SUTHERLAND_HODGMAN, Textured};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 7,
    id: "clipping",
    title: "Clipping",
    summary: "Six planes cut a triangle down to what the camera sees, and its pattern must not move. Drag the corners, and slide planes.",
    presets: &[
        Preset { name: "cut", about: "A triangle that all six planes cut", settings: &[] },
        Preset { name: "steps", about: "One plane at a time", settings: &["steps=on"] },
        Preset {
            name: "line",
            about: "Outcodes, and a line: drag its ends",
            settings: &["show=line"],
        },
        Preset {
            name: "floor",
            about: "Two triangles that reach behind the eye",
            settings: &["show=floor"],
        },
        Preset {
            name: "seams",
            about: "Neighbours must agree to the last bit",
            settings: &["show=seams"],
        },
        Preset {
            name: "guard",
            about: "A guard band spares most of the cutting",
            settings: &["show=guard"],
        },
    ],
    start: || Ok(Box::new(Clipping::new())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Cut,
    Line,
    Floor,
    Seams,
    Guard,
}

const PLANES: [&str; 6] = ["left", "right", "bottom", "top", "near", "far"];

/// The studied camera, which is at the origin: (x, y, −d) goes to (2x, 2y, 2d − 6, d).
fn lens() -> Matrix4<f32> {
    perspective(2.0 * 0.5f32.atan(), 1.0, 2.0, 6.0)
}

/// Squares of flat colour, whose hue changes with u and v.
fn tiles() -> Texture {
    Texture::opaque(&Image::from_fn(Size::clamped(512, 512), |x, y| {
        let (column, row) = (x / 32, 15 - y / 32);
        let (u, v) = (column as f32 / 15.0, row as f32 / 15.0);
        let hue =
            lerp(lerp(ink::YELLOW, ink::RED, (1.3 * u).min(1.0)), ink::BLUE, (1.3 * v).min(1.0));
        (hue * if (column + row) % 2 == 0 { 1.0 } else { 0.22 }).to_srgb()
    }))
}

/// Draws corners that are already in clip space, after one more matrix. A mesh has no place for
/// their w, so it travels in the normal.
struct Pieces<'a> {
    matrix: Matrix4<f32>,
    texture: Sampler<'a>,
    brightness: f32,
}

impl Shader for Pieces<'_> {
    type Varying = ();

    fn settings(&self) -> Settings<'_> {
        Settings { texture: Some(self.texture), two_sided: true, ..Settings::default() }
    }

    #[inline(always)]
    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, ()) {
        let clip = self.matrix * vertex.position.coords.push(vertex.normal.x);
        (Corner { clip, ..transforms.place(vertex) }, ())
    }

    #[inline(always)]
    fn pixel(&self, pixel: Pixel, (): ()) -> Rgba {
        Blend::Alpha.apply(pixel.texel.rgb.with_alpha(self.brightness), BACKGROUND).opaque()
    }
}

/// A point of the picture's plane, half way through the view's depth.
fn flat(point: Point2<f32>) -> Textured {
    ClipVertex { clip: Vector4::new(point.x, point.y, 0.0, 1.0).cast(), value: point.coords }
}

fn on_screen(corner: &Textured) -> Point2<f32> {
    (corner.clip.xy() / corner.clip.w).cast().into()
}

fn square(half: f32) -> [[f32; 2]; 4] {
    [[-half, -half], [half, -half], [half, half], [-half, half]]
}

/// Numbers from 0 to 1 that look random, and are the same in every frame.
fn scatter(k: u32) -> f32 {
    let k = (k + 1).wrapping_mul(0x9E37_79B9);
    ((k ^ k >> 15).wrapping_mul(0x85EB_CA6B) >> 8) as f32 / (1 << 24) as f32
}

struct Clipping {
    show: Show,
    planes: u32,
    steps: bool,
    band: f32,
    corners: [Point3<f32>; 3],
    ends: [Point2<f32>; 2],
    version: Version,
    tiles: Texture,
}

impl Clipping {
    fn new() -> Self {
        Self {
            show: Show::Cut,
            planes: 6,
            steps: false,
            band: 1.4,
            corners: [[-1.0, -1.0, 0.5], [4.5, -2.0, -8.0], [-2.0, 2.5, -4.5]].map(Point3::from),
            ends: [[-2.5, -1.25], [2.5, 1.25]].map(Point2::from),
            version: Version::default(),
            tiles: tiles(),
        }
    }

    /// What the first few planes of a volume leave of a polygon.
    fn clip(&self, volume: &Volume, polygon: &[Textured], planes: usize) -> Vec<Textured> {
        if planes == 0 {
            return polygon.to_vec();
        }
        // This mistake is in the order of the work, so it replaces the whole of it.
        if CLIP_POLYGON.mistakes.iter().any(|mistake| mistake.0 == self.version.name) {
            return CLIP_POLYGON.pick(self.version)(volume, polygon);
        }
        if self.fate(volume, polygon) == Fate::Discard && planes == 6 {
            return Vec::new();
        }
        let (walk, cut) = (SUTHERLAND_HODGMAN.pick(self.version), CUT_EDGE.pick(self.version));
        volume.planes().iter().take(planes).fold(polygon.to_vec(), |polygon, plane| {
            walk(&polygon, &|p| plane.distance(&p.clip) >= 0.0, &|a, b| cut(plane, a, b))
        })
    }

    fn fate(&self, band: &Volume, polygon: &[Textured]) -> Fate {
        let corners: Vec<_> = polygon.iter().map(|corner| corner.clip.cast()).collect();
        OUTCODE_TRIAGE.pick(self.version)(band, &corners)
    }

    /// Adds polygons to a frame, with their texture, and draws it.
    fn fill(
        &self,
        stage: &mut Stage,
        pane: Rect,
        frame: Frame,
        (matrix, brightness): (Matrix4<f32>, f32),
        polygons: &[&[Textured]],
    ) -> Result {
        let fan =
            |p: &&[Textured]| (2..p.len()).flat_map(|k| [p[0], p[k - 1], p[k]]).collect::<Vec<_>>();
        let corners: Vec<_> = polygons.iter().flat_map(fan).collect();
        let triangles = (0..corners.len() as u32).step_by(3).map(|k| [k, k + 1, k + 2]);
        let mesh = Mesh::new(corners.iter().map(|c| c.clip.xyz().cast::<f32>()), triangles)?
            .with_normals(corners.iter().map(|c| [c.clip.w as f32, 0.0, 0.0]))?
            .with_uvs(corners.iter().map(|c| c.value))?;
        let mut frame = frame;
        let filter = if self.show == Show::Floor { Filter::Trilinear } else { Filter::Nearest };
        frame.draw(
            &mesh,
            Pieces { matrix, texture: Sampler::new(&self.tiles).filter(filter), brightness },
        );
        stage.render_in(pane, &frame)
    }

    /// Two pictures of some triangles: from their clipped pieces, and from the renderer's own work.
    fn compare(&self, stage: &mut Stage, panes: [Rect; 2], triangles: &[[Textured; 3]]) -> Result {
        let pieces: Vec<_> = triangles.iter().map(|t| self.clip(&Volume::VIEW, t, 6)).collect();
        let lists: [Vec<&[Textured]>; 2] =
            [pieces.iter().map(|p| &p[..]).collect(), triangles.iter().map(|t| &t[..]).collect()];
        for (pane, list) in panes.into_iter().zip(lists) {
            self.fill(stage, pane, stage.frame(), (Matrix4::identity(), 1.0), &list)?;
        }
        let camera = Camera { lens: Lens::Orthographic { height: 2.0 }, ..Camera::default() };
        let (sketch, aspect) =
            (stage.overlay(panes[0], camera), panes[0].width() as f32 / panes[0].height() as f32);
        for piece in &pieces {
            sketch.outline(
                piece.iter().map(on_screen).map(|p| [p.x * aspect, p.y]),
                ink::WHITE,
                2.0,
            );
        }
        Ok(())
    }

    fn triangle(&self) -> [Textured; 3] {
        let uvs = [Vector2::zeros(), Vector2::x(), Vector2::y()];
        [0, 1, 2].map(|k| ClipVertex {
            clip: to_homogeneous(&lens(), self.corners[k]).cast(),
            value: uvs[k],
        })
    }

    /// The frustum from outside, and the triangle after so many planes.
    fn draw_outside(&self, stage: &mut Stage, whole: Rect, planes: usize) -> Result<Sketch> {
        let kept = self.clip(&Volume::VIEW, &self.triangle(), planes);
        let last = planes
            .checked_sub(1)
            .map_or("Uncut".into(), |k| format!("After the {} plane", PLANES[k]));
        let pane = stage.under_title(whole, format!("{last}: {} corners", kept.len()));

        let narrowness = (1.27 * pane.height() as f32 / pane.width().max(1) as f32).clamp(1.0, 9.0);
        let camera = Camera {
            lens: Lens::Perspective { fov: 2.0 * (0.235 * narrowness).atan() },
            ..stage.camera
        };
        let sketch = stage.overlay(pane, camera);
        stage.sheet(whole, [0.0; 2], [1.0; 2]);
        let to_world = lens().try_inverse().ok_or("the lens has no inverse")?;
        let matrix = camera
            .world_to_clip(pane.width().max(1) as f32 / pane.height().max(1) as f32)?
            * to_world;

        let frustum = Frustum::new(&lens()).ok_or("the lens has no frustum")?;
        self.fill(stage, pane, stage.frame(), (matrix, 0.06), &[&self.triangle()])?;
        // The frustum's edges go through the Z-buffer, so that the piece is seen to be inside them.
        let mut frame = Frame::new(camera);
        frame.background = None;
        let edges =
            frustum.edges().map(|[from, to]| Segment { from, to, color: ink::GREEN.opaque() });
        frame.lines(edges, if self.steps { 1.5 } else { 2.5 });
        self.fill(stage, pane, frame, (matrix, 1.0), &[&kept])?;
        frustum.faces()[4]
            .into_iter()
            .for_each(|p| sketch.dashed(Point3::origin(), p, ink::GRAY, 1.0));
        if let Some(face) =
            planes.checked_sub(1).map(|k| frustum.faces()[k]).filter(|_| planes < 6 || self.steps)
        {
            sketch.polygon(face, ink::GREEN.with_alpha(0.15));
        }
        let outline =
            kept.iter().filter_map(|p| Point3::from_homogeneous(to_world * p.clip.cast()));
        sketch.outline(outline.clone(), ink::WHITE, 2.0);
        outline.for_each(|corner| sketch.dot(corner, ink::WHITE, 4.0));
        sketch.dot(Point3::origin(), ink::GREEN, 4.0);
        Ok(sketch)
    }

    fn draw_cut(&self, stage: &mut Stage) -> Result {
        let (large, side) = stage.size().rect().split_columns(0.7);
        let sketch = self.draw_outside(stage, large, self.planes as usize)?;
        sketch.label(Point3::origin(), [-1.0, 0.0], "eye", ink::GREEN);
        let lines = self.triangle().into_iter().zip([
            ("a", ink::YELLOW),
            ("b", ink::ORANGE),
            ("c", ink::BLUE),
        ]);
        let lines = lines.zip(self.corners).map(|((corner, (name, color)), place)| {
            sketch.dot(place, color, 5.0);
            (
                color,
                format!(
                    "{name}: outcode {:06b}, w = {:4.1}",
                    Volume::VIEW.outcode(corner.clip.cast()),
                    corner.clip.w
                ),
            )
        });
        sketch.readout([-1.0, -1.0], lines);

        let (upper, lower) = side.split_rows(0.5);
        let panes = [(upper, "Picture, from the cut piece"), (lower, "Picture, by the renderer")]
            .map(|(pane, title)| {
                stage.sheet(pane, [0.0; 2], [1.0; 2]);
                let rest = stage.under_title(pane, title).inset(4);
                let side = rest.width().min(rest.height());
                let (left, top) =
                    (rest.left + (rest.width() - side) / 2, rest.top + (rest.height() - side) / 2);
                let rect = Rect { left, top, right: left + side, bottom: top + side };
                stage.sheet(rect, [0.0; 2], [1.0; 2]).outline(square(1.0), ink::GRAY, 2.0);
                rect
            });
        self.compare(stage, panes, &[self.triangle()])
    }

    fn draw_floor(&self, stage: &mut Stage) -> Result {
        let (upper, lower) = stage.size().rect().split_rows(0.5);
        let turn = 0.5 + 0.15 * stage.time;
        let camera = Camera {
            near: 0.5,
            ..Camera::looking_at([0.0, 1.2, 0.0], [4.0 * turn.sin(), 0.5, -4.0 * turn.cos()])
        };
        let to_clip =
            camera.world_to_clip(upper.width().max(1) as f32 / upper.height().max(1) as f32)?;
        let [a, b, c, d] = square(1.0).map(|[x, z]| ClipVertex {
            clip: to_homogeneous(&to_clip, Point3::new(9.0 * x, 0.0, 9.0 * z - 2.0)).cast(),
            value: Vector2::new(1.0 + x, 1.0 + z) / 2.0,
        });
        stage.title(upper, "A floor of two triangles, clipped with their texture coordinates");
        stage.title(lower, "The renderer's picture, with weights from the uncut triangles");
        self.compare(stage, [upper, lower], &[[a, b, d], [b, c, d]])
    }

    fn draw_line(&self, stage: &mut Stage) {
        let (pane, [a, b]) = (stage.size().rect(), self.ends);
        let sheet = stage.sheet(pane, [0.0, 0.0], [3.2, 2.25]);
        let ends = self.ends.map(|end| flat(end).clip.cast());
        sheet.polygon(square(1.0), ink::BLUE.with_alpha(0.04));
        for side in [-1.0, 1.0] {
            sheet.dashed([side, -9.0], [side, 1.95], ink::GRAY, 1.0);
            sheet.dashed([-9.0, side], [9.0, side], ink::GRAY, 1.0);
        }
        sheet.outline(square(1.0), ink::WHITE, 1.5);
        for (x, y) in [-1.9, 0.0, 1.9]
            .into_iter()
            .flat_map(|x| [-1.75, if x > 0.0 { -0.5 } else { 0.55 }, 1.6].map(|y| (x, y)))
        {
            let code = Volume::VIEW.outcode(Vector4::new(x, y, 0.0, 1.0));
            sheet.text([x, y], format!("{code:04b}"), ink::GRAY * 1.3, 26.0);
        }
        sheet.line(a, b, ink::GRAY * 1.5, 2.0);
        let at = |t: f64| Point2::from(lerp(a.coords, b.coords, t as f32));
        let kept = LIANG_BARSKY.pick(self.version)(&Volume::VIEW, ends);
        kept.into_iter().for_each(|[from, to]| sheet.line(at(from), at(to), ink::YELLOW, 6.0));
        for end in cohen_sutherland(&Volume::VIEW, ends).into_iter().flatten() {
            sheet.ring([end.x, end.y], ink::WHITE, 9.0, 1.5);
        }
        let mut curves = Vec::new();
        for (plane, name) in Volume::VIEW.planes().iter().zip(&PLANES[..4]) {
            let [d_a, d_b] = ends.map(|end| plane.distance(&end.cast()));
            curves.push((name.to_string(), vec![[0.0, d_a], [1.0, d_b]]));
            if (d_a < 0.0) != (d_b < 0.0) {
                let (verb, color) = if d_a < 0.0 { ("in", ink::GREEN) } else { ("out", ink::PINK) };
                let t = d_a / (d_a - d_b);
                sheet.dot(at(t), color, 5.5);
                let side = if ["left", "right"].contains(name) { 1.0 } else { -1.0 };
                let place = at(t) - Vector2::y() * 0.11 * side;
                sheet.label(place, [side, 0.0], format!("{name}: {verb} at {t:.2}"), color);
            }
        }
        for (end, name) in [(a, "a"), (b, "b")] {
            sheet.dot(end, ink::WHITE, 4.0);
            sheet.label(end - Vector2::y() * 0.03, [0.0, -1.0], name, ink::WHITE);
        }
        let result = kept.map_or("nothing is inside".into(), |[from, to]| {
            format!("t from {from:.2} to {to:.2} is inside")
        });
        stage.title(
            pane,
            format!(
                "The outcodes say {:?}, and {result}",
                self.fate(&Volume::VIEW, &self.ends.map(flat))
            ),
        );
        stage.plot(Plot { title: "Distance inside each plane, by t".into(), curves });
    }

    /// A wheel of triangles. Neighbours walk their shared spoke in opposite directions.
    fn draw_seams(&self, stage: &mut Stage) {
        const SPOKES: u32 = 36;
        let pane = stage.size().rect();
        let sheet = stage.sheet(pane, [0.0, 0.1], [1.6, 1.35]);
        let rim = |k: u32| {
            let angle = TAU * (k % SPOKES) as f32 / SPOKES as f32 + 0.03 * (stage.time + 1.0);
            let corner = flat(Point2::new(angle.cos(), angle.sin()) * 1.55);
            ClipVertex { clip: corner.clip * (1.0 + f64::from(scatter(k % SPOKES))), ..corner }
        };
        let wedges: Vec<_> =
            (0..SPOKES).map(|k| [flat(Point2::new(0.2, 0.1)), rim(k), rim(k + 1)]).collect();
        let pieces: Vec<_> =
            wedges.iter().map(|wedge| self.clip(&Volume::VIEW, wedge, 6)).collect();
        for (k, (wedge, piece)) in wedges.iter().zip(&pieces).enumerate() {
            let color = ink::BLUE * [0.5, 0.2][k % 2];
            sheet.polygon(wedge.iter().map(on_screen), color.with_alpha(0.06));
            sheet.polygon(piece.iter().map(on_screen), color);
        }
        let mut agreed = 0;
        for (k, piece) in pieces.iter().enumerate() {
            let next = &pieces[(k + 1) % pieces.len()];
            let pairs = piece.iter().flat_map(|p| next.iter().map(move |q| (p, q)));
            let mut shared = pairs.filter(|(p, q)| {
                (p.clip - q.clip).amax() < 1e-9 && on_screen(p).coords.amax() > 0.9
            });
            if let Some((p, q)) = shared.next() {
                agreed += u32::from(p == q);
                sheet.dot(
                    on_screen(p),
                    if p == q { ink::GREEN } else { ink::RED },
                    if p == q { 5.0 } else { 8.0 },
                );
            }
        }
        stage.title(
            pane,
            format!(
                "On {agreed} of {SPOKES} spokes, both neighbours made the same corner, bit for bit"
            ),
        );
    }

    /// A mesh that reaches past the view, with each triangle coloured by its fate.
    fn draw_guard(&self, stage: &mut Stage) -> Result {
        let (pane, turn) = (stage.size().rect(), rotation(Vector3::z(), 0.3 + 0.05 * stage.time));
        let corner = |x: i32, y: i32| {
            let jitter = |k: i32| 0.5 * scatter(((x + 20) * 128 + (y + 20) * 2 + k) as u32) - 0.25;
            let place =
                Point3::new(0.52 * (x as f32 + jitter(0)), 0.52 * (y as f32 + jitter(1)), 0.0);
            flat(turn.transform_point(&place).xy())
        };
        let cells = (-9..9).flat_map(|x| (-9..9).map(move |y| (x, y)));
        let mut triangles: Vec<_> = cells
            .flat_map(|(x, y)| {
                [(1, 0), (0, 1)]
                    .map(|(i, j)| [corner(x, y), corner(x + i, y + j), corner(x + 1, y + 1)])
            })
            .collect();
        triangles.push([[-3.1, -1.9], [2.9, -0.5], [2.9, 0.0]].map(|p| flat(p.into())));
        let count = |band: &Volume, fate| {
            triangles.iter().filter(|t| self.fate(band, &t[..]) == fate).count()
        };

        let band = Volume::widened(self.band).ok_or("the band must hold the view")?;
        let inner = stage
            .under_title(pane, "Blue is drawn whole, orange is clipped, and grey is discarded");
        let sheet = stage.sheet(inner, [0.0; 2], [2.2, 2.05]);
        // Every other triangle's outline is enough to draw the whole mesh.
        for triangle in triangles.iter().step_by(2) {
            sheet.outline(triangle.iter().map(on_screen), ink::GRAY * 0.25, 1.0);
        }
        for triangle in &triangles {
            let (color, opacity) = match self.fate(&band, triangle) {
                Fate::Discard => continue,
                Fate::Draw => (ink::BLUE, 0.2),
                Fate::Clip => {
                    sheet.polygon(
                        self.clip(&band, triangle, 6).iter().map(on_screen),
                        ink::ORANGE.with_alpha(0.7),
                    );
                    (ink::ORANGE, 0.06)
                }
            };
            sheet.polygon(triangle.iter().map(on_screen), color.with_alpha(opacity));
            sheet.outline(triangle.iter().map(on_screen), color, 1.0);
        }
        sheet.outline(square(self.band), ink::GREEN, 2.5);
        sheet.outline(square(1.0), ink::WHITE, 2.5);
        sheet
            .readout([1.0, -1.0], [(ink::WHITE, "view".into()), (ink::GREEN, "guard band".into())]);
        sheet.readout(
            [-1.0, 1.0],
            [
                (ink::BLUE, format!("drawn whole  {:3}", count(&band, Fate::Draw))),
                (ink::ORANGE, format!("clipped      {:3}", count(&band, Fate::Clip))),
                (ink::WHITE, format!("with no band {:3}", count(&Volume::VIEW, Fate::Clip))),
            ],
        );
        let widths = (0..=20).map(|k| 1.0 + k as f32 / 20.0);
        let points =
            widths.filter_map(|k| Some([k.into(), count(&Volume::widened(k)?, Fate::Clip) as f64]));
        stage.plot(Plot {
            title: "Triangles, by the band's width".into(),
            curves: vec![("clipped".into(), points.collect())],
        });
        Ok(())
    }
}

impl Demo for Clipping {
    fn controls(&mut self) -> Vec<Control<'_>> {
        let (show, [a, b, c], [from, to]) = (self.show, &mut self.corners, &mut self.ends);
        let views = &[Show::Cut, Show::Line, Show::Floor, Show::Seams, Show::Guard];
        let mut controls = vec![
            Control::choice("show", &mut self.show, views).key('m'),
            Control::count("planes", &mut self.planes, 0..=6)
                .help("How many planes have cut so far"),
            Control::switch("steps", &mut self.steps).key('a').help("All six cuts side by side"),
            Control::slider("band", &mut self.band, 1.0..=2.0)
                .help("The guard band's width, in views"),
            Control::version(
                &mut self.version,
                &[&OUTCODE_TRIAGE, &LIANG_BARSKY, &SUTHERLAND_HODGMAN, &CUT_EDGE, &CLIP_POLYGON],
            ),
        ];
        match show {
            Show::Cut => controls.extend([
                Control::handle("a", a),
                Control::handle("b", b),
                Control::handle("c", c),
            ]),
            Show::Line => controls
                .extend([Control::flat_handle("from", from), Control::flat_handle("to", to)]),
            _ => {}
        }
        controls
    }

    fn camera(&self) -> Camera {
        Camera::looking_at([15.5, 9.0, 3.0], [0.9, -0.1, -4.0])
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        match self.show {
            Show::Cut if !self.steps => self.draw_cut(stage)?,
            Show::Cut => {
                for (pane, planes) in stage.size().rect().grid(3, 2).zip(1..) {
                    self.draw_outside(stage, pane, planes)?;
                }
            }
            Show::Line => self.draw_line(stage),
            Show::Floor => self.draw_floor(stage)?,
            Show::Seams => self.draw_seams(stage),
            Show::Guard => self.draw_guard(stage)?,
        }
        Ok(())
    }
}
