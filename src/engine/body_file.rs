//! The tables of a scene file that set up an experiment: `[physics]`, `[[body]]` and `[[joint]]`.

use serde::Deserialize;

use super::scene_file::{
    Amount, Color, Fraction, Number, ObjectTable, Rate, Rotate, Scale, Triple, with_look,
};
use crate::math::quaternion::from_axis_angle;
use crate::math::{Point3, Vector3};
use crate::sim::collision::Shape;
use crate::sim::world::{Body, BodyId, Joint, World};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table headed [physics]")]
pub struct PhysicsTable {
    gravity: Option<Triple>,
    rate: Option<Rate>,
    sleep: Option<bool>,
}

impl PhysicsTable {
    /// An empty world, and its steps in a second.
    pub fn world(&self) -> Result<(World, f64), &'static str> {
        let mut world = World::new();
        world.gravity = self.gravity.map_or(world.gravity, |gravity| gravity.0);
        world.technique.sleep = self.sleep.unwrap_or(true);
        if world.gravity.amax() > 1e6 {
            return Err("`gravity` must be at most 1000000 m/s²");
        }
        Ok((world, self.rate.map_or(60.0, |rate| rate.0.into())))
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ShapeName {
    Box,
    Sphere,
    Hull,
    Mesh,
}

/// A body's shape, as its table describes it.
#[derive(Debug)]
pub enum Form<'a> {
    Box(Vector3<f32>),
    Sphere(f32),
    Hull(&'a str),
    Mesh(&'a str),
}

with_look! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, expecting = "a table headed [[body]]")]
    pub struct BodyTable {
        pub name: Option<String>,
        shape: ShapeName,
        size: Option<Triple>,
        radius: Option<Number>,
        model: Option<String>,
        scale: Option<Scale>,
        rotate: Option<Rotate>,
        translate: Option<Triple>,
        velocity: Option<Triple>,
        spin: Option<Triple>,
        density: Option<Number>,
        friction: Option<Amount>,
        kinetic_friction: Option<Amount>,
        restitution: Option<Fraction>,
        #[serde(default)]
        pub fixed: bool,
    }
}

impl BodyTable {
    pub fn form(&self) -> Result<Form<'_>, String> {
        let (name, key, form) = match self.shape {
            ShapeName::Box => ("box", "size", self.size.map(|size| Form::Box(size.0))),
            ShapeName::Sphere => {
                ("sphere", "radius", self.radius.map(|radius| Form::Sphere(radius.0)))
            }
            ShapeName::Hull => ("hull", "model", self.model.as_deref().map(Form::Hull)),
            ShapeName::Mesh => ("mesh", "model", self.model.as_deref().map(Form::Mesh)),
        };
        let given = [
            ("size", self.size.is_some()),
            ("radius", self.radius.is_some()),
            ("model", self.model.is_some()),
            ("scale", self.scale.is_some() && key != "model"),
        ];
        if let Some((other, _)) = given.iter().find(|&&(other, given)| given && other != key) {
            return Err(format!("a {name} has a `{key}`, and no `{other}`"));
        }
        if self.shape == ShapeName::Mesh && !self.fixed {
            return Err(
                "a mesh is scenery, and needs `fixed = true`; to make it move, use \"hull\"".into(),
            );
        }
        form.ok_or_else(|| format!("a {name} needs a `{key}`"))
    }

    /// How it looks, with its scale but not its place.
    pub fn look(&self) -> Result<ObjectTable, String> {
        // Scenery is solid from both sides, so it should not vanish from either.
        let two_sided = self.two_sided.or(Some(self.shape == ShapeName::Mesh));
        let look = ObjectTable { scale: self.scale, two_sided, ..self.into() };
        look.check_look()?;
        Ok(look)
    }

    pub fn body(&self, shape: Shape) -> Result<Body, String> {
        let density = self.density.map_or(1.0, |density| density.0);
        if density <= 0.0 {
            return Err(format!("the `density` must be above 0, not {density}"));
        }
        let body = if self.fixed {
            Body::fixed(shape)
        } else {
            Body::new(shape, density).map_err(|why| why.to_string())?
        };
        let turn =
            self.rotate.map(|turn| from_axis_angle(turn.axis.0, turn.degrees.0.to_radians()));
        let vector = |key: Option<Triple>| key.map_or(Vector3::zeros(), |v| v.0);
        let friction = self.friction.map_or(0.5, |friction| friction.0);
        Ok(body
            .turned(turn.unwrap_or_default())
            .at(vector(self.translate))
            .moving(vector(self.velocity))
            .spinning(vector(self.spin))
            .frictions(friction, self.kinetic_friction.map_or(friction, |friction| friction.0))
            .restitution(self.restitution.map_or(0.0, |restitution| restitution.0)))
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum JointName {
    Point,
    Rod,
    Rope,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table headed [[joint]]")]
pub struct JointTable {
    kind: JointName,
    body: usize,
    at: Option<Triple>,
    other: Option<usize>,
    anchor: Option<Triple>,
    length: Option<Number>,
}

impl JointTable {
    pub fn joint(&self, world: &World, bodies: &[BodyId]) -> Result<Joint, String> {
        let find = |index: usize| {
            let missing = || {
                format!("there is no body {index}: the file has {}, numbered from 0", bodies.len())
            };
            bodies.get(index).copied().ok_or_else(missing)
        };
        let (body, other) = (find(self.body)?, self.other.map(find).transpose()?);
        let place = |key: Option<Triple>| key.map(|point| Point3::from(point.0));
        let at = place(self.at).unwrap_or(world[body].origin());
        let anchor = place(self.anchor).or(other.map(|other| world[other].origin()));
        let anchor = anchor.ok_or("a rod or a rope needs an `anchor`, or an `other` body");
        match (self.kind, self.length) {
            (JointName::Point, _) if self.anchor.is_some() => {
                Err("a point joint is at one place: give `at`, and no `anchor`".into())
            }
            (JointName::Point, None) => Ok(Joint::point(other, body, at)),
            (JointName::Rod, None) => Ok(Joint::rod((other, anchor?), (body, at))),
            (JointName::Rope, length) => {
                let length = length.map_or((anchor? - at).norm(), |length| length.0);
                Ok(Joint::rope((other, anchor?), (body, at), length))
            }
            (_, Some(_)) => Err("only a rope has a `length`".into()),
        }
    }
}
