//! A scene in memory: objects that own their meshes and textures, with lights and a viewpoint.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{
    BACKGROUND, Experiment, Graph, NodeId, Performance, Resources, Strokes, Viewpoint,
    stage_lights, studio_lights,
};
use crate::anim::motion::Motion;
use crate::anim::skeleton::forward_kinematics;
use crate::geometry::{Bounds, Mesh};
use crate::io::FileError;
use crate::math::{Matrix4, Point3, Vector3, rotation, transform_point};
use crate::render::{
    Blend, Camera, CameraError, Filter, Frame, Light, Material, NormalMap, Rgb, Sampler, Samples,
    Segment, Shading, ShadowOptions, Size, Texture, Wrap,
};

/// How far the eye turns from one frame of an animation to the next.
const DEGREES_PER_FRAME: f64 = 0.25;

/// What the camera keeps in view of a [`Performance`]: the box in a ball a little larger than it.
const FRAMED: Bounds =
    Bounds { min: Point3::new(-0.7, -0.7, -0.7), max: Point3::new(0.7, 0.7, 0.7) };

/// A mesh with a place and a look. Copies of a model share its mesh and texture.
#[derive(Clone, Debug)]
pub struct Object {
    /// The name of its model's file.
    pub name: String,
    /// Its shape.
    pub mesh: Arc<Mesh>,
    /// From the mesh's frame to the world.
    pub transform: Matrix4<f32>,
    /// The box round it, in the world.
    pub bounds: Bounds,
    /// Its look. The scene supplies the shading and the filter.
    pub material: Material<'static>,
    /// The picture that tints it.
    pub texture: Option<Arc<Texture>>,
    /// What its textures show beyond their edges.
    pub wrap: Wrap,
    /// Its bump map or normal map.
    pub relief: Option<Arc<NormalMap>>,
    /// Whether it stops the light of the scene's shadow lights.
    pub casts_shadow: bool,
}

/// Everything that a scene file or a bare model describes.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The size of its picture.
    pub size: Size,
    /// The colour behind everything.
    pub background: Rgb,
    /// Where lighting is evaluated.
    pub shading: Shading,
    /// How textures are read.
    pub filter: Filter,
    /// How many samples each pixel has.
    pub samples: Samples,
    /// A panorama behind everything, and in mirrors.
    pub sky: Option<Arc<Texture>>,
    /// Where it is seen from.
    pub viewpoint: Viewpoint,
    /// Its lights that cast no shadows. With no lights of either kind it gets [`studio_lights`].
    pub lights: Vec<Light>,
    /// Those that do.
    pub shadow_lights: Vec<Light>,
    /// How their shadows are made.
    pub shadows: ShadowOptions,
    /// What is in it.
    pub objects: Vec<Object>,
    /// Lines and points, each with the node of `graph` that places them.
    pub strokes: Vec<(NodeId, Arc<Strokes>)>,
    /// Where they hang. A node's content is an index of `objects`, or is past their end for strokes. After changing it, call [`follow_graph`](Self::follow_graph).
    pub graph: Graph<usize>,
    /// The nodes that the file gives a `name`.
    pub names: BTreeMap<String, NodeId>,
    /// The motion that [`seek`](Self::seek) plays on the first two objects, a figure and its floor.
    pub performance: Option<Performance>,
    /// The bodies that [`seek`](Self::seek) steps, and that carry some of the objects.
    pub experiment: Option<Experiment>,
    /// What a fitted camera takes in, if that is not everything. Such a camera stands still.
    pub framed: Option<Bounds>,
    /// Faults that did not stop it from loading.
    pub warnings: Vec<FileError>,
    /// Every file that was read, or looked for, to make it.
    pub sources: Vec<PathBuf>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            size: Size::clamped(1280, 720),
            background: BACKGROUND,
            shading: Shading::default(),
            filter: Filter::default(),
            viewpoint: Viewpoint::default(),
            lights: Vec::new(),
            shadow_lights: Vec::new(),
            shadows: ShadowOptions::default(),
            samples: Samples::One,
            sky: None,
            objects: Vec::new(),
            strokes: Vec::new(),
            graph: Graph::default(),
            names: BTreeMap::new(),
            performance: None,
            experiment: None,
            framed: None,
            warnings: Vec::new(),
            sources: Vec::new(),
        }
    }
}

impl Scene {
    /// Reads a scene file (`.toml`), motion capture (`.bvh`), or a bare model (`.obj`), which is
    /// framed, lit and two-sided.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let scene = Resources::default().get(path, ())?;
        Ok(Arc::unwrap_or_clone(scene))
    }

    /// A figure that performs a motion over a floor, at its start.
    pub fn of_motion(motion: Motion) -> Self {
        let object = |name: &str, material, casts_shadow| Object {
            name: name.into(),
            mesh: Arc::default(),
            transform: Matrix4::identity(),
            bounds: FRAMED,
            material,
            texture: None,
            wrap: Wrap::default(),
            relief: None,
            casts_shadow,
        };
        let body = Material::satin(Rgb::WHITE);
        let (lights, key) = stage_lights();
        let mut scene = Self {
            objects: vec![
                object("figure", body, true),
                object("floor", Material::matte(Rgb::WHITE), false),
            ],
            performance: Some(Performance::new(motion)),
            framed: Some(FRAMED),
            lights: lights.into(),
            shadow_lights: vec![key],
            samples: Samples::Four,
            ..Self::default()
        };
        scene.seek(0.0);
        scene
    }

    /// Takes z to be up. That turns the camera or, since a stage has a floor and lights, the motion.
    pub fn take_z_as_up(&mut self) {
        if let Some(performance) = &mut self.performance {
            *performance = Performance::new(performance.motion.with_z_as_up());
            self.seek(0.0);
        } else {
            self.viewpoint.up = Vector3::z();
        }
    }

    /// Takes in the bodies of its objects. Unless it has lights, it gets some that cast shadows,
    /// since nothing else shows how high a body is.
    pub(super) fn stage(&mut self, experiment: Experiment) {
        let is_aimed = self.viewpoint.eye.is_some() && self.viewpoint.target.is_some();
        let theatre = if is_aimed { None } else { experiment.theatre(&self.objects) };
        (self.framed, self.experiment) = (Some(theatre.unwrap_or(self.bounds())), Some(experiment));
        if self.lights.is_empty() && self.shadow_lights.is_empty() {
            let (lights, key) = stage_lights();
            (self.lights, self.shadow_lights) = (lights.into(), vec![key]);
        }
    }

    /// Shows its performance or its bodies, if it has any, as they are after `time` seconds.
    pub fn seek(&mut self, time: f64) {
        if let Some(experiment) = &mut self.experiment {
            experiment.seek(time);
            self.follow_graph();
        }
        let (Some(performance), [figure, floor, ..]) = (&self.performance, &mut self.objects[..])
        else {
            return;
        };
        let world = forward_kinematics(performance.motion.skeleton(), &performance.pose(time));
        (figure.mesh, figure.transform) =
            (performance.skin.pose(&world).into(), performance.placement(time));
        floor.mesh = performance.floor(&figure.transform).into();
        for object in [figure, floor] {
            let bounds =
                object.mesh.bounds().and_then(|bounds| bounds.transformed(&object.transform));
            object.bounds = bounds.unwrap_or(FRAMED);
        }
    }

    /// Moves the nodes that follow bodies, and then each object that is in the graph.
    pub fn follow_graph(&mut self) {
        self.experiment.iter().for_each(|experiment| experiment.place(&mut self.graph));
        self.graph.update();
        for (_, node) in self.graph.nodes() {
            if let Some(object) = node.content.and_then(|(index, _)| self.objects.get_mut(index)) {
                (object.transform, object.bounds) =
                    (*node.world(), node.bounds().unwrap_or(object.bounds));
            }
        }
    }

    /// The box round all the objects, or a unit box if there are none.
    pub fn bounds(&self) -> Bounds {
        let all = self.objects.iter().map(|object| object.bounds);
        let strokes = self.strokes.iter().filter_map(|&(node, _)| self.graph[node].bounds());
        let all = all.chain(strokes).reduce(Bounds::union);
        all.unwrap_or(Bounds {
            min: Point3::new(-0.5, -0.5, -0.5),
            max: Point3::new(0.5, 0.5, 0.5),
        })
    }

    /// The camera for frame `k`, which has turned 0.25° a frame about `up` through the target.
    /// That of a performance or an experiment stands still.
    pub fn camera(&self, k: u32) -> Result<Camera, CameraError> {
        let bounds = self.bounds();
        if let Some(framed) = self.framed {
            let camera = self.viewpoint.camera(framed, self.size.aspect())?;
            return self.viewpoint.with_depth_range(camera, bounds);
        }
        let camera = self.viewpoint.camera(bounds, self.size.aspect())?;
        let angle = (f64::from(k) * DEGREES_PER_FRAME % 360.0).to_radians() as f32;
        if angle == 0.0 {
            return Ok(camera);
        }
        let offset =
            transform_point(&rotation(camera.up, angle), (camera.eye - camera.target).into());
        self.viewpoint
            .with_depth_range(Camera { eye: camera.target + offset.coords, ..camera }, bounds)
    }

    /// The scene as a camera sees it, ready for a [`Renderer`](crate::render::Renderer).
    pub fn frame(&self, camera: Camera) -> Frame<'_> {
        self.frame_without(camera, &vec![false; self.objects.len()])
    }

    /// The same picture at one size, for less work: what the graph has out of view is left out, but
    /// for its shadow.
    pub fn visible_frame(&self, camera: Camera, size: Size) -> Result<Frame<'_>, CameraError> {
        let mut hidden = vec![false; self.objects.len()];
        let mut mark = |node: NodeId, is_hidden| {
            let flag = self.graph[node].content.and_then(|(index, _)| hidden.get_mut(index));
            flag.into_iter().for_each(|flag| *flag = is_hidden);
        };
        self.graph.nodes().for_each(|(node, _)| mark(node, true));
        let seen = self.graph.cull(&camera.world_to_clip(size.aspect())?);
        seen.visible.into_iter().for_each(|node| mark(node, false));
        Ok(self.frame_without(camera, &hidden))
    }

    /// The frame in which each object that is `hidden` only casts its shadow.
    pub fn frame_without(&self, camera: Camera, hidden: &[bool]) -> Frame<'_> {
        let mut frame = Frame::new(camera);
        frame.background = Some(self.background);
        (frame.samples, frame.sky) = (self.samples, self.sky.as_deref());
        (frame.shadow_lights, frame.shadows) = (self.shadow_lights.clone(), self.shadows);
        frame.lights = if self.lights.is_empty() && self.shadow_lights.is_empty() {
            studio_lights(&camera)
        } else {
            self.lights.clone()
        };

        // What can be seen through is drawn from the farthest to the nearest.
        let each = self
            .objects
            .iter()
            .enumerate()
            .map(|(k, object)| (object, hidden.get(k) == Some(&true)));
        let (mut objects, mut veils): (Vec<_>, Vec<_>) =
            each.filter(|&(_, is_hidden)| !is_hidden || !self.shadow_lights.is_empty()).partition(
                |(object, _)| matches!(object.material.blend, Blend::Opaque | Blend::Cutout),
            );
        let distance = |object: &Object| (object.bounds.center() - camera.eye).norm();
        veils.sort_by(|a, b| distance(b.0).total_cmp(&distance(a.0)));
        objects.append(&mut veils);

        for (object, is_hidden) in objects {
            let texture = object
                .texture
                .as_deref()
                .map(|texture| Sampler::new(texture).filter(self.filter).wrap(object.wrap));
            let material = Material {
                texture,
                relief: object.relief.as_deref(),
                shading: self.shading,
                ..object.material
            };
            let draw = frame.draw(&object.mesh, material).at(object.transform).named(&object.name);
            if !object.casts_shadow {
                draw.without_shadow();
            }
            if is_hidden {
                draw.unseen();
            }
        }
        for (node, strokes) in &self.strokes {
            strokes.draw(&mut frame, *self.graph[*node].world());
        }
        let joints = self.experiment.iter().flat_map(|experiment| experiment.world.joints());
        let color = Rgb::gray(0.7).opaque();
        let ties: Vec<_> = joints.map(|(_, [from, to], _)| Segment { from, to, color }).collect();
        if !ties.is_empty() {
            frame.lines(ties, 2.0);
        }
        frame
    }
}
