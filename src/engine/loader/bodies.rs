//! From a scene file's bodies and joints to a world, and the objects that show it.

use std::collections::HashMap;
use std::path::Path;

use super::{Loader, beside, to_file};
use crate::engine::body_file::{BodyTable, Form};
use crate::engine::experiment::placement;
use crate::engine::scene_file::{Color, ObjectTable};
use crate::engine::{Experiment, NodeId, SharedPart, body_color, marked_mesh};
use crate::geometry::Mesh;
use crate::io::{FileError, ModelMaterial};
use crate::math::{Matrix4, transform_point};
use crate::render::Rgb;
use crate::sim::collision::Shape;
use crate::sim::world::{BodyId, World};

/// The colour of a fixed body that names none.
const STONE: Rgb = Rgb::new(0.2, 0.22, 0.27);

/// Why a body cannot be made.
pub enum Fault {
    Table(String),
    File(FileError),
}

impl From<FileError> for Fault {
    fn from(fault: FileError) -> Self {
        Self::File(fault)
    }
}

impl From<String> for Fault {
    fn from(why: String) -> Self {
        Self::Table(why)
    }
}

/// A shape, the meshes that show it, and from their frame to its model's.
type Made = (Shape, Vec<SharedPart>, Matrix4<f32>);

/// The bodies so far. Those of one description share a shape and its meshes.
pub struct Bodies {
    pub world: World,
    pub ids: Vec<BodyId>,
    rate: f64,
    shown: Vec<(NodeId, BodyId)>,
    shapes: HashMap<String, Made>,
}

impl Bodies {
    pub fn new((world, rate): (World, f64)) -> Self {
        Self { world, rate, ids: Vec::new(), shown: Vec::new(), shapes: HashMap::new() }
    }

    pub fn finish(self) -> Experiment {
        let mut experiment = Experiment::new(self.world, self.rate);
        experiment.shown = self.shown;
        experiment
    }
}

impl Loader<'_> {
    pub(super) fn add_body(
        &mut self,
        scene_file: &Path,
        table: &BodyTable,
        bodies: &mut Bodies,
    ) -> Result<(), Fault> {
        let (form, mut look) = (table.form()?, table.look()?);
        let is_painted = look.diffuse.is_some() || look.texture.is_some();
        let key = format!(
            "{form:?} {} {:?} {is_painted}",
            look.transform(),
            look.crease.map(|crease| crease.0)
        );
        if !bodies.shapes.contains_key(&key) {
            bodies.shapes.insert(key.clone(), self.shape(scene_file, &form, &look, is_painted)?);
        }
        let (shape, parts, scale) = bodies.shapes[&key].clone();
        let id = bodies.world.add(table.body(shape)?).map_err(|why| why.to_string())?;
        bodies.ids.push(id);

        if !is_painted
            && parts
                .iter()
                .all(|part| part.material.diffuse.is_none() && part.material.texture.is_none())
        {
            look.diffuse = Some(Color(if table.fixed { STONE } else { body_color(id.index()) }));
        }
        let node = self.scene.graph.add(None, placement(&bodies.world[id]));
        let scaled = self.scene.graph.add(Some(node), scale);
        self.name(&table.name, node)?;
        self.add_parts(
            Path::new(&format!("body {}", id.index())),
            parts,
            scaled,
            scene_file,
            &look,
        )?;
        bodies.shown.push((node, id));
        Ok(())
    }

    /// A shape, and the meshes that show it. A hull is shown by its model.
    fn shape(
        &mut self,
        scene_file: &Path,
        form: &Form,
        look: &ObjectTable,
        is_painted: bool,
    ) -> Result<Made, Fault> {
        let (shape, name) = match *form {
            Form::Box(size) => (Shape::cuboid(size), None),
            Form::Sphere(radius) => (Shape::sphere(radius), None),
            Form::Hull(name) | Form::Mesh(name) => {
                let (path, mut whole) = (beside(scene_file, name), Mesh::default());
                let model = self.model(&path, look.crease())?;
                let (parts, scale) = (model.parts.clone(), look.transform() * to_file(&model));
                parts.iter().for_each(|part| whole.append(Mesh::clone(&part.mesh)));
                whole.positions.iter_mut().for_each(|p| *p = transform_point(&scale, *p));
                let shape = if let Form::Hull(_) = form {
                    Shape::hull(&whole.positions)
                } else {
                    Shape::scenery(&whole)
                };
                (shape, Some((path, parts, scale)))
            }
        };
        if let Some((path, parts, scale)) = name {
            return Ok((shape.map_err(|why| FileError::new(&path, why))?, parts, scale));
        }
        let shape = shape.map_err(|why| why.to_string())?;
        let mesh = if is_painted { shape.mesh() } else { marked_mesh(&shape) };
        Ok((shape, vec![SharedPart::new(mesh, ModelMaterial::default())], Matrix4::identity()))
    }
}
