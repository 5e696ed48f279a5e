//! The bodies of a scene: stepping them to any time, and showing them.

use super::{Graph, NodeId, Object};
use crate::geometry::Bounds;
use crate::math::{Matrix4, translation};
use crate::sim::world::{Body, BodyId, World, WorldError};

/// The camera is fitted to where the bodies go in this many seconds, if there are no more than this many.
const FORESEEN: (f32, usize) = (2.0, 100);

/// A world, and how it started.
#[derive(Clone, Debug)]
pub struct Experiment {
    /// The world as it is now.
    pub world: World,
    /// Steps in a second.
    pub rate: f64,
    /// Why it has stopped, if it has.
    pub fault: Option<WorldError>,
    /// The nodes of its scene that follow a body.
    pub(super) shown: Vec<(NodeId, BodyId)>,
    start: World,
    steps: u64,
}

impl Experiment {
    /// Starts from this world.
    pub fn new(world: World, rate: f64) -> Self {
        Self { start: world.clone(), world, rate, fault: None, shown: Vec::new(), steps: 0 }
    }

    /// Steps to the time that is nearest to `seconds`. To go back, it starts again.
    pub fn seek(&mut self, seconds: f64) {
        let steps = (seconds * self.rate).round() as u64;
        if steps < self.steps {
            (self.world, self.steps, self.fault) = (self.start.clone(), 0, None);
        }
        while self.steps < steps && self.fault.is_none() {
            self.fault = self.world.step(self.rate.recip() as f32).err();
            self.steps += 1;
        }
    }

    /// The body that a node of its scene follows, such as one of [`Scene::names`](super::Scene::names).
    pub fn body_of(&self, node: NodeId) -> Option<BodyId> {
        self.shown.iter().find(|&&(own, _)| own == node).map(|&(_, body)| body)
    }

    /// Puts the nodes where their bodies are.
    pub(super) fn place(&self, graph: &mut Graph<usize>) {
        self.shown
            .iter()
            .for_each(|&(node, body)| graph[node].local = placement(&self.world[body]));
    }

    /// What a camera should take in: where the bodies start and soon go, and the fixed things among
    /// them, but not all of a vast floor. It is `None` if nothing moves.
    pub(super) fn theatre(&self, objects: &[Object]) -> Option<Bounds> {
        let moving = |world: &World| {
            let bodies = world.bodies().map(|(_, body)| body).filter(|body| !body.is_fixed());
            bodies.map(bounds_of).reduce(Bounds::union)
        };
        let (mut bounds, mut world) = (moving(&self.start)?, self.start.clone());
        // However far they fly, they must not become specks.
        let widest = 1.5 * bounds.radius()
            + 15.0
                * world
                    .bodies()
                    .filter(|(_, body)| !body.is_fixed())
                    .map(|(_, body)| body.shape().radii()[1])
                    .fold(0.0, f32::max);
        for _ in
            0..if world.bodies().count() <= FORESEEN.1 { (FORESEEN.0 * 30.0) as u32 } else { 0 }
        {
            let wider =
                world.step(1.0 / 30.0).ok().and(moving(&world)).map(|now| bounds.union(now));
            let Some(wider) = wider.filter(|wider| wider.radius() < widest) else { break };
            bounds = wider;
        }
        let anchors = Bounds::of(self.start.joints().flat_map(|(_, ends, _)| ends));
        let modest = objects
            .iter()
            .map(|object| object.bounds)
            .filter(|other| other.radius() < 3.0 * bounds.radius());
        Some(modest.chain(anchors).fold(bounds, Bounds::union))
    }
}

/// From the frame of a body's model to the world.
pub(super) fn placement(body: &Body) -> Matrix4<f32> {
    body.transform() * translation(-body.shape().center().coords)
}

fn bounds_of(body: &Body) -> Bounds {
    body.shape().part(0).bounds(&body.pose())
}
