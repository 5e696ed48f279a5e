//! From a scene file or a bare model to a [`Scene`], reading each model and texture once.

mod bodies;
mod materials;

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::bodies::{Bodies, Fault};
use super::scene_file::{ObjectTable, SceneFile};
use super::{Maker, NodeId, Scene, SharedModel};
use crate::anim::motion::Motion;
use crate::io::{DEFAULT_CREASE, FileError, Placement, foreign_ending, quoted};
use crate::math::{Matrix4, Vector3, scaling, translation};

/// Each has a map of its own, of up to 100 MB.
const MOST_SHADOW_LIGHTS: usize = 32;

pub fn load(path: &Path, maker: &mut Maker) -> Result<Scene, FileError> {
    let mut loader = Loader { scene: Scene::default(), maker };
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("toml") => loader.read_scene(path)?,
        Some("obj") => {
            let node = loader.scene.graph.add(None, Matrix4::identity());
            // By itself it need not go back to where its file has it.
            let (model, table) = (loader.model(path, DEFAULT_CREASE)?, ObjectTable::bare());
            loader.add_strokes(&model, node);
            loader.add_parts(path, model.parts.clone(), node, Path::new(""), &table)?;
            loader.scene.follow_graph();
            let unframed = |why| FileError::new(path, format!("cannot be framed: {why}"));
            loader.scene.camera(0).map_err(unframed)?;
        }
        Some("bvh") => {
            loader.scene = Scene::of_motion(Motion::clone(&*loader.maker.get(path, ())?))
        }
        _ => {
            let why = match foreign_ending(path) {
                Some(format) => format!(
                    "is {format}, which is not supported: models must be OBJ, as Blender and most \
                     others can export"
                ),
                None => "is neither a scene file (.toml), a model (.obj) nor motion capture (.bvh)"
                    .into(),
            };
            return Err(FileError::new(path, why));
        }
    }
    // Each copy of a model brings that model's warnings.
    let mut seen = HashSet::new();
    loader.scene.warnings.retain(|warning| seen.insert(warning.to_string()));
    Ok(Scene { sources: loader.maker.files.noted.keys().cloned().collect(), ..loader.scene })
}

struct Loader<'a> {
    scene: Scene,
    maker: &'a mut Maker,
}

impl Loader<'_> {
    fn read_scene(&mut self, path: &Path) -> Result<(), FileError> {
        let text = self.maker.files.text(path)?;
        let line_at =
            |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let fault = |offset: usize, table: &str, cause: &dyn Display| {
            FileError::at(path, line_at(offset), format!("in {table}: {cause}"))
        };

        let file: SceneFile = toml::from_str(&text).map_err(|error| {
            let Some(span) = error.span() else { return FileError::new(path, error.message()) };
            // Quote the line, since it holds the key.
            let line = line_at(span.start);
            let source = text.lines().nth(line - 1).unwrap_or_default().trim();
            FileError::at(path, line, format!("in {}: {}", quoted(source), error.message()))
        })?;

        let scene = &mut self.scene;
        scene.size = file.image.size.map_or(scene.size, |size| size.0);
        scene.background = file.image.background.map_or(scene.background, |color| color.0);
        (scene.shading, scene.filter) = (file.image.shading, file.image.filter);
        scene.samples = file.image.samples.map_or(scene.samples, |samples| samples.0);
        scene.shadows.resolution = file.image.shadow_size.map(|side| side.0);
        for table in &file.light {
            let refuse = |why: &dyn Display| fault(table.span().start, "[[light]]", why);
            let list =
                if table.get_ref().shadows { &mut scene.shadow_lights } else { &mut scene.lights };
            list.push(table.get_ref().light().map_err(|why| refuse(&why))?);
            if scene.shadow_lights.len() > MOST_SHADOW_LIGHTS {
                return Err(refuse(&format!(
                    "at most {MOST_SHADOW_LIGHTS} lights may cast `shadows`"
                )));
            }
        }
        let camera_at = file.camera.as_ref().map_or(0, |table| table.span().start);
        if let Some(table) = &file.camera {
            scene.viewpoint =
                table.get_ref().viewpoint().map_err(|why| fault(camera_at, "[camera]", &why))?;
        }

        let within = |offset: usize, table: &str, inner: FileError| FileError {
            inner: Some(inner.into()),
            ..FileError::at(path, line_at(offset), format!("in {table}"))
        };
        if let Some(name) = &file.image.sky {
            let sky = self.texture(&beside(path, name.get_ref()), false);
            self.scene.sky =
                Some(sky.map_err(|inner| within(name.span().start, "[image]", inner))?);
        }
        let mut nodes = Vec::new();
        for table in &file.object {
            let (object, start) = (table.get_ref(), table.span().start);
            object.check().map_err(|why| fault(start, "[[object]]", &why))?;
            let node = *nodes.push_mut(self.scene.graph.add(None, object.transform()));
            self.name(&object.name, node).map_err(|why| fault(start, "[[object]]", &why))?;
            if let Some(model) = &object.model {
                self.add_object(&beside(path, model), node, path, object)
                    .map_err(|inner| within(start, "[[object]]", inner))?;
            }
        }
        let physics_at = file.physics.as_ref().map_or(0, |table| table.span().start);
        let physics = file.physics.map(|table| table.into_inner()).unwrap_or_default();
        let mut bodies =
            Bodies::new(physics.world().map_err(|why| fault(physics_at, "[physics]", &why))?);
        for table in &file.body {
            self.add_body(path, table.get_ref(), &mut bodies).map_err(|why| match why {
                Fault::Table(why) => fault(table.span().start, "[[body]]", &why),
                Fault::File(inner) => within(table.span().start, "[[body]]", inner),
            })?;
        }
        for table in &file.joint {
            let refuse = |why: &dyn Display| fault(table.span().start, "[[joint]]", why);
            let joint =
                table.get_ref().joint(&bodies.world, &bodies.ids).map_err(|why| refuse(&why))?;
            bodies.world.join(joint).map_err(|why| refuse(&why))?;
        }
        // A parent may come later in the file.
        for (table, &node) in file.object.iter().zip(&nodes) {
            let Some(name) = &table.get_ref().parent else { continue };
            let refuse = |why: &dyn Display| fault(table.span().start, "[[object]]", why);
            let parent = self.scene.names.get(name).copied();
            let parent = parent
                .ok_or_else(|| refuse(&format!("no object or body has the `name` {name:?}")))?;
            self.scene.graph.attach(node, Some(parent)).map_err(|why| refuse(&why))?;
        }
        self.scene.follow_graph();
        for (table, &node) in file.object.iter().zip(&nodes) {
            if table.get_ref().model.is_some() && self.scene.graph[node].bounds().is_none() {
                return Err(fault(
                    table.span().start,
                    "[[object]]",
                    &"it is scaled or moved out of range",
                ));
            }
        }
        if !file.body.is_empty() {
            self.scene.stage(bodies.finish());
        }
        self.scene.camera(0).map_err(|why| fault(camera_at, "[camera]", &why))?;
        Ok(())
    }

    fn name(&mut self, name: &Option<String>, node: NodeId) -> Result<(), String> {
        match name {
            Some(name) if self.scene.names.insert(name.clone(), node).is_some() => {
                Err(format!("the `name` {name:?} is already taken"))
            }
            _ => Ok(()),
        }
    }

    fn add_object(
        &mut self,
        model: &Path,
        node: NodeId,
        scene_file: &Path,
        table: &ObjectTable,
    ) -> Result<(), FileError> {
        let shared = self.model(model, table.crease())?;
        let node = self.scene.graph.add(Some(node), to_file(&shared));
        self.add_strokes(&shared, node);
        self.add_parts(model, shared.parts.clone(), node, scene_file, table)
    }

    fn add_strokes(&mut self, model: &SharedModel, parent: NodeId) {
        if let Some(bounds) = model.strokes.bounds() {
            let node = self.scene.graph.show(Some(parent), Matrix4::identity(), usize::MAX, bounds);
            self.scene.strokes.push((node, model.strokes.clone()));
        }
    }

    fn model(&mut self, path: &Path, crease: f32) -> Result<Arc<SharedModel>, FileError> {
        if let Some(format) = foreign_ending(path) {
            return Err(FileError::new(
                path,
                format!("is {format}, which is not supported: models must be OBJ"),
            ));
        }
        let model = self.maker.get::<SharedModel>(path, crease)?;
        self.scene.warnings.extend_from_slice(&model.warnings);
        Ok(model)
    }
}

/// From a model's meshes to its file's own numbers.
fn to_file(model: &SharedModel) -> Matrix4<f32> {
    let Placement { origin, scale } = model.placement;
    translation(origin.coords.cast()) * scaling(Vector3::repeat(scale as f32))
}

/// A file that a scene file names.
fn beside(scene_file: &Path, name: &str) -> PathBuf {
    scene_file.with_file_name("").join(name.replace('\\', "/"))
}
