//! Chapter 5: a mesh to click on and edit, beside the tables that hold it.

use rasterbook::app::{self, Chapter, Control, Demo, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::geometry::{Counts, Edge, FaceVertex, HOLE, Ray, VertexVertex, WingedEdge};
use rasterbook::prelude::*;
use rasterbook::render::Rect;

#[path = "../chapters/05-meshes/mod.rs"]
mod chapter;
use chapter::{CORNER_NORMALS, EDGES_AROUND, FLIP_EDGE, UNIQUE_EDGES, WELD};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 5,
    id: "meshes",
    title: "Meshes",
    summary: "Click the mesh to ask three structures what is next to what. E changes what you select, X flips an edge and D splits it.",
    presets: &[
        Preset::new("walk", "Each colour is one more step from the vertex", &[]),
        Preset::new(
            "buffers",
            "What a renderer is given",
            &["shape=patch", "select=face", "show=buffers"],
        ),
        Preset::new(
            "obj",
            "The same buffers as a file",
            &["shape=patch", "select=face", "show=obj"],
        ),
        Preset::new(
            "vertex-vertex",
            "Each vertex lists its neighbours",
            &["shape=patch", "show=vertex-vertex"],
        ),
        Preset::new(
            "face-vertex",
            "Each vertex lists its faces",
            &["shape=patch", "show=face-vertex"],
        ),
        Preset::new(
            "wings",
            "An edge, its faces and its wings",
            &["shape=patch", "select=edge", "show=winged-edge"],
        ),
        Preset::new(
            "flip",
            "A flip rewrites five rows",
            &["shape=patch", "select=edge", "show=winged-edge", "flip=on"],
        ),
        Preset::new("seams", "A globe is cut until you weld it", &["shape=globe", "weld=off"]),
        Preset::new("globe", "The same globe, welded", &["shape=globe"]),
        Preset::new("torus", "A handle takes 2 from Euler's count", &["shape=torus"]),
        Preset::new(
            "fin",
            "Three faces on one edge are not a surface",
            &["shape=fin", "select=edge"],
        ),
        Preset::new("normals", "Flat, creased and smooth", &["show=normals"]),
    ],
    start: || Ok(Box::new(Meshes::default())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Answers,
    Buffers,
    Obj,
    VertexVertex,
    FaceVertex,
    WingedEdge,
    Normals,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Ball,
    Patch,
    Globe,
    Torus,
    Cube,
    Teapot,
    Fin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Select {
    Vertex,
    Edge,
    Face,
}

#[derive(Clone, Copy)]
enum Edit {
    Flip(u32),
    Split(u32),
}

struct Meshes {
    show: Show,
    shape: Shape,
    select: Select,
    detail: u32,
    weld: bool,
    crease: f32,
    /// These two are buttons: each acts once, and turns itself off.
    flip: bool,
    split: bool,
    version: Version,
    /// Whatever is nearest to this point is selected.
    mark: Point3<f32>,
    /// The edits so far, and the shape that they were made on. Each frame makes them afresh.
    edits: Vec<Edit>,
    edited: (Shape, u32, bool),
    refusal: Option<String>,
}

impl Default for Meshes {
    fn default() -> Self {
        Self {
            show: Show::Answers,
            shape: Shape::Ball,
            select: Select::Vertex,
            detail: 2,
            weld: true,
            crease: 50.0,
            flip: false,
            split: false,
            version: Version::default(),
            mark: Point3::new(-0.1, 0.36, 1.5),
            edits: Vec::new(),
            edited: (Shape::Ball, 2, true),
            refusal: None,
        }
    }
}

/// One mesh in all its forms.
struct Model {
    mesh: Mesh,
    wires: Vec<[u32; 2]>,
    vertex_vertex: VertexVertex,
    face_vertex: FaceVertex,
    winged: Option<WingedEdge>,
    /// The winged edges, after the last flip as the chosen version makes it.
    table: Vec<Edge>,
    version: Version,
}

type Lines = Vec<(Rgb, String)>;

const DIM: Rgb = Rgb::gray(0.4);
const DARK: Rgb = Rgb::new(0.006, 0.008, 0.014);
const SLATE: Rgb = Rgb::new(0.09, 0.13, 0.22);

fn listed(numbers: &[u32]) -> String {
    let word = |&n: &u32| if n == HOLE { "  -".into() } else { format!("{n:3}") };
    let words: Vec<String> = numbers.iter().take(8).map(word).collect();
    words.join(" ") + if numbers.len() > 8 { " …" } else { "" }
}

/// The stage's camera, widened so that a tall pane shows as much across as a square one would.
fn fitted(camera: Camera, pane: Rect) -> Camera {
    let tall = (pane.height() as f32 / pane.width().max(1) as f32).max(1.0);
    Camera { lens: Lens::Perspective { fov: 2.0 * (0.3 * tall).atan() }, ..camera }
}

/// The mesh with three vertices of its own for each triangle, so that each corner can differ.
fn soup(mesh: &Mesh) -> Result<Mesh> {
    let corners = mesh.triangles().as_flattened().iter().map(|&v| mesh.positions()[v as usize]);
    let triangles = (0..mesh.triangles().len() as u32).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]);
    Ok(Mesh::new(corners, triangles)?)
}

impl Model {
    fn at(&self, vertex: u32) -> Point3<f32> {
        self.mesh.positions().get(vertex as usize).copied().unwrap_or([f32::NAN; 3].into())
    }

    fn middle(&self, vertices: &[u32]) -> Point3<f32> {
        let sum: Vector3<f32> = vertices.iter().map(|&vertex| self.at(vertex).coords).sum();
        (sum / vertices.len() as f32).into()
    }

    /// The vertices of each thing of one kind, in the order of their numbers.
    fn all(&self, kind: Select) -> Vec<Vec<u32>> {
        match kind {
            Select::Vertex => (0..self.mesh.positions().len() as u32).map(|v| vec![v]).collect(),
            Select::Edge if self.table.is_empty() => self.wires.iter().map(Vec::from).collect(),
            Select::Edge => self.table.iter().map(|edge| vec![edge.from, edge.to]).collect(),
            Select::Face => self.mesh.triangles().iter().map(Vec::from).collect(),
        }
    }

    /// The number and the vertices of the thing that is nearest to a point.
    fn nearest(&self, kind: Select, point: Point3<f32>) -> (u32, Vec<u32>) {
        let distance = |(_, vertices): &(u32, Vec<u32>)| (self.middle(vertices) - point).norm();
        (0..).zip(self.all(kind)).min_by_key(|thing| distance(thing).to_bits()).unwrap_or_default()
    }

    /// A vertex's neighbours, by the chosen version's walk where there are wings to walk.
    fn walk(&self, vertex: u32) -> Vec<u32> {
        let Some(winged) = &self.winged else {
            return self.vertex_vertex.neighbours(vertex).into();
        };
        let first = winged.edges_at(vertex).first().copied();
        let ring = first.map(|first| EDGES_AROUND.pick(self.version)(&self.table, vertex, first));
        let edges = ring.into_iter().flatten().filter_map(|edge| self.table.get(edge as usize));
        edges.map(|edge| edge.other_end(vertex)).collect()
    }

    /// How many edges each vertex is from `start`.
    fn steps_from(&self, start: u32) -> Vec<Option<usize>> {
        let mut steps = vec![None; self.mesh.positions().len()];
        let mut queue = std::collections::VecDeque::from([(start, 0)]);
        while let Some((vertex, count)) = queue.pop_front() {
            if let Some(unseen @ None) = steps.get_mut(vertex as usize) {
                *unseen = Some(count);
                queue.extend(self.walk(vertex).into_iter().map(|next| (next, count + 1)));
            }
        }
        steps
    }

    /// Whether the four edges that this one names all point back to it (equation 5.3).
    fn is_sound(&self, number: u32) -> bool {
        let edge = self.table[number as usize];
        [edge.from, edge.to].into_iter().all(|start| {
            let (wing, end) = (edge.leaving(start), edge.other_end(start));
            let [before, after] = [wing.before, wing.after].map(|k| self.table.get(k as usize));
            before.is_some_and(|e| e.leaving(e.other_end(start)).after == number)
                && after.is_some_and(|e| {
                    e.leaving(end).before == number && e.leaving(end).face == wing.face
                })
        })
    }

    /// Euler's count, and what each structure says is next to the selection.
    fn answers(&self, kind: Select, number: u32, vertices: &[u32]) -> Lines {
        let counts = Counts { edges: self.wires.len(), ..Counts::of(&self.mesh) };
        let (Counts { vertices: v, edges: e, faces: f }, euler) =
            (counts, counts.euler_characteristic());
        let holes = self
            .winged
            .as_ref()
            .map_or("not a surface".into(), |winged| format!("holes: {}", winged.holes().len()));
        let (winged, faces) = (self.winged.as_ref(), &self.face_vertex);
        let (question, answers) = match *vertices {
            [a, b] => {
                let sides = self.table.get(number as usize).map(|e| [e.left.face, e.right.face]);
                let sides = sides.map(|both| both.into_iter().filter(|&f| f != HOLE).collect());
                ("Faces on edge", [None, Some(faces.faces_on([a, b])), sides])
            }
            _ if kind == Select::Face => {
                let beside = winged.map(|winged| winged.faces_beside(number));
                ("Faces beside face", [None, Some(faces.faces_beside(number)), beside])
            }
            _ => {
                let listed = self.vertex_vertex.neighbours(number).into();
                let walked = winged.map(|_| self.walk(number));
                ("Neighbours of vertex", [Some(listed), Some(faces.neighbours(number)), walked])
            }
        };
        let mut lines = vec![
            (ink::WHITE, format!("V − E + F = {v} − {e} + {f} = {euler}")),
            (DIM, format!("{holes}\n")),
            (ink::YELLOW, format!("{question} {number}")),
        ];
        let names = ["vertex-vertex", "face-vertex", "winged-edge"];
        for (name, answer) in names.into_iter().zip(&answers) {
            let mut sorted = answer.clone().unwrap_or_default();
            sorted.sort_unstable();
            lines.push((DIM, name.into()));
            lines.push(match answer {
                None => (DIM, "  cannot say".into()),
                Some(found) if Some(sorted) == answers[1] => {
                    (ink::GREEN, format!("  {}", listed(found)))
                }
                Some(found) => (ink::RED, format!("  {}  differs", listed(found))),
            });
        }
        lines
    }

    /// One of the tables: a few rows either side of the selection's, which are picked out.
    fn rows(&self, show: Show, kind: Select, number: u32, vertices: &[u32]) -> Lines {
        let mut lines = Lines::new();
        let mut section = |heading: &str, of: Select, row: &dyn Fn(u32) -> String| {
            let (all, most) = (self.all(of), if of == Select::Edge { 24 } else { 10 });
            let picked = |k: usize| match of {
                _ if of == kind => k == number as usize,
                Select::Vertex => vertices.contains(&(k as u32)),
                _ => vertices.iter().all(|v| all[k].contains(v)),
            };
            let first = (0..all.len()).find(|&k| picked(k)).unwrap_or(0).saturating_sub(most / 2);
            let gap = if lines.is_empty() { "" } else { "\n" };
            lines.push((ink::BLUE, format!("{gap}{heading}")));
            for k in (first.min(all.len().saturating_sub(most))..all.len()).take(most) {
                let broken = of == Select::Edge && !self.is_sound(k as u32);
                let color = if picked(k) { ink::YELLOW } else { ink::WHITE };
                lines.push((if broken { ink::RED } else { color }, row(k as u32)));
            }
        };
        let xyz = |v| self.at(v).iter().map(|c| format!("{:7.2}", c + 0.0)).collect::<String>();
        let corners = |f: u32| self.mesh.triangles()[f as usize];
        let face = |f| format!("f{f:<4} {}", listed(&corners(f)));
        match show {
            Show::Obj => {
                section("# Vertices", Select::Vertex, &|v| format!("v{}", xyz(v)));
                let row = |f| format!("f {}", listed(&corners(f).map(|v| v + 1)));
                section("# Faces, which count from 1", Select::Face, &row);
            }
            Show::VertexVertex => {
                let row = |v| format!("v{v:<4} {}", listed(self.vertex_vertex.neighbours(v)));
                section("Each vertex's neighbours", Select::Vertex, &row);
            }
            Show::FaceVertex => {
                section("Each face's vertices", Select::Face, &face);
                let row = |v| format!("v{v:<4} {}", listed(self.face_vertex.faces_at(v)));
                section("Each vertex's faces", Select::Vertex, &row);
            }
            Show::WingedEdge if self.winged.is_some() => {
                let heading =
                    "                   left        right\n     from  to face bef aft face bef aft";
                section(heading, Select::Edge, &|e| {
                    let Edge { from, to, left, right } = self.table[e as usize];
                    let [left, right] = [left, right].map(|w| listed(&[w.face, w.before, w.after]));
                    format!("e{e:<4} {}  {left}  {right}", listed(&[from, to]))
                });
            }
            _ => {
                section("Vertex buffer", Select::Vertex, &|v| format!("v{v:<4}{}", xyz(v)));
                section("Index buffer", Select::Face, &face);
            }
        }
        lines
    }

    /// How many records face-vertex and winged-edge read to say what is next to the selection: the
    /// way in, and then each face or edge that it leads to.
    fn reads(&self, vertices: &[u32]) -> [usize; 2] {
        let fan = |vertex: u32| 1 + self.face_vertex.faces_at(vertex).len();
        // An edge is looked for from the end that has fewer faces.
        let side = |a, b| fan(a).min(fan(b));
        match *vertices {
            [v] => [fan(v), 1 + self.vertex_vertex.neighbours(v).len()],
            [a, b] => [side(a, b), 1],
            [a, b, c] => [1 + side(a, b) + side(b, c) + side(c, a), 1 + 3],
            _ => [0; 2],
        }
    }

    /// Bars for each structure's memory, and for the records that it reads to answer the question.
    fn draw_costs(&self, sheet: &Sketch, vertices: &[u32]) {
        let (indices, [by_faces, by_wings]) = (self.mesh.triangles(), self.reads(vertices));
        let walked = self.winged.as_ref().map(|winged| (winged.bytes(), by_wings));
        let costs = [
            ("index buffer", ink::GRAY, (size_of_val(indices), indices.len())),
            (
                "vertex-vertex",
                ink::ORANGE,
                (self.vertex_vertex.bytes(), usize::from(vertices.len() == 1)),
            ),
            ("face-vertex", ink::BLUE, (self.face_vertex.bytes(), by_faces)),
            ("winged-edge", ink::PINK, walked.unwrap_or_default()),
        ];
        let size = (0.09 * sheet.points_per_unit()).min(16.0);
        for (column, (left, title)) in
            [(-0.35, "bytes"), (0.35, "records to read")].iter().enumerate()
        {
            let values = costs.map(|(_, _, (bytes, reads))| [bytes, reads][column]);
            let most = values.into_iter().fold(1, usize::max) as f32;
            sheet.text([left + 0.3, 0.45], title, ink::WHITE, size);
            for ((&(name, color, _), value), k) in costs.iter().zip(values).zip(0u8..) {
                let (y, end) = (0.25 - 0.2 * f32::from(k), left + 0.6 * value as f32 / most);
                sheet.polygon(
                    [[*left, y - 0.08], [end, y - 0.08], [end, y + 0.08], [*left, y + 0.08]],
                    color * 0.45,
                );
                sheet.text(
                    [left + 0.3, y],
                    if value > 0 { value.to_string() } else { "-".into() },
                    ink::WHITE,
                    size,
                );
                if column == 0 {
                    sheet.text([-0.7, y], name, DIM, size);
                }
            }
        }
    }
}

impl Meshes {
    /// The chosen shape, before any edit.
    fn shape(&self) -> Result<Mesh> {
        let segments = 8 + 4 * self.detail;
        let tilt = |x, y| rotation(Vector3::x(), x) * rotation(Vector3::y(), y);
        let sized = |factor| scaling(Vector3::repeat(factor));
        let (mesh, place) = match self.shape {
            Shape::Ball => (shapes::icosphere(self.detail), tilt(0.1, 0.1) * sized(1.05)),
            Shape::Globe => (shapes::sphere(segments), tilt(0.75, 0.45) * sized(1.05)),
            Shape::Torus => (shapes::torus(0.45, segments + 8), tilt(0.95, 0.0) * sized(0.75)),
            Shape::Cube => (shapes::cube(), tilt(0.5, 0.6) * sized(1.3)),
            Shape::Teapot => (
                app::assets::subject(segments),
                tilt(0.35, 0.0) * sized(0.68) * translation(-Vector3::y()),
            ),
            Shape::Patch => {
                let rim = [[0.0, 1.0], [-1.0, 0.5], [-0.7, -1.0], [0.7, -1.0], [1.0, 0.5]];
                let points = [[0.0; 2]].into_iter().chain(rim).map(|[x, y]| [x, y, 0.0]);
                (Mesh::new(points, (1..=5).map(|k| [0, k, k % 5 + 1]))?, sized(1.0))
            }
            Shape::Fin => {
                let points = [
                    [0.0, -0.8, 0.5],
                    [0.0, 1.0, 0.5],
                    [-1.1, 0.2, 0.0],
                    [1.25, 1.3, -0.6],
                    [0.9, -0.7, 0.6],
                ];
                (Mesh::new(points, [[0, 1, 2], [1, 0, 3], [1, 0, 4]])?, sized(1.0))
            }
        };
        let mesh = if self.weld { WELD.pick(self.version)(&mesh).mesh } else { mesh };
        let placed = mesh.positions().iter().map(|p| place.transform_point(p));
        Ok(Mesh::new(placed, mesh.triangles().iter().copied())?)
    }

    fn model(&self, stage: &mut Stage) -> Result<Model> {
        let mut mesh = self.shape()?;
        let mut winged = WingedEdge::new(&mesh)
            .map_err(|why| stage.notice(format!("No winged edges: {why}")))
            .ok();
        let mut table = Vec::new();
        if let Some(winged) = &mut winged {
            table = winged.edges().into();
            for &edit in &self.edits {
                // An edit that suited another version's mesh may be refused on this one.
                table = winged.edges().into();
                match edit {
                    Edit::Flip(edge) if winged.flip(edge).is_ok() => {
                        let flipped = FLIP_EDGE.pick(self.version)(&mut table, edge);
                        flipped
                            .unwrap_or_else(|why| stage.notice(format!("Wrongly refused: {why}")));
                    }
                    Edit::Split(edge) if winged.split(edge).is_ok() => {
                        table = winged.edges().into()
                    }
                    _ => {}
                }
            }
            mesh = winged.to_mesh();
        }
        Ok(Model {
            wires: UNIQUE_EDGES.pick(self.version)(mesh.triangles()),
            vertex_vertex: VertexVertex::new(&mesh),
            face_vertex: FaceVertex::new(&mesh),
            mesh,
            winged,
            table,
            version: self.version,
        })
    }

    /// Flips or splits the edge that is nearest to the mark, or notes why not.
    fn edit(&mut self, model: Model, flip: bool) {
        let (edge, _) = model.nearest(Select::Edge, self.mark);
        let Some(mut winged) = model.winged else { return };
        let done = if flip { winged.flip(edge) } else { winged.split(edge).map(drop) };
        self.refusal = done.err().map(|why| format!("Refused: {why}"));
        if done.is_ok() {
            self.edits.push(if flip { Edit::Flip(edge) } else { Edit::Split(edge) });
            let Edge { from, to, .. } = winged.edges()[edge as usize];
            let [from, to] = [from, to].map(|v| winged.positions()[v as usize].coords);
            self.mark = lerp(from, to, 0.51).into();
        }
    }

    /// The faces, coloured by how they stand to the selection, and the wireframe.
    fn draw_mesh(
        &self,
        stage: &mut Stage,
        pane: Rect,
        model: &Model,
        number: u32,
        vertices: &[u32],
    ) -> Result {
        let rings = [ink::YELLOW, ink::ORANGE, ink::PINK * 0.8, ink::BLUE * 0.7, ink::GREEN * 0.7];
        let steps = (self.select == Select::Vertex).then(|| model.steps_from(number));
        let colors = model.mesh.triangles().iter().flat_map(|corners| {
            let shared = corners.iter().filter(|v| vertices.contains(v)).count();
            let color = match (&steps, shared) {
                // A face is reached once two of its corners are, and takes the nearest one's ring.
                (Some(steps), _) => {
                    let mut reached: Vec<_> =
                        corners.iter().filter_map(|&v| steps[v as usize]).collect();
                    reached.sort_unstable();
                    if reached.len() < 2 { SLATE } else { rings[reached[0] % rings.len()] }
                }
                (None, 3) => ink::ORANGE * 0.7,
                (None, 2) => ink::BLUE * 0.45,
                _ => SLATE,
            };
            [color; 3]
        });
        let faces = soup(&model.mesh)?.with_colors(colors)?;
        let segment = |[a, b]: [u32; 2], color: Rgb| Segment {
            from: model.at(a),
            to: model.at(b),
            color: color.opaque(),
        };
        let (wire, width) = if model.wires.len() < 60 { (ink::WHITE, 3.0) } else { (DARK, 2.0) };
        let mut frame = stage.frame();
        frame.camera = fitted(stage.camera, pane);
        frame.lights.push(Light::Ambient(Rgb::gray(0.15)));
        frame.draw(&faces, Material { two_sided: true, ..Material::matte(Rgb::WHITE) });
        // A seam is a boundary in a shape that ought to have none.
        let seams =
            model.table.iter().filter(|edge| edge.is_boundary() && self.shape != Shape::Patch);
        frame.lines(seams.map(|edge| segment([edge.from, edge.to], Rgb::WHITE)), 5.0);
        frame.lines(model.wires.iter().map(|&ends| segment(ends, wire)), width);
        stage.render_in(pane, &frame)
    }

    /// Arrows and numbers on the selection, and on everything if the mesh is small and flat.
    fn annotate(&self, sketch: &Sketch, model: &Model, number: u32, vertices: &[u32]) {
        let arrow = |a: u32, b: u32, color, width| {
            let along = |t| Point3::from(lerp(model.at(a).coords, model.at(b).coords, t));
            sketch.arrow(along(0.0), along(0.86), color, width);
        };
        let badge = |place: Point3<f32>, text: String, color: Rgb| {
            sketch.dot(place, DARK, 14.0);
            sketch.text(place, &text, color, if text.len() > 2 { 13.0 } else { 16.0 });
        };
        let small = matches!(self.shape, Shape::Patch | Shape::Fin) && model.wires.len() < 30;
        let (mut named, mut edges) = (vertices.to_vec(), Vec::new());
        match *vertices {
            [vertex] => {
                named.extend(model.walk(vertex));
                named[1..].iter().for_each(|&next| {
                    sketch.line(model.at(vertex), model.at(next), ink::WHITE, 3.0)
                });
            }
            [a, b] => {
                let sides = model.table.get(number as usize).map(|e| [e.left, e.right]);
                for wing in sides.into_iter().flatten().flat_map(|w| [w.before, w.after]) {
                    let Some(edge) = model.table.get(wing as usize) else { continue };
                    arrow(
                        edge.from,
                        edge.to,
                        if model.is_sound(wing) { ink::GREEN } else { ink::RED },
                        5.0,
                    );
                    edges.push(wing);
                }
                arrow(a, b, ink::YELLOW, 6.0);
            }
            _ => (0..vertices.len())
                .for_each(|k| arrow(vertices[k], vertices[(k + 1) % 3], ink::YELLOW, 5.0)),
        }
        if small {
            for (edge, k) in model.table.iter().zip(0..).filter(|_| self.select == Select::Edge) {
                if k != number && !edges.contains(&k) {
                    arrow(edge.from, edge.to, ink::WHITE, 2.5);
                }
                badge(model.middle(&[edge.from, edge.to]), format!("e{k}"), ink::WHITE);
            }
            // The rings round a vertex are bright.
            let color = if self.select == Select::Vertex { DARK } else { ink::WHITE };
            for (corners, k) in model.mesh.triangles().iter().zip(0..) {
                sketch.text(model.middle(corners), format!("f{k}"), color, 19.0);
            }
            named = (0..model.mesh.positions().len() as u32).collect();
        }
        // Where triangles are tiny, numbers would hide them.
        for vertex in named.into_iter().filter(|_| model.wires.len() < 700) {
            let color = if vertices.contains(&vertex) { ink::YELLOW } else { ink::WHITE };
            badge(model.at(vertex), vertex.to_string(), color);
            sketch.ring(model.at(vertex), color, 14.0, 1.5);
        }
    }

    fn draw_normals(&self, stage: &mut Stage) -> Result {
        let teapot = rotation(Vector3::x(), 0.3)
            * scaling(Vector3::repeat(0.68))
            * translation(-Vector3::y());
        let cube = rotation(Vector3::x(), 0.45) * rotation(Vector3::y(), 0.55);
        let shapes = [
            (app::assets::subject(8 + 4 * self.detail), teapot, ink::ORANGE),
            (shapes::cube(), cube, ink::BLUE),
        ];
        for (pane, k) in stage.size().rect().grid(3, 2).zip(0..) {
            let ((mesh, place, color), crease) = (&shapes[k / 3], [1.0, self.crease, 180.0][k % 3]);
            let normals = CORNER_NORMALS.pick(self.version)(
                mesh.positions(),
                mesh.triangles(),
                crease.to_radians(),
            );
            let made = soup(mesh)?.with_normals(normals.into_flattened())?;
            let mut frame = stage.frame();
            frame.camera = fitted(stage.camera, pane);
            frame.draw(&made, Material::glossy(*color, 30.0)).at(*place);
            if k < 3 {
                stage.title(pane, format!("Crease angle {crease:.0}°"));
            } else {
                let hair = |from: Point3<f32>, way: Vector3<f32>, color: Rgb| Segment {
                    from,
                    to: from + way,
                    color: color.opaque(),
                };
                let corners = || made.positions().iter().zip(made.normals());
                frame.lines(corners().map(|(&p, n)| hair(p, n * 0.3, ink::YELLOW)), 3.0).at(*place);
                if k == 5 {
                    let off =
                        corners().map(|(p, n)| p.coords.angle(n).to_degrees()).fold(0.0, f32::max);
                    stage.title(pane, format!("Up to {off:.1}° off the diagonals"));
                }
            }
            stage.render_in(pane, &frame)?;
        }
        Ok(())
    }
}

impl Demo for Meshes {
    fn controls(&mut self) -> Vec<Control<'_>> {
        use {Shape::*, Show::*};
        let shows = &[Answers, Buffers, Obj, VertexVertex, FaceVertex, WingedEdge, Normals];
        vec![
            Control::choice("show", &mut self.show, shows).key('m'),
            Control::choice(
                "shape",
                &mut self.shape,
                &[Ball, Patch, Globe, Torus, Cube, Teapot, Fin],
            )
            .key('g'),
            Control::choice(
                "select",
                &mut self.select,
                &[Select::Vertex, Select::Edge, Select::Face],
            )
            .key('e')
            .help("What a click selects"),
            Control::count("detail", &mut self.detail, 0..=3),
            Control::switch("weld", &mut self.weld)
                .key('w')
                .help("Join vertices that are in one place"),
            Control::switch("flip", &mut self.flip)
                .key('x')
                .help("Flip the selected edge. R undoes all edits"),
            Control::switch("split", &mut self.split).key('d').help("Split the selected edge"),
            Control::slider("crease", &mut self.crease, 1.0..=180.0)
                .help("In degrees, for the middle normals"),
            Control::version(
                &mut self.version,
                &[&UNIQUE_EDGES, &WELD, &EDGES_AROUND, &FLIP_EDGE, &CORNER_NORMALS],
            ),
        ]
    }

    fn camera(&self) -> Camera {
        Camera::looking_at([0.0, 0.0, 4.1], [0.0, 0.0, 0.0])
    }

    fn reset(&mut self) {
        (self.mark, self.edits, self.refusal) = (Self::default().mark, Vec::new(), None);
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        let shape = (self.shape, self.detail, self.weld);
        if std::mem::replace(&mut self.edited, shape) != shape {
            self.reset();
        }
        if self.show == Show::Normals {
            return self.draw_normals(stage);
        }
        if std::mem::take(&mut self.flip) {
            self.edit(self.model(stage)?, true);
        }
        if std::mem::take(&mut self.split) {
            self.edit(self.model(stage)?, false);
        }

        let model = self.model(stage)?;
        // In a narrow window the mesh gives way, since the tables' type does not shrink.
        let share = (1.0 - 370.0 / stage.size().width() as f32).clamp(0.35, 0.6);
        let (pane, side) = stage.size().rect().split_columns(share);
        let camera = fitted(stage.camera, pane);
        if let Some(click) = stage.take_click(pane) {
            let size = Size::clamped(pane.width() as u32, pane.height() as u32);
            self.mark = model.mesh.pick(&camera.ray(click, size)?).map_or(self.mark, |hit| hit.1);
            self.refusal = None;
        }
        self.refusal.iter().for_each(|why| stage.notice(why));
        let (number, vertices) = model.nearest(self.select, self.mark);
        self.draw_mesh(stage, pane, &model, number, &vertices)?;

        // The sketch has no depth test, so leave it out when the selection is round the back.
        let offset = model.middle(&vertices) - camera.eye;
        let sight = Ray { origin: camera.eye, direction: unit(offset) };
        if model
            .mesh
            .pick(&sight)
            .is_none_or(|(_, hit)| (hit - camera.eye).norm() > offset.norm() - 0.05)
        {
            self.annotate(&stage.overlay(pane, camera), &model, number, &vertices);
        }

        let sheet = stage.sheet(side, [0.0; 2], [1.0; 2]);
        if self.show != Show::Answers {
            sheet.readout([0.0; 2], model.rows(self.show, self.select, number, &vertices));
            return Ok(());
        }
        let (above, below) = side.split_rows(0.56);
        stage
            .overlay(above, camera)
            .readout([0.0, -1.0], model.answers(self.select, number, &vertices));
        model.draw_costs(&stage.sheet(below, [0.0, -0.05], [1.05, 0.6]), &vertices);
        Ok(())
    }
}
