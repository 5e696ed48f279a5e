//! Chapter 28: a game, and the scene graph and resource manager that lie under it.

use std::cell::RefCell;
use std::f32::consts::TAU;
use std::fmt::Write;
use std::sync::{Arc, Weak};

use rasterbook::app::{self, Chapter, Control, Demo, Preset, Result, Stage, ink};
use rasterbook::book::Version;
use rasterbook::engine::{Graph, Listing, NodeId, Resources, Scene, body_color, stage_lights};
use rasterbook::geometry::Bounds;
use rasterbook::io::{Bundle, Source};
use rasterbook::prelude::*;

use rasterbook::render::camera::Frustum;

#[path = "../chapters/28-engine/mod.rs"]
mod chapter;
#[path = "../chapters/28-engine/game/mod.rs"]
mod game;
use chapter::{BOX_OUTSIDE, FRUSTUM_PLANES, NEXT_TO_EVICT, WORLD_TRANSFORM};
use game::Game;

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 28,
    id: "engine",
    title: "The engine",
    summary: "A game that draws on each part of the book, with its resources listed as it runs. M shows the scene graph, culling and a memory budget.",
    presets: &[
        Preset::new("game", "The game, with the table of its resources", &[]),
        Preset::new("second", "Its second level", &["level=2"]),
        Preset::new("ride", "Each part is placed in its parent's frame", &["show=ride"]),
        Preset::new("town", "One test rules out a whole district", &["show=town"]),
        Preset::new(
            "scattered",
            "A tree that ignores place saves little",
            &["show=town", "grouping=scattered"],
        ),
        Preset::new("museum", "Rooms come and go under a budget", &["show=museum"]),
        Preset::new(
            "tight",
            "What is held stays, whatever the budget",
            &["show=museum", "budget=60"],
        ),
        Preset::new("shipping", "A folder and a bundle, each half copied", &["show=shipping"]),
    ],
    start: || Ok(Box::new(Engine::new()?)),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Game,
    Ride,
    Town,
    Museum,
    Shipping,
}

/// The controls that belong to each view.
const OWNERS: [(Show, &[&str]); 5] = [
    (Show::Game, &["table", "level", "autoplay"]),
    (Show::Ride, &["node", "stand", "wheel", "arms"]),
    (Show::Town, &["grouping", "watcher", "heading", "fov", "far"]),
    (Show::Museum, &["budget"]),
    (Show::Shipping, &["copied"]),
];

/// How the town's plots are gathered into branches.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Grouping {
    ByPlace,
    Scattered,
    Flat,
}

/// Indices of `Engine::meshes`. Each shape fills the cube of side 1 about the origin.
const CUBE: usize = 0;
const BALL: usize = 1;
const ROOF: usize = 2;
const BUSH: usize = 3;

/// A shape, with its place in its node's frame and its colour.
type Piece = (usize, Matrix4<f32>, Rgb);

fn piece(shape: usize, center: [f32; 3], size: [f32; 3], color: Rgb) -> Piece {
    (shape, translation(center.into()) * scaling(size.into()), color)
}

fn hang(
    graph: &mut Graph<Vec<Piece>>,
    parent: Option<NodeId>,
    local: Matrix4<f32>,
    pieces: Vec<Piece>,
) -> NodeId {
    let unit = Bounds { min: [-0.5; 3].into(), max: [0.5; 3].into() };
    let bounds = pieces.iter().filter_map(|piece| unit.transformed(&piece.1)).reduce(Bounds::union);
    graph.show(parent, local, pieces, bounds.unwrap_or(unit))
}

fn turn(angle: f32) -> Matrix4<f32> {
    rotation(Vector3::y(), angle)
}

/// A stand, its wheel, and three arms with three cars each.
fn ride(stand: Point3<f32>, wheel_angle: f32, arm_angle: f32) -> Graph<Vec<Piece>> {
    let (mut graph, steel) = (Graph::default(), Rgb::gray(0.55));
    let spokes = |length: f32, thick: f32, color: Rgb| {
        let (_, spoke, _) = piece(CUBE, [length / 2.0, 0.0, 0.0], [length, thick, thick], color);
        let spokes = (0..3).map(|k| (CUBE, turn(k as f32 * TAU / 3.0) * spoke, color));
        spokes.chain([piece(BALL, [0.0; 3], [3.0 * thick; 3], color)]).collect::<Vec<_>>()
    };
    let mast = vec![
        piece(ROOF, [0.0, 0.3, 0.0], [1.6, 0.6, 1.6], steel),
        piece(CUBE, [0.0, 1.3, 0.0], [0.22, 2.6, 0.22], steel),
    ];
    let stand = hang(&mut graph, None, translation(stand.coords), mast);
    let lean = translation(Vector3::y() * 2.6) * rotation(Vector3::x(), 0.2);
    let wheel = hang(
        &mut graph,
        Some(stand),
        lean * turn(wheel_angle - 0.9),
        spokes(2.2, 0.15, ink::WHITE),
    );
    for (k, color) in [ink::ORANGE, ink::BLUE, ink::GREEN].into_iter().enumerate() {
        let out = |k: usize, x: f32, y: f32| {
            turn(k as f32 * TAU / 3.0) * translation(Vector3::new(x, y, 0.0))
        };
        let arm = hang(
            &mut graph,
            Some(wheel),
            out(k, 2.2, -0.15) * turn(-arm_angle),
            spokes(0.9, 0.1, color),
        );
        for k in 0..3 {
            let car = vec![
                piece(CUBE, [0.0, -0.25, 0.0], [0.04, 0.5, 0.04], steel),
                piece(BALL, [0.0, -0.65, 0.0], [0.45, 0.4, 0.75], color),
            ];
            hang(&mut graph, Some(arm), out(k, 0.9, 0.0) * rotation(Vector3::z(), 0.3), car);
        }
    }
    graph.update();
    graph
}

/// 16 by 16 plots, each with a house and its roof or a trunk and its crown.
fn town(grouping: Grouping) -> Graph<Vec<Piece>> {
    let (mut graph, mut groups) = (Graph::default(), vec![None]);
    if grouping != Grouping::Flat {
        for count in [1, 4, 16, 64] {
            groups =
                (0..count).map(|k| Some(graph.add(groups[k / 4], Matrix4::identity()))).collect();
        }
    }
    for k in 0..256 {
        // Alternate bits of k give x and z, so each run of 4, 16 or 64 plots is a square.
        let along = |k: usize| (0..4).map(|bit| (k >> (2 * bit) & 1) << bit).sum::<usize>() as f32;
        let place =
            translation(Vector3::new(2.0 * along(k) - 15.0, 0.0, 2.0 * along(k >> 1) - 15.0));
        let luck = (k as u32 + 7).wrapping_pow(3).wrapping_mul(2_654_435_761) >> 16;
        let high = 0.6 + (luck / 8 % 5) as f32 * 0.2;
        let [low, top] = if luck % 5 < 3 {
            [
                piece(CUBE, [0.0, high / 2.0, 0.0], [0.95, high, 0.95], Rgb::new(0.85, 0.75, 0.55)),
                piece(
                    ROOF,
                    [0.0, high + 0.3, 0.0],
                    [1.2, 0.6, 1.2],
                    [ink::ORANGE, ink::BLUE, ink::ORANGE][luck as usize % 5],
                ),
            ]
        } else {
            [
                piece(CUBE, [0.0, 0.3, 0.0], [0.2, 0.6, 0.2], Rgb::new(0.25, 0.12, 0.05)),
                piece(BUSH, [0.0, 0.3 + high * 0.7, 0.0], [1.2, 1.4 * high, 1.2], ink::GREEN),
            ]
        };
        let group =
            groups[if grouping == Grouping::ByPlace { k / 4 } else { k * 37 % 255 % groups.len() }];
        let plot = hang(&mut graph, group, place, vec![low]);
        if grouping == Grouping::Flat {
            hang(&mut graph, None, place, vec![top]);
        } else {
            hang(&mut graph, Some(plot), Matrix4::identity(), vec![top]);
        }
    }
    graph.update();
    graph
}

const ROOMS: usize = 8;

/// Each room is a scene file that names the one plinth, and a vase of its own.
fn museum_files() -> Result<Bundle> {
    let lathe = |rings: usize, radius: &dyn Fn(f32) -> f32| -> Result<Vec<u8>> {
        let mut text = String::new();
        for (ring, k) in (0..=rings).flat_map(|ring| (0..24).map(move |k| (ring, k))) {
            let (y, (sin, cos)) = (ring as f32 / rings as f32, (k as f32 * TAU / 24.0).sin_cos());
            writeln!(text, "v {:.4} {y:.4} {:.4}", radius(y) * sin, radius(y) * cos)?;
            if ring > 0 {
                let [a, b] = [k, (k + 1) % 24].map(|k| 24 * (ring - 1) + k + 1);
                writeln!(text, "f {a} {b} {} {}", b + 24, a + 24)?;
            }
        }
        Ok(text.into())
    };
    let mut bundle = Bundle::default();
    bundle.insert(
        "plinth.obj",
        lathe(8, &|y| if y == 1.0 { 0.0 } else { 0.28 + 0.5 * (y - 0.45).powi(2) })?,
    );
    for k in 0..ROOMS {
        let (waves, Rgb { r, g, b }) = (4.5 + (k * 3 % 8) as f32 * 1.1, body_color(k));
        let radius = |y: f32| 0.23 - 0.06 * y + 0.11 * (waves * y - 0.6).sin();
        bundle.insert(format!("vase{k}.obj"), lathe(20 + k * 5 % 8 * 3, &radius)?);
        let room = format!(
            "[[object]]\nmodel = 'plinth.obj'\nscale = [1, 0.4, 1]\ndiffuse = [0.6, 0.58, 0.52]\n\
             [[object]]\nmodel = 'vase{k}.obj'\ntranslate = [0, 0.35, 0]\ntwo_sided = true\n\
             diffuse = [{r}, {g}, {b}]\nspecular = [0.5, 0.5, 0.5]\nshininess = 50"
        );
        bundle.insert(format!("room{k}.toml"), room.into_bytes());
    }
    Ok(bundle)
}

/// A visitor who holds the room that she is in, and those next to it.
#[derive(Default)]
struct Museum {
    resources: Resources,
    held: [Option<Arc<Scene>>; ROOMS],
    /// Tells whether a room is really in memory, without holding it.
    watched: [Weak<Scene>; ROOMS],
    vase_bytes: [usize; ROOMS],
    /// Where she is, in rooms.
    place: f32,
    room: Option<usize>,
    loads: u32,
    second_copies: u32,
}

impl Museum {
    fn visit(&mut self, time: f32) -> Result {
        self.place = 3.5 + 2.2 * (0.31 * time).sin() + 1.25 * (1.3 * time).sin();
        let room = self.place.round() as usize;
        if self.room.replace(room) == Some(room) {
            return Ok(());
        }
        for k in 0..ROOMS {
            let wanted =
                (k.abs_diff(room) <= 1).then(|| self.resources.get(format!("room{k}.toml"), ()));
            let wanted = wanted.transpose()?;
            if let Some(scene) =
                wanted.as_ref().filter(|scene| Arc::as_ptr(scene) != self.watched[k].as_ptr())
            {
                self.loads += 1;
                self.second_copies += u32::from(self.watched[k].strong_count() > 0);
                self.watched[k] = Arc::downgrade(scene);
                self.vase_bytes[k] = find(&self.resources.table(), &format!("vase{k}.obj"))
                    .map_or(0, |row| row.bytes);
            }
            self.held[k] = wanted;
        }
        Ok(())
    }
}

/// One way of sending the museum: its files, and which rooms then open, or why it is refused.
struct Shipment {
    files: Bundle,
    rooms: std::result::Result<[bool; ROOMS], String>,
}

/// Sends the museum as a folder and as a bundle, of which only a percentage arrives.
fn ship(copied: usize) -> Result<[Shipment; 2]> {
    let manager = |files: Bundle| Resources::new(Source::Bundle(files.into()));
    let room = |k: usize| format!("room{k}.toml");
    let try_rooms = |files| {
        let resources = manager(files);
        std::array::from_fn(|k| resources.get::<Scene>(room(k), ()).is_ok())
    };
    // A browser has no folders, so files in memory stand for one. No room names the draft.
    let mut folder = museum_files()?;
    folder.insert("draft.obj", folder.get("vase0.obj").unwrap_or_default().to_vec());
    let (mut sent, total) = (0, folder.files().map(|(_, bytes)| bytes.len()).sum::<usize>());
    let arrived = Bundle::from_iter(folder.files().take_while(|(_, bytes)| {
        sent += bytes.len();
        sent <= total * copied / 100
    }));

    let (studio, mut linked) = (manager(folder.clone()), Bundle::default());
    for k in 0..ROOMS {
        studio
            .link::<Scene>(room(k), ())?
            .files()
            .for_each(|(name, bytes)| linked.insert(name, bytes));
    }
    let packed = linked.pack();
    let unpacked = Bundle::unpack("museum.bundle", &packed[..packed.len() * copied / 100]);
    Ok([
        Shipment { files: folder, rooms: Ok(try_rooms(arrived)) },
        Shipment { files: linked, rooms: unpacked.map(try_rooms).map_err(|why| why.to_string()) },
    ])
}

fn find<'a>(table: &'a [Listing], name: &str) -> Option<&'a Listing> {
    table.iter().find(|row| row.path.as_os_str() == name)
}

fn kilobytes(bytes: usize) -> f32 {
    bytes as f32 / 1000.0
}

fn rectangle(left: f32, right: f32, y: f32, half: f32) -> [[f32; 2]; 4] {
    [[left, y - half], [right, y - half], [right, y + half], [left, y + half]]
}

struct Engine {
    show: Show,
    version: Version,
    table: bool,
    node: u32,
    stand: Point3<f32>,
    wheel: f32,
    arms: f32,
    grouping: Grouping,
    watcher: Point3<f32>,
    heading: f32,
    fov: f32,
    far: f32,
    budget: f32,
    copied: u32,
    shipments: Option<(u32, [Shipment; 2])>,
    game: Game,
    meshes: [Mesh; 4],
    towns: [Graph<Vec<Piece>>; 3],
    files: Source,
    museum: Museum,
    /// Steps that the museum has yet to take. It takes them when it is drawn, where it can report a fault.
    due: Vec<f32>,
    time: f32,
}

impl Engine {
    fn new() -> Result<Self> {
        let eaves = [
            [-0.5, -0.5, 0.5],
            [0.5, -0.5, 0.5],
            [0.5, -0.5, -0.5],
            [-0.5, -0.5, -0.5],
            [0.0, 0.5, 0.0],
        ];
        let roof =
            Mesh::new(eaves, [[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4], [0, 2, 1], [0, 3, 2]])?;
        let halved = |mesh: Mesh| {
            Mesh::new(mesh.positions().iter().map(|p| p * 0.5), mesh.triangles().to_vec())
        };
        let ball =
            halved(shapes::sphere(24))?.with_normals(shapes::sphere(24).normals().to_vec())?;
        Ok(Self {
            show: Show::Game,
            version: Version::default(),
            table: true,
            node: 2,
            stand: Point3::new(0.8, 0.0, 0.0),
            wheel: 0.4,
            arms: 1.3,
            grouping: Grouping::ByPlace,
            watcher: Point3::new(-7.0, 3.4, 10.0),
            heading: 20.0,
            fov: 26.0,
            far: 20.0,
            budget: 215.0,
            copied: 65,
            shipments: None,
            game: Game::new()?,
            meshes: [shapes::cube(), ball, roof, halved(shapes::icosphere(0))?],
            towns: [Grouping::ByPlace, Grouping::Scattered, Grouping::Flat].map(town),
            files: Source::Bundle(museum_files()?.into()),
            museum: Museum::default(),
            due: Vec::new(),
            time: 0.0,
        })
    }

    fn draw_game(&mut self, stage: &mut Stage) -> Result {
        self.game.draw(stage)?;
        if !self.table {
            return Ok(());
        }
        let table = self.game.resources().table();
        let size = |bytes| format!("{:.0}", kilobytes(bytes).ceil());
        let mut lines = vec![(ink::YELLOW, ["resource".into(), "held".into(), "kB".into()])];
        for row in &table {
            let color = match row.holders {
                _ if row.fault.is_some() => ink::RED,
                0 => ink::BLUE,
                1 => ink::WHITE,
                _ => ink::ORANGE,
            };
            lines.push((
                color,
                [row.path.display().to_string(), row.holders.to_string(), size(row.bytes)],
            ));
        }
        let total = size(table.iter().map(|row| row.bytes).sum());
        lines.push((ink::YELLOW, ["in all".into(), String::new(), total]));

        // It is small and sheer, so that the game can be played under it.
        let (all, count) = (stage.size().rect(), lines.len() as f32);
        let sheet = stage.picture_sheet(all);
        let step =
            (all.height().min(all.width()) as f32 / 46.0).max(13.0 / sheet.points_per_unit());
        let (right, half) = (all.right as f32 - 8.0, step * (count + 0.8) / 2.0);
        if 25.0 * step < right {
            let plate = Rgba { rgb: Rgb::gray(0.003), alpha: 0.93 };
            sheet.polygon(rectangle(right - 11.8 * step, right, 8.0 + half, half), plate);
            for (k, (color, words)) in lines.into_iter().enumerate() {
                for (word, x) in words.into_iter().zip([8.3, 3.6, 1.3]) {
                    let place = [right - x * step, 8.0 + (k as f32 + 0.9) * step];
                    sheet.text(place, word, color, 0.9 * step * sheet.points_per_unit());
                }
            }
        }
        Ok(())
    }

    fn draw_ride(&self, stage: &mut Stage) -> Result {
        let graph = ride(self.stand, self.wheel * stage.time, self.arms * stage.time);
        let ids: Vec<NodeId> = graph.nodes().map(|(id, _)| id).collect();
        let parent = |k: usize| ids.iter().position(|&id| Some(id) == graph[ids[k]].parent());
        let (left, right) = stage.size().rect().split_columns(0.68);

        let (mut frame, mut worlds, (lights, key)) = (stage.frame(), Vec::new(), stage_lights());
        (frame.lights, frame.shadow_lights) = (lights.into(), vec![key]);
        frame.samples = Samples::Four;
        let floor =
            translation(Vector3::new(0.8, -0.1, 0.0)) * scaling(Vector3::new(8.0, 0.2, 8.0));
        frame
            .draw(&self.meshes[CUBE], Material::matte(Rgb::new(0.05, 0.06, 0.09)))
            .at(floor)
            .without_shadow();
        for (k, (_, node)) in graph.nodes().enumerate() {
            let above = parent(k).map_or(Matrix4::identity(), |parent| worlds[parent]);
            worlds.push(WORLD_TRANSFORM.pick(self.version)(&above, &node.local));
            for &(shape, place, color) in node.content.iter().flat_map(|(pieces, _)| pieces) {
                frame.draw(&self.meshes[shape], Material::matte(color)).at(worlds[k] * place);
            }
        }
        stage.render_in(left, &frame)?;

        let chosen = self.node as usize;
        let line: Vec<usize> = std::iter::successors(Some(chosen), |&k| parent(k)).collect();
        let sketch = stage.overlay(left, stage.camera);
        if let Some(bounds) = graph[ids[chosen]].bounds() {
            let solid = Frustum { corners: bounds.corners() };
            solid.edges().for_each(|[a, b]| sketch.line(a, b, ink::YELLOW, 1.5));
        }
        sketch.dot(worlds[chosen].transform_point(&Point3::origin()), ink::YELLOW, 5.0);

        let depth = |k: usize| std::iter::successors(parent(k), |&k| parent(k)).count();
        let name = |k: usize| ["stand", "wheel", "arm", "car"][depth(k)];
        let product: Vec<_> = line.iter().rev().map(|&k| format!("L({})", name(k))).collect();
        stage.title(left, format!("W = {}", product.join(" ")));
        let sheet = stage.sheet(right, [1.9, -6.5], [2.5, 7.4]);
        let at = |k: usize| [depth(k) as f32, -(k as f32)];
        for (k, parent) in (0..ids.len()).rev().filter_map(|k| Some((k, parent(k)?))) {
            sheet.path([at(parent), [at(parent)[0], at(k)[1]], at(k)], ink::GRAY, 1.5);
        }
        for pair in line.windows(2) {
            sheet.path(
                [at(pair[1]), [at(pair[1])[0], at(pair[0])[1]], at(pair[0])],
                ink::YELLOW,
                3.0,
            );
        }
        for (k, (_, node)) in graph.nodes().enumerate() {
            let last = node.content.as_ref().and_then(|(pieces, _)| pieces.last());
            let is_boxed = std::iter::successors(Some(k), |&k| parent(k)).any(|k| k == chosen);
            sheet.dot(at(k), last.map_or(ink::GRAY, |piece| piece.2), 8.0);
            sheet.label(
                [at(k)[0] + 0.15, at(k)[1]],
                [1.0, 0.0],
                name(k),
                if is_boxed { ink::YELLOW } else { ink::WHITE },
            );
        }
        Ok(())
    }

    /// The town, with each node in its own colours, in grey, or left out.
    fn town_frame(&self, stage: &Stage, camera: Camera, seen: &[NodeId], rest: bool) -> Frame<'_> {
        let (graph, mut frame) = (&self.towns[self.grouping as usize], stage.frame());
        let (lights, key) = stage_lights();
        (frame.camera, frame.lights) = (camera, lights.into_iter().chain([key]).collect());
        let ground = translation(Vector3::y() * -0.2) * scaling(Vector3::new(33.0, 0.4, 33.0));
        frame.draw(&self.meshes[CUBE], Material::matte(Rgb::new(0.03, 0.04, 0.05))).at(ground);
        // Both lists are in the graph's order.
        let mut seen = seen.iter().peekable();
        for (id, node) in graph.nodes() {
            let is_seen = seen.next_if_eq(&&id).is_some();
            let pieces =
                node.content.iter().filter(|_| is_seen || rest).flat_map(|(pieces, _)| pieces);
            for &(shape, place, color) in pieces {
                let paint =
                    Material::matte(if is_seen { color } else { Rgb::new(0.075, 0.08, 0.1) });
                frame
                    .draw(&self.meshes[shape], Material { shading: Shading::Flat, ..paint })
                    .at(node.world() * place);
            }
        }
        frame
    }

    fn draw_town(&self, stage: &mut Stage) -> Result {
        let (graph, all) = (&self.towns[self.grouping as usize], stage.size().rect());
        let (sin, cos) =
            (self.heading.to_radians() + 0.8 * (TAU * stage.time / 12.0).sin()).sin_cos();
        let camera = Camera {
            lens: Lens::Perspective { fov: self.fov.to_radians() },
            near: 0.5,
            far: self.far,
            ..Camera::looking_at(self.watcher, self.watcher + Vector3::new(sin, -0.14, -cos))
        };
        let unit = (all.width() / 56).max(1);
        let size = Size::clamped(16 * unit as u32, 9 * unit as u32);
        let world_to_clip = camera.world_to_clip(size.aspect())?;

        let planes = FRUSTUM_PLANES.pick(self.version)(&world_to_clip);
        let (outside, ruled_out) = (BOX_OUTSIDE.pick(self.version), RefCell::new(Vec::new()));
        let culled = graph.cull_by(|bounds| {
            let is_hidden = planes.iter().any(|&plane| outside(plane, bounds));
            ruled_out.borrow_mut().extend(is_hidden.then_some(*bounds));
            is_hidden
        });
        stage.render(&self.town_frame(stage, stage.camera, &culled.visible, true))?;

        // The proof: the watcher's picture with everything drawn, and with only what was kept.
        let every: Vec<NodeId> =
            graph.nodes().filter(|(_, node)| node.content.is_some()).map(|(id, _)| id).collect();
        let [mut whole, mut kept] = [Image::new(size), Image::new(size)];
        for (nodes, image) in [(&every, &mut whole), (&culled.visible, &mut kept)] {
            let mut frame = self.town_frame(stage, camera, nodes, false);
            frame.background = Some(Rgb::new(0.12, 0.22, 0.4));
            stage.renderer.render(&frame, image)?;
        }
        let pairs = kept.pixels_mut().iter_mut().zip(whole.pixels());
        let wrong = pairs.filter(|(a, b)| **a != **b).map(|(a, _)| *a = ink::RED.to_srgb()).count();

        let sketch = stage.overlay(all, stage.camera);
        for bounds in ruled_out.into_inner() {
            let [a, b, _, _, c, d, ..] = bounds.corners();
            let is_large = bounds.radius() > 4.0;
            sketch.outline(
                [a, b, d, c],
                ink::PINK * if is_large { 1.0 } else { 0.5 },
                if is_large { 2.0 } else { 1.0 },
            );
        }
        if let Some(frustum) = Frustum::new(&world_to_clip) {
            // What is under the ground is dashed.
            for [a, b] in frustum.edges() {
                let [high, low] = if a.y > b.y { [a, b] } else { [b, a] };
                let cut =
                    high + (low - high) * (high.y / (high.y - low.y).max(1e-6)).clamp(0.0, 1.0);
                sketch.line(high, cut, ink::YELLOW, 2.0);
                sketch.dashed(cut, low, ink::YELLOW * 0.4, 1.0);
            }
        }
        sketch.readout(
            [-1.0, 1.0],
            [
                (ink::PINK, format!("boxes tested {:5}", culled.tests)),
                (ink::YELLOW, format!("drawn   {:3} of {}", culled.visible.len(), every.len())),
                (if wrong > 0 { ink::RED } else { ink::WHITE }, format!("pixels wrong {wrong:5}")),
            ],
        );
        let inset = size.rect().shifted(all.right - 16 * unit - 8, 8);
        stage.image(inset, &kept);
        stage.picture_sheet(inset).outline(
            rectangle(0.0, 16.0 * unit as f32, 4.5 * unit as f32, 4.5 * unit as f32),
            ink::YELLOW,
            3.0,
        );
        stage.record(
            "Work in a frame",
            &[("boxes tested", culled.tests as f64), ("drawn", culled.visible.len() as f64)],
        );
        stage.ink_curve("boxes tested", ink::PINK);
        stage.ink_curve("drawn", ink::YELLOW);
        Ok(())
    }

    fn draw_shipping(&mut self, stage: &mut Stage) -> Result {
        self.shipments.take_if(|(copied, _)| *copied != self.copied);
        let (_, shipments) = match &mut self.shipments {
            Some(kept) => kept,
            none => none.insert((self.copied, ship(self.copied as usize)?)),
        };
        let sheet = stage.sheet(stage.size().rect(), [4.0, 0.0], [4.3, 2.4]);
        let size = (0.16 * sheet.points_per_unit()).min(18.0);
        let cell = |left: f32, right: f32, y: f32, color: Rgb, words: &str| {
            sheet.polygon(rectangle(left, right, y, 0.24), color * 0.22);
            sheet.outline(rectangle(left, right, y, 0.24), color, 1.5);
            sheet.text([(left + right) / 2.0, y], words, ink::WHITE, size);
        };
        let ways = [("A folder", 1.25), ("A linked bundle", -1.05)];
        for (Shipment { files, rooms }, (way, y)) in shipments.iter().zip(ways) {
            let total: usize = files.files().map(|(_, bytes)| bytes.len()).sum();
            let title =
                format!("{way} of {} files, {:.0} kB", files.files().count(), kilobytes(total));
            sheet.text([4.0, y + 0.7], title, ink::WHITE, 1.2 * size);
            let (cut, mut left) = (0.08 * self.copied as f32, 0.0);
            for (name, bytes) in files.files() {
                let right = left + 8.0 * bytes.len() as f32 / total as f32;
                let color =
                    if rooms.is_ok() && right < cut + 1e-3 { ink::BLUE } else { ink::GRAY * 0.5 };
                cell(
                    left,
                    right,
                    y,
                    color,
                    name.strip_suffix(".obj").filter(|_| right - left > 0.5).unwrap_or(""),
                );
                left = right;
            }
            sheet.arrow([0.0, y + 0.38], [cut, y + 0.38], ink::YELLOW, 2.0);
            sheet.text([0.35, y + 0.55], "copied", ink::YELLOW, size);
            match rooms {
                Ok(rooms) => {
                    for (k, &opens) in rooms.iter().enumerate() {
                        let (color, fate) =
                            if opens { (ink::GREEN, "opens") } else { (ink::RED, "fails") };
                        cell(
                            k as f32 + 0.02,
                            k as f32 + 0.98,
                            y - 0.7,
                            color,
                            &format!("room {k}\n{fate}"),
                        );
                    }
                }
                Err(why) => cell(0.0, 8.0, y - 0.7, ink::ORANGE, why),
            }
        }
        Ok(())
    }

    fn draw_museum(&mut self, stage: &mut Stage) -> Result {
        let (museum, evict) = (&mut self.museum, NEXT_TO_EVICT.pick(self.version));
        let budget = (1000.0 * self.budget) as usize;
        for time in std::mem::take(&mut self.due).into_iter().chain([self.time]) {
            museum.visit(time)?;
            museum.resources.collect_by(|table| evict(table, budget));
        }
        let table = museum.resources.table();
        let rooms = museum.watched.each_ref().map(Weak::upgrade);

        // One camera serves the vases and the diagram under them, where a room is one unit wide.
        let all = stage.size().rect();
        let height = (9.8 / stage.size().aspect()).max(5.4);
        let flat = Camera {
            lens: Lens::Orthographic { height },
            ..Camera::looking_at([3.05, -0.6, 10.0], [3.05, -0.6, 0.0])
        };
        let mut frame = stage.frame();
        (frame.camera, frame.samples) = (flat, Samples::Four);
        for (k, room) in rooms.iter().enumerate() {
            for object in room.iter().flat_map(|room| &room.objects) {
                let idle =
                    Material { two_sided: true, ..Material::matte(Rgb::new(0.04, 0.07, 0.13)) };
                let place = translation(Vector3::x() * k as f32)
                    * rotation(Vector3::x(), 0.2)
                    * object.transform;
                frame
                    .draw(
                        &object.mesh,
                        if museum.held[k].is_some() { object.material } else { idle },
                    )
                    .at(place);
            }
        }
        stage.render(&frame)?;

        let sheet = stage.overlay(all, flat);
        let text = (0.16 * sheet.points_per_unit()).min(18.0);
        // A resource is held, unheld, gone, or in memory though the table has lost it.
        let cell = |name: &str, is_in_use: bool, [left, right]: [f32; 2], y: f32| {
            let (row, corners) =
                (find(&table, name), rectangle(left - 0.45, right + 0.45, y, 0.21));
            let (color, words) = match row {
                Some(row) if row.holders > 0 => (ink::ORANGE, format!("held by {}", row.holders)),
                Some(_) => (ink::BLUE, "unheld".into()),
                None if is_in_use => (ink::RED, "lost".into()),
                None => (ink::FAINT, String::new()),
            };
            sheet.polygon(corners, color * 0.22);
            sheet.outline(corners, color, 1.5);
            sheet.text([(left + right) / 2.0, y], words, ink::WHITE, text);
        };
        let mut lost = 0;
        for (k, room) in rooms.iter().enumerate() {
            let (x, vase) = (k as f32, format!("vase{k}.obj"));
            cell(&format!("room{k}.toml"), room.is_some(), [x, x], -0.5);
            cell(&vase, room.is_some(), [x, x], -1.05);
            if room.is_some() && find(&table, &vase).is_none() {
                lost += museum.vase_bytes[k];
            }
        }
        cell("plinth.obj", true, [0.0, 7.0], -1.6);
        for (y, words) in [
            (-0.5, "scenes"),
            (-1.05, "vases"),
            (-1.6, "plinth"),
            (-2.4, "memory"),
            (1.65, "visitor"),
        ] {
            sheet.text([-1.05, y], words, ink::WHITE, text);
        }
        let x = museum.place;
        sheet.polygon([[x, 1.52], [x + 0.14, 1.78], [x - 0.14, 1.78]], ink::YELLOW);

        let sum = |held: bool| {
            table.iter().filter(|row| (row.holders > 0) == held).map(|row| row.bytes).sum()
        };
        let (along, mut used) = (|bytes: usize| -0.45 + 7.9 * kilobytes(bytes) / 400.0, 0);
        sheet.polygon(rectangle(along(0), along(400_000), -2.4, 0.21), ink::FAINT * 0.5);
        for (bytes, color) in [(sum(true), ink::ORANGE), (sum(false), ink::BLUE), (lost, ink::RED)]
        {
            sheet.polygon(rectangle(along(used), along(used + bytes), -2.4, 0.21), color);
            used += bytes;
        }
        sheet.line([along(budget), -2.1], [along(budget), -2.7], ink::WHITE, 2.5);
        let (kb, loads, copies) = (kilobytes(used), museum.loads, museum.second_copies);
        let words = format!(
            "{kb:.0} kB for a budget of {:.0}.   {loads} rooms loaded so far, {copies} of them second copies.",
            self.budget
        );
        sheet.text([3.5, -2.95], words, ink::WHITE, text);
        stage.record("Memory (kB)", &[("in use", kb.into()), ("budget", self.budget.into())]);
        Ok(())
    }
}

impl Demo for Engine {
    fn controls(&mut self) -> Vec<Control<'_>> {
        const GROUPINGS: [Grouping; 3] = [Grouping::ByPlace, Grouping::Scattered, Grouping::Flat];
        let mut controls = vec![
            Control::choice(
                "show",
                &mut self.show,
                &[Show::Game, Show::Ride, Show::Town, Show::Museum, Show::Shipping],
            )
            .key('m'),
            Control::switch("table", &mut self.table).help("List the resources that are in memory"),
            Control::count("node", &mut self.node, 0..=13).help("The node whose branch is boxed"),
            Control::handle("stand", &mut self.stand),
            Control::slider("wheel", &mut self.wheel, 0.0..=2.0)
                .help("How fast it turns, in rad/s"),
            Control::slider("arms", &mut self.arms, 0.0..=5.0).help("How fast they spin on it"),
            Control::choice("grouping", &mut self.grouping, &GROUPINGS)
                .help("How plots are gathered into branches"),
            Control::handle("watcher", &mut self.watcher),
            Control::slider("heading", &mut self.heading, -180.0..=180.0)
                .help("Where the watcher looks, in degrees"),
            Control::slider("fov", &mut self.fov, 5.0..=100.0)
                .help("Its field of view, in degrees"),
            Control::slider("far", &mut self.far, 2.0..=50.0).help("How far it sees"),
            Control::slider("budget", &mut self.budget, 0.0..=400.0)
                .help("Memory for resources, in kB"),
            Control::count("copied", &mut self.copied, 0..=100)
                .help("The percentage of the bytes that arrive"),
        ];
        controls.extend(self.game.controls());
        controls.push(Control::version(
            &mut self.version,
            &[&WORLD_TRANSFORM, &FRUSTUM_PLANES, &BOX_OUTSIDE, &NEXT_TO_EVICT],
        ));
        controls
    }

    fn camera(&self) -> Camera {
        match self.show {
            Show::Game => self.game.camera(),
            Show::Ride => Camera::looking_at([3.8, 5.2, 9.0], [0.8, 1.3, 0.0]),
            Show::Town => Camera::looking_at([1.2, 34.0, 28.0], [1.2, 0.0, 0.8]),
            Show::Museum | Show::Shipping => Camera::default(),
        }
    }

    fn reset(&mut self) {
        self.game.reset();
        self.museum = Museum { resources: Resources::new(self.files.clone()), ..Museum::default() };
        // The visitor has been there for a while.
        (self.due, self.time) = ((0..100).map(|k| 0.2 * k as f32).collect(), 20.0);
    }

    fn step(&mut self, dt: f32) {
        match self.show {
            Show::Game => self.game.step(dt),
            Show::Museum => {
                self.time += dt;
                self.due.push(self.time);
            }
            Show::Ride | Show::Town | Show::Shipping => (),
        }
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        for (_, names) in OWNERS.iter().filter(|(show, _)| *show != self.show) {
            stage.hide_controls(names);
        }
        match self.show {
            Show::Game => self.draw_game(stage),
            Show::Ride => self.draw_ride(stage),
            Show::Town => self.draw_town(stage),
            Show::Museum => self.draw_museum(stage),
            Show::Shipping => self.draw_shipping(stage),
        }
    }
}
