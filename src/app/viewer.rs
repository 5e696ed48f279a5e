//! `rasterbook view`: a scene, model or motion as a demo, read again whenever one of its files is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Control, Demo, Result, Stage};
use crate::engine::{Experiment, Resources, Scene, Viewpoint};
use crate::math::Vector3;
use crate::render::{Camera, Filter, Samples, Shading};
use crate::sim::world::World;

/// Frames between looks at the files.
const FRAMES_PER_CHECK: u32 = 10;

pub(super) struct Viewer {
    path: PathBuf,
    resources: Resources,
    /// The scene as it was read. Holding it keeps its models and textures, so that a save reads only what has changed.
    read: Arc<Scene>,
    /// The copy that moves, and that the controls change.
    scene: Scene,
    frames: u32,
    z_up: bool,
    /// Whether its motion, if it has one, has been turned for that.
    is_turned: bool,
    /// Seconds since it was read, or reset.
    time: f64,
    /// Why the last reading failed. The scene from before it stays up.
    fault: Option<String>,
}

impl Viewer {
    pub fn new(path: &Path, resources: Resources, scene: Scene, z_up: bool) -> Result<Self> {
        let read = resources.get(path, ())?;
        Ok(Self {
            path: path.into(),
            resources,
            read,
            z_up: z_up || scene.viewpoint.up == Vector3::z(),
            is_turned: z_up,
            scene,
            frames: 0,
            time: 0.0,
            fault: None,
        })
    }

    fn reload_if_saved(&mut self) {
        if !self.resources.forget_changed() {
            return;
        }
        match self.resources.get::<Scene>(&self.path, ()) {
            Ok(scene) => {
                // A motion goes on from where it was, but bodies would have to be stepped all the way there.
                self.time *= f64::from(scene.experiment.is_none());
                let old = std::mem::replace(&mut self.scene, Scene::clone(&scene));
                // What the reader has chosen stays, unless the file has changed it.
                if (scene.shading, scene.filter, scene.samples)
                    == (self.read.shading, self.read.filter, self.read.samples)
                {
                    (self.scene.shading, self.scene.filter, self.scene.samples) =
                        (old.shading, old.filter, old.samples);
                }
                (self.read, self.fault, self.is_turned) = (scene, None, false);
                self.resources.collect(0);
            }
            Err(fault) => self.fault = Some(fault.to_string()),
        }
    }

    /// Makes a motion follow the switch. For anything else it is the camera that turns.
    fn turn_motion(&mut self) {
        if self.read.performance.is_some() && self.is_turned != self.z_up {
            (self.scene.performance, self.is_turned) = (self.read.performance.clone(), self.z_up);
            if self.z_up {
                self.scene.take_z_as_up();
            }
        }
    }
}

impl Demo for Viewer {
    fn controls(&mut self) -> Vec<Control<'_>> {
        vec![
            Control::choice("shading", &mut self.scene.shading, &Shading::ALL)
                .key('m')
                .help("Where the light is worked out"),
            Control::choice("filter", &mut self.scene.filter, &Filter::ALL)
                .help("How textures are read"),
            Control::choice("samples", &mut self.scene.samples, &Samples::ALL)
                .help("Four smooths the edges"),
            Control::switch("z-up", &mut self.z_up)
                .key('z')
                .help("For a model or a motion that lies on its back"),
        ]
    }

    fn camera(&self) -> Camera {
        let is_on_side = self.z_up && self.read.performance.is_none();
        let viewpoint = Viewpoint {
            up: if is_on_side { Vector3::z() } else { self.read.viewpoint.up },
            ..self.read.viewpoint
        };
        let framed = self.scene.framed.unwrap_or_else(|| self.scene.bounds());
        viewpoint
            .camera(framed, self.scene.size.aspect())
            .or(self.scene.camera(0))
            .unwrap_or_default()
    }

    fn reset(&mut self) {
        self.time = 0.0;
    }

    fn step(&mut self, dt: f32) {
        self.time += f64::from(dt);
    }

    fn world(&mut self) -> Option<&mut World> {
        Some(&mut self.scene.experiment.as_mut()?.world)
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        self.frames = (self.frames + 1) % FRAMES_PER_CHECK;
        if self.frames == 0 {
            self.reload_if_saved();
        }
        self.turn_motion();
        if let Some(fault) =
            self.fault.clone().or(self.scene.warnings.first().map(|w| format!("Warning: {w}")))
        {
            stage.notice(fault);
        }
        // A camera that is fitted to the scene follows the window's shape, and `near` and `far`
        // follow the eye.
        self.scene.size = stage.size();
        self.scene.seek(if self.scene.experiment.is_some() {
            self.time
        } else {
            stage.time.into()
        });
        if let Some(Experiment { world, fault, .. }) = &self.scene.experiment {
            let [kinetic, potential] = world.energy();
            stage.record("Energy (J)", &[("kinetic", kinetic), ("total", kinetic + potential)]);
            fault.iter().for_each(|why| stage.offer_reset(why.to_string()));
        }
        let camera = self.scene.viewpoint.with_depth_range(stage.camera, self.scene.bounds())?;
        stage.render(&self.scene.visible_frame(camera, stage.size())?)
    }
}
