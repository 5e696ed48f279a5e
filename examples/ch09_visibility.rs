//! Chapter 9: which pixels a triangle covers, and which triangle a pixel shows.

use rasterbook::app::{self, Chapter, Control, Demo, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::prelude::*;
use rasterbook::render::raster::{PIXEL, ScreenPoint, edge_function};
use rasterbook::render::samples::Sample;
use rasterbook::render::{Diagnostic, Rect};

#[path = "../chapters/09-visibility/mod.rs"]
mod chapter;
use chapter::{COVERS, DEPTH_AT, FACES_EYE, RESOLVE};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 9,
    id: "visibility",
    title: "Visibility",
    summary: "Each pixel keeps the nearest triangle that covers it. Draw them one at a time, in either order, and drag the corners.",
    presets: &[
        Preset { name: "buffer", about: "The Z-buffer beside the picture", settings: &[] },
        Preset {
            name: "edges",
            about: "The three edge functions at every pixel",
            settings: &["show=edges", "a=1.5,0.5", "b=2.5,5.5", "c=7.5,2.5"],
        },
        Preset {
            name: "ties",
            about: "Eight triangles whose edges run through pixel centres",
            settings: &["show=ties", "a=5.5,5.5"],
        },
        Preset {
            name: "overdraw",
            about: "Culling halves the triangles over each pixel",
            settings: &["show=overdraw"],
        },
        Preset {
            name: "fight",
            about: "Too small a near distance leaves no depth to tell surfaces apart",
            settings: &["show=fight"],
        },
        Preset {
            name: "samples",
            about: "Four samples smooth a crossing, and leave no seam",
            settings: &["show=samples", "a=0.5,1.4", "b=1.7,9.5", "c=7.6,0.5"],
        },
    ],
    start: || Ok(Box::new(Visibility::default())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Buffer,
    Edges,
    Ties,
    Overdraw,
    Fight,
    Samples,
}

const INKS: [Rgb; 4] = [ink::ORANGE, ink::BLUE, ink::GREEN, ink::PINK];
const PAPER: Rgb = Rgb::new(0.008, 0.009, 0.013);

struct Visibility {
    show: Show,
    drawn: u32,
    reverse: bool,
    cull: bool,
    near: f32,
    corners: [Point2<f32>; 3],
    version: Version,
}

impl Default for Visibility {
    fn default() -> Self {
        let corners = [[0.4, 0.3], [0.8, 5.6], [11.8, 2.2]].map(Point2::from);
        Self {
            show: Show::Buffer,
            drawn: 3,
            reverse: false,
            cull: true,
            near: 0.001,
            corners,
            version: Version::default(),
        }
    }
}

fn snapped(place: impl Into<Point2<f32>>, depth: f32) -> ScreenPoint {
    let place = place.into() * PIXEL as f32;
    ScreenPoint { x: place.x.round() as i32, y: place.y.round() as i32, depth }
}

fn in_pixels(point: ScreenPoint) -> [f32; 2] {
    [point.x, point.y].map(|c| c as f32 / PIXEL as f32)
}

fn centre(x: i32, y: i32) -> [f32; 2] {
    [x as f32 + 0.5, y as f32 + 0.5]
}

/// A magnified picture under a title.
fn magnified(
    stage: &mut Stage,
    pane: Rect,
    title: &str,
    size: Size,
    color: impl Fn(i32, i32) -> Rgb,
) -> Sketch {
    let pane = stage.under_title(pane, title);
    let sheet = stage.pixel_sheet(pane, size);
    sheet.pixels(&Image::from_fn(size, |x, y| color(x as i32, y as i32).to_srgb()));
    sheet.grid(0.0..=size.width() as f32, 0.0..=size.height() as f32, 1.0, ink::FAINT);
    sheet
}

/// Panes side by side, each no higher than a square picture needs.
fn squares<const N: usize>(stage: &Stage) -> [Rect; N] {
    let whole = stage.size().rect();
    let spare = (whole.height() - whole.width() / N as i32 - 50).max(0) / 2;
    let mut panes = Rect { top: spare, bottom: whole.bottom - spare, ..whole }.columns(N as _);
    [(); N].map(|()| panes.next().unwrap_or_default())
}

impl Visibility {
    fn draw_buffer(&self, stage: &mut Stage) {
        const SIDE: usize = 12;
        // Each is nearer at its tip than at its base, so each hides the next: no order is right.
        let places = [
            self.corners.map(|p| [p.x, p.y]),
            [[7.4, 0.2], [11.8, 0.8], [8.4, 11.8]],
            [[11.8, 8.2], [7.4, 11.9], [0.6, 1.6]],
        ];
        let mut triangles: Vec<_> = places
            .iter()
            .zip(INKS)
            .map(|(&[a, b, c], ink)| ([snapped(a, 0.8), snapped(b, 0.7), snapped(c, 0.1)], ink))
            .collect();
        if self.reverse {
            triangles.reverse();
        }
        triangles.truncate(self.drawn as usize);

        let (size, mut buffer) =
            (Size::clamped(SIDE as u32, SIDE as u32), [[(f32::INFINITY, PAPER); SIDE]; SIDE]);
        let (mut tests, mut writes) = (0, 0);
        for &(corners, ink) in &triangles {
            for (x, y) in
                size.rect().pixels().filter(|&(x, y)| COVERS.pick(self.version)(corners, [x, y]))
            {
                let (depth, held) = (
                    DEPTH_AT.pick(self.version)(corners, [x, y]),
                    &mut buffer[y as usize][x as usize],
                );
                tests += 1;
                if depth < held.0 {
                    (*held, writes) = ((depth, ink * (1.15 - depth)), writes + 1);
                }
            }
        }

        let ([left, right], at) = (squares(stage), |x: i32, y: i32| buffer[y as usize][x as usize]);
        let picture = magnified(
            stage,
            left,
            &format!("The picture: {writes} writes from {tests} tests"),
            size,
            |x, y| at(x, y).1,
        );
        for (corners, _) in &triangles {
            picture.outline(corners.map(in_pixels), ink::WHITE, 1.2);
        }
        let gray = |x, y| Rgb::gray((1.0 - at(x, y).0).max(0.0).powi(3)) + PAPER;
        let depths = magnified(stage, right, "The Z-buffer: smaller is nearer", size, gray);
        for (x, y) in size.rect().pixels() {
            let (text, color) = match at(x, y).0 {
                f32::INFINITY => ("∞".into(), ink::GRAY),
                depth => (format!("{depth:.2}"), if depth < 0.4 { Rgb::BLACK } else { Rgb::WHITE }),
            };
            depths.text(centre(x, y), text, color, 0.38 * depths.points_per_unit());
        }
    }

    fn draw_edges(&self, stage: &mut Stage) {
        let (size, [a, b, c]) = (Size::clamped(9, 6), self.corners.map(|p| snapped(p, 0.0)));
        let covered = |x, y| {
            if COVERS.pick(self.version)([a, b, c], [x, y]) { ink::FAINT * 1.2 } else { PAPER }
        };
        let sheet = magnified(
            stage,
            stage.size().rect(),
            "Each edge's function at each centre. Inside, all three have one sign",
            size,
            covered,
        );
        for (((from, to), ink), row) in
            [(b, c), (c, a), (a, b)].into_iter().zip(INKS).zip([-0.28, 0.0, 0.28])
        {
            sheet.arrow(in_pixels(from), in_pixels(to), ink, 2.5);
            for (x, y) in size.rect().pixels() {
                let value = edge_function(from, to, x * PIXEL + PIXEL / 2, y * PIXEL + PIXEL / 2)
                    as f32
                    / (PIXEL * PIXEL) as f32;
                let (text, shade) = (
                    format!("{}", (10.0 * value).round() / 10.0),
                    if value < 0.0 { 0.3 } else { 1.3 },
                );
                sheet.text(
                    [x as f32 + 0.76, y as f32 + 0.5 + row],
                    text,
                    ink * shade,
                    0.2 * sheet.points_per_unit(),
                );
                sheet.dot(centre(x, y), ink::WHITE, 2.5);
            }
        }
        for ((corner, name), side) in
            [a, b, c].into_iter().zip(["a", "b", "c"]).zip([[-1.0, 0.3], [-1.0, -0.3], [0.0, 1.0]])
        {
            sheet.label(in_pixels(corner), side, name, ink::WHITE);
        }
    }

    fn draw_ties(&self, stage: &mut Stage) {
        let rim = [
            [0.5, 0.5],
            [0.5, 5.5],
            [0.5, 10.5],
            [5.5, 10.5],
            [15.5, 10.5],
            [15.5, 5.5],
            [15.5, 0.5],
            [10.5, 0.5],
        ]
        .map(|p| snapped(p, 0.0));
        let hub = snapped(self.corners[0].map(|c| (2.0 * c).round() / 2.0), 0.0);
        let (size, fan) = (
            Size::clamped(16, 11),
            [0, 1, 2, 3, 4, 5, 6, 7].map(|k| [hub, rim[k], rim[(k + 1) % 8]]),
        );
        let owners = |x, y| {
            (0..8).filter(|&k| COVERS.pick(self.version)(fan[k], [x, y])).collect::<Vec<_>>()
        };
        let count = |wanted: fn(usize) -> bool| {
            Size::clamped(15, 10)
                .rect()
                .pixels()
                .filter(|&(x, y)| wanted(owners(x, y).len()))
                .count()
        };
        let title = format!(
            "Of 150 pixels, {} are drawn once, {} more often and {} not at all",
            count(|n| n == 1),
            count(|n| n > 1),
            count(|n| n == 0)
        );
        let sheet =
            magnified(stage, stage.size().rect(), &title, size, |x, y| match owners(x, y)[..] {
                [] => PAPER,
                [k] => INKS[k % 4] * 0.45,
                _ => ink::RED,
            });
        fan.iter().for_each(|corners| sheet.outline(corners.map(in_pixels), ink::WHITE, 1.5));
        size.rect().pixels().for_each(|(x, y)| sheet.dot(centre(x, y), ink::WHITE, 3.0));
    }

    /// Two blue triangles that share an edge, and an orange one that passes through them.
    fn draw_samples(&self, stage: &mut Stage) {
        let (size, [a, b, c]) = (Size::clamped(10, 10), self.corners.map(|p| snapped(p, 0.5)));
        let spike = [snapped([2.4, 2.6], 0.9), snapped([9.8, 4.4], 0.25), snapped([7.3, 9.8], 0.3)];
        let triangles = [
            ([a, b, c], ink::BLUE),
            ([c, b, snapped([9.3, 8.4], 0.5)], ink::BLUE),
            (spike, ink::ORANGE),
        ];
        // Testing a sample is testing the centre against a triangle that is moved the other way.
        let moved = |corners: [ScreenPoint; 3], at: &Sample| {
            corners.map(|p| ScreenPoint { x: p.x - at.x, y: p.y - at.y, ..p })
        };
        let (covers, depth_at) = (COVERS.pick(self.version), DEPTH_AT.pick(self.version));
        let nearest = |pixel, at: &Sample| {
            let over = triangles.iter().map(|&(corners, ink)| (moved(corners, at), ink));
            let hits = over
                .filter(|hit| covers(hit.0, pixel))
                .map(|(corners, ink)| (depth_at(corners, pixel), ink));
            hits.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(PAPER, |hit| hit.1)
        };
        // The best that coverage can do: blend from far to near, by the depths at the centre.
        let blended = |pixel| {
            let mut layers = triangles.map(|(corners, ink)| {
                let inside =
                    Samples::Four.pattern().iter().filter(|at| covers(moved(corners, at), pixel));
                let share = inside.count() as f32 / 4.0;
                (if share > 0.0 { depth_at(corners, pixel) } else { 0.0 }, ink, share)
            });
            layers.sort_by(|a, b| b.0.total_cmp(&a.0));
            layers.into_iter().fold(PAPER, |behind, (_, ink, share)| lerp(behind, ink, share))
        };

        let methods = [
            ("One sample", Samples::One.pattern()),
            ("Blended by coverage", &[]),
            ("Four samples", Samples::Four.pattern()),
        ];
        for (pane, (title, pattern)) in squares::<3>(stage).into_iter().zip(methods) {
            let sheet = magnified(stage, pane, title, size, |x, y| {
                let lights: Vec<_> = pattern.iter().map(|at| nearest([x, y], at)).collect();
                if lights.is_empty() {
                    blended([x, y])
                } else {
                    RESOLVE.pick(self.version)(&lights)
                }
            });
            for (corners, _) in triangles {
                sheet.outline(corners.map(in_pixels), ink::WHITE, 1.0);
            }
            let [tip, ends @ ..] = spike;
            let [from, to] = ends.map(|end| {
                let [p, q] = [tip, end].map(|corner| Vector2::from(in_pixels(corner)));
                Point2::from(lerp(p, q, (a.depth - tip.depth) / (end.depth - tip.depth)))
            });
            sheet.dashed(from, to, Rgb::BLACK, 2.0);
            for (x, y) in size.rect().pixels() {
                for at in pattern {
                    let (across, down) = at.of(x as f32 + 0.5, y as f32 + 0.5);
                    sheet.dot([across, down], nearest([x, y], at) * 0.25 + ink::FAINT, 1.7);
                }
            }
        }
    }

    fn draw_overdraw(&self, stage: &mut Stage) -> Result {
        let (ring, block) = (shapes::torus(0.22, 40), shapes::cube());
        let turn = rotation(Vector3::y(), 0.3 * stage.time + 0.6);
        let rings = [Vector3::x(), Vector3::y(), Vector3::z()].map(|axis| {
            (&ring, turn * rotation(axis, 1.57) * scaling(Vector3::new(1.15, 1.0, 0.85)))
        });
        let blocks = [-2.2, 2.2].map(|x| {
            (&block, translation(Vector3::new(x, 0.0, 0.0)) * scaling(Vector3::new(0.7, 1.6, 2.0)))
        });

        // Cull here with the chosen formula, and let the pipeline draw whatever is left.
        let mut meshes = Vec::new();
        for (mesh, place) in rings.into_iter().chain(blocks) {
            let points: Vec<_> =
                mesh.positions().iter().map(|p| place.transform_point(p)).collect();
            let kept = |corners: &&[u32; 3]| {
                !self.cull
                    || FACES_EYE.pick(self.version)(
                        corners.map(|k| points[k as usize]),
                        stage.camera.eye,
                    )
            };
            meshes.push(Mesh::new(points.clone(), mesh.triangles().iter().filter(kept).copied())?);
        }
        let mut frame = stage.frame();
        for (mesh, ink) in meshes.iter().zip([0, 1, 2, 3, 3].map(|k| INKS[k])) {
            frame.draw(mesh, Material { two_sided: true, ..Material::glossy(ink, 30.0) });
        }

        let (top, bottom) = stage.size().rect().split_rows(0.56);
        stage.title(top, format!("{} triangles", frame.triangle_count()));
        stage.render_in(top, &frame)?;
        for (pane, (kind, title)) in bottom.columns(2).zip([
            (Diagnostic::Depth, "Depth"),
            (Diagnostic::Overdraw, "Overdraw: brighter is more"),
        ]) {
            stage.title(pane, title);
            stage.render_in(
                pane,
                &frame
                    .diagnostic(kind, Size::clamped(pane.width() as u32, pane.height() as u32))?,
            )?;
        }
        Ok(())
    }

    fn draw_fight(&self, stage: &mut Stage) -> Result {
        let (ball, turn) =
            (shapes::sphere(64), rotation(Vector3::y(), 0.5 + 0.2 * (0.4 * stage.time).sin()));
        for (pane, near) in stage.size().rect().columns(2).zip([self.near, 1.0]) {
            // The same view from 100 m away, through a long lens.
            let eye =
                stage.camera.target + (stage.camera.eye - stage.camera.target).normalize() * 100.0;
            let mut frame = stage.frame();
            frame.camera = Camera {
                eye,
                near,
                far: 200.0,
                lens: Lens::Perspective { fov: 0.045 },
                ..stage.camera
            };
            for (radius, ink) in [(1.35, ink::BLUE), (1.4, ink::ORANGE)] {
                frame.draw(&ball, Material::matte(ink)).at(turn * scaling(Vector3::repeat(radius)));
            }
            stage.title(pane, format!("A 5 cm skin at 100 m, near = {near:.3} m"));
            stage.render_in(pane, &frame)?;
        }
        Ok(())
    }
}

impl Demo for Visibility {
    fn controls(&mut self) -> Vec<Control<'_>> {
        let [a, b, c] = &mut self.corners;
        vec![
            Control::choice(
                "show",
                &mut self.show,
                &[
                    Show::Buffer,
                    Show::Edges,
                    Show::Ties,
                    Show::Overdraw,
                    Show::Fight,
                    Show::Samples,
                ],
            )
            .key('m'),
            Control::count("drawn", &mut self.drawn, 0..=3)
                .help("How many triangles are in the Z-buffer"),
            Control::switch("reverse", &mut self.reverse)
                .key('o')
                .help("Draw them in the opposite order"),
            Control::switch("cull", &mut self.cull)
                .key('b')
                .help("Leave out triangles that face away"),
            Control::slider("near", &mut self.near, 0.001..=1.0)
                .help("The near distance, in the fight"),
            Control::flat_handle("a", a),
            Control::flat_handle("b", b),
            Control::flat_handle("c", c),
            Control::version(&mut self.version, &[&COVERS, &FACES_EYE, &DEPTH_AT, &RESOLVE]),
        ]
    }

    fn camera(&self) -> Camera {
        Camera::looking_at([0.0, 1.2, 4.8], [0.0, 0.0, 0.0])
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        // Keep the corners where they can be reached.
        let limit = match self.show {
            Show::Edges => [9.0, 6.0],
            Show::Ties => [15.0, 12.0],
            Show::Samples => [10.0, 10.0],
            _ => [12.0, 12.0],
        };
        self.corners = self.corners.map(|p| p.sup(&Point2::origin()).inf(&limit.into()));
        match self.show {
            Show::Buffer => self.draw_buffer(stage),
            Show::Edges => self.draw_edges(stage),
            Show::Ties => self.draw_ties(stage),
            Show::Samples => self.draw_samples(stage),
            Show::Overdraw => self.draw_overdraw(stage)?,
            Show::Fight => self.draw_fight(stage)?,
        }
        if matches!(self.show, Show::Overdraw | Show::Fight) {
            stage.hide_controls(&["a", "b", "c"]);
        } else if self.show == Show::Ties {
            stage.hide_controls(&["b", "c"]);
        }
        Ok(())
    }
}
