//! The tables and keys of a scene file, and what values each may take. `docs/scenes.md` is its manual.
//!
//! A value is checked as it is read, by the small types at the end, so the message has its line.

use serde::Deserialize;
use toml::Spanned;

use super::Viewpoint;
use super::body_file::{BodyTable, JointTable, PhysicsTable};
use crate::io::DEFAULT_CREASE;
use crate::math::{Matrix4, Vector3, rotation, scaling, translation};
use crate::render::light::PointLight;
use crate::render::{Attenuation, Filter, Lens, Light, Rgb, Samples, Shading, ShadowOptions, Size};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneFile {
    #[serde(default)]
    pub image: ImageTable,
    pub camera: Option<Spanned<CameraTable>>,
    #[serde(default)]
    pub light: Vec<Spanned<LightTable>>,
    #[serde(default)]
    pub object: Vec<Spanned<ObjectTable>>,
    pub physics: Option<Spanned<PhysicsTable>>,
    #[serde(default)]
    pub body: Vec<Spanned<BodyTable>>,
    #[serde(default)]
    pub joint: Vec<Spanned<JointTable>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table headed [image]")]
pub struct ImageTable {
    pub size: Option<Dimensions>,
    pub background: Option<Color>,
    #[serde(default)]
    pub shading: Shading,
    #[serde(default)]
    pub filter: Filter,
    pub samples: Option<SampleCount>,
    pub sky: Option<Spanned<String>>,
    pub shadow_size: Option<MapSide>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table headed [camera]")]
pub struct CameraTable {
    eye: Option<Triple>,
    target: Option<Triple>,
    up: Option<Triple>,
    near: Option<Number>,
    far: Option<Number>,
    fov: Option<Number>,
    ortho_height: Option<Number>,
}

impl CameraTable {
    pub fn viewpoint(&self) -> Result<Viewpoint, &'static str> {
        let usual = Viewpoint::default();
        Ok(Viewpoint {
            eye: self.eye.map(|eye| eye.0.into()),
            target: self.target.map(|target| target.0.into()),
            up: self.up.map_or(usual.up, |up| up.0),
            near: self.near.map(|near| near.0),
            far: self.far.map(|far| far.0),
            lens: match (self.fov, self.ortho_height) {
                (Some(_), Some(_)) => return Err("give `fov` or `ortho_height`, not both"),
                (Some(fov), None) => Lens::Perspective { fov: fov.0.to_radians() },
                (None, Some(height)) => Lens::Orthographic { height: height.0 },
                (None, None) => usual.lens,
            },
        })
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum LightKind {
    Ambient,
    Distant,
    Point,
    Spot,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table headed [[light]]")]
pub struct LightTable {
    kind: LightKind,
    color: Option<Color>,
    direction: Option<Direction>,
    position: Option<Triple>,
    attenuation: Option<Triple>,
    cutoff: Option<Number>,
    exponent: Option<Amount>,
    #[serde(default)]
    pub shadows: bool,
}

impl LightTable {
    pub fn light(&self) -> Result<Light, String> {
        let (kind, allowed): (&str, &[&str]) = match self.kind {
            LightKind::Ambient => ("an ambient", &[]),
            LightKind::Distant => ("a distant", &["direction"]),
            LightKind::Point => ("a point", &["position", "attenuation"]),
            LightKind::Spot => {
                ("a spot", &["direction", "position", "attenuation", "cutoff", "exponent"])
            }
        };
        let given = [
            ("direction", self.direction.is_some()),
            ("position", self.position.is_some()),
            ("attenuation", self.attenuation.is_some()),
            ("cutoff", self.cutoff.is_some()),
            ("exponent", self.exponent.is_some()),
        ];
        if let Some((key, _)) = given.iter().find(|(key, given)| *given && !allowed.contains(key)) {
            return Err(format!("{kind} light has no `{key}`"));
        }
        if self.shadows && matches!(self.kind, LightKind::Ambient) {
            return Err("an ambient light comes from everywhere, and casts no `shadows`".into());
        }

        let needs = |key: &str| format!("{kind} light needs a `{key}`");
        let color = self.color.map_or(Rgb::WHITE, |color| color.0);
        let direction =
            || self.direction.map(|direction| direction.0).ok_or_else(|| needs("direction"));
        let lamp = || {
            let k = self.attenuation.map_or(Vector3::x(), |k| k.0);
            if k.min() < 0.0 || k.max() == 0.0 {
                return Err("`attenuation` needs a number above 0, and none below".into());
            }
            let position = self.position.ok_or_else(|| needs("position"))?.0.into();
            Ok::<_, String>(PointLight {
                color,
                position,
                attenuation: Attenuation::new(k.x, k.y, k.z),
            })
        };
        Ok(match self.kind {
            LightKind::Ambient => Light::Ambient(color),
            LightKind::Distant => Light::distant(color, direction()?),
            LightKind::Point => Light::Point(lamp()?),
            LightKind::Spot => {
                let cutoff = self.cutoff.ok_or_else(|| needs("cutoff"))?.0;
                if !(cutoff > 0.0 && cutoff <= 90.0) {
                    return Err(
                        "`cutoff` is half the cone's angle: above 0, and at most 90 degrees".into(),
                    );
                }
                Light::spot(
                    lamp()?,
                    direction()?,
                    cutoff.to_radians(),
                    self.exponent.map_or(1.0, |e| e.0),
                )
            }
        })
    }
}

/// Defines a table with its own keys and then those of a look, which objects and bodies share.
/// Its look alone is `ObjectTable::from(&table)`. Serde's `flatten` cannot refuse unknown keys.
macro_rules! with_look {
    ($(#[$meta:meta])* pub struct $name:ident { $($own:tt)* }) => {
        with_look! {
            [$(#[$meta])*] $name [$($own)*]
            diffuse: Color,
            ambient: Color,
            specular: Color,
            shininess: Amount,
            emission: Color,
            opacity: Fraction,
            texture: String,
            wrap: crate::render::Wrap,
            highlight: crate::render::Highlight,
            blend: crate::render::Blend,
            normal_map: String,
            bump_map: String,
            bump_height: Number,
            mirror: Color,
            blur: Amount,
            casts_shadow: bool,
            crease: Amount,
            two_sided: bool,
        }
    };
    ([$($meta:tt)*] $name:ident [$($own:tt)*] $($key:ident: $kind:ty,)*) => {
        $($meta)*
        pub struct $name {
            $($own)*
            $(pub $key: Option<$kind>,)*
        }

        impl From<&$name> for ObjectTable {
            fn from(table: &$name) -> Self {
                Self { $($key: table.$key.clone(),)* ..Self::default() }
            }
        }
    };
}
pub(super) use with_look;

with_look! {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields, expecting = "a table headed [[object]]")]
    pub struct ObjectTable {
        pub model: Option<String>,
        pub name: Option<String>,
        pub parent: Option<String>,
        pub scale: Option<Scale>,
        pub rotate: Option<Rotate>,
        pub translate: Option<Triple>,
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "`scale` must be one finite number, or three")]
pub enum Scale {
    Even(Number),
    Uneven(Triple),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{ axis = [x, y, z], degrees = angle }")]
pub struct Rotate {
    pub axis: Direction,
    pub degrees: Number,
}

impl ObjectTable {
    /// How a model that is opened by itself is shown: two-sided, so that no winding hides it.
    pub fn bare() -> Self {
        Self { two_sided: Some(true), ..Self::default() }
    }

    /// Whether its keys make sense together.
    pub fn check(&self) -> Result<(), &'static str> {
        if self.model.is_none() && self.name.is_none() {
            return Err("give a `model`, or a `name` if it only carries others");
        }
        self.check_look()
    }

    /// Whether the keys of its look do.
    pub fn check_look(&self) -> Result<(), &'static str> {
        match self {
            Self { normal_map: Some(_), bump_map: Some(_), .. } => {
                Err("give `normal_map` or `bump_map`, not both")
            }
            Self { bump_height: Some(_), bump_map: None, .. } => {
                Err("`bump_height` needs a `bump_map`")
            }
            Self { blur: Some(_), mirror: None, .. } => Err("`blur` needs a `mirror`"),
            _ => Ok(()),
        }
    }

    /// In radians.
    pub fn crease(&self) -> f32 {
        self.crease.map_or(DEFAULT_CREASE, |degrees| degrees.0.min(180.0).to_radians())
    }

    /// Scale, then rotate, then translate.
    pub fn transform(&self) -> Matrix4<f32> {
        let factors = match self.scale {
            None => Vector3::repeat(1.0),
            Some(Scale::Even(factor)) => Vector3::repeat(factor.0),
            Some(Scale::Uneven(factors)) => factors.0,
        };
        let turn =
            self.rotate.as_ref().map(|turn| rotation(turn.axis.0, turn.degrees.0.to_radians()));
        let offset = self.translate.map_or(Vector3::zeros(), |offset| offset.0);
        translation(offset) * turn.unwrap_or(Matrix4::identity()) * scaling(factors)
    }
}

/// Defines a type that holds `$inner`, read as `$raw` and passed through `$check`.
macro_rules! checked {
    ($(#[$doc:meta])* $name:ident($inner:ty) from $raw:literal $from:ty, $check:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Deserialize)]
        #[serde(try_from = $raw)]
        pub struct $name(pub $inner);

        impl TryFrom<$from> for $name {
            type Error = String;
            fn try_from(raw: $from) -> Result<Self, String> {
                let check: fn($from) -> Result<$inner, String> = $check;
                check(raw).map(Self)
            }
        }
    };
}

fn require<T>(holds: bool, value: T, rule: &str) -> Result<T, String> {
    if holds { Ok(value) } else { Err(rule.into()) }
}

checked!(Number(f32) from "f32" f32, |x| require(x.is_finite(), x, "a number must be finite, and below 3e38"));
checked!(Amount(f32) from "Number" Number, |x| require(x.0 >= 0.0, x.0, "this must not be negative"));
checked!(Fraction(f32) from "Amount" Amount, |x| require(x.0 <= 1.0, x.0, "this must be from 0 to 1"));
checked!(Triple(Vector3<f32>) from "Vec<Number>" Vec<Number>, |list| match list[..] {
    [x, y, z] => Ok(Vector3::new(x.0, y.0, z.0)),
    _ => Err(format!("this takes 3 numbers, not {}", list.len())),
});
checked!(Direction(Vector3<f32>) from "Triple" Triple, |v| {
    require(v.0.amax() > 0.0, v.0, "a direction must not be all zeros")
});
checked!(Color(Rgb) from "Triple" Triple, |v| require(v.0.min() >= 0.0, v.0.into(), "a colour must not be negative"));
checked!(Dimensions(Size) from "Vec<f64>" Vec<f64>, |list| match list[..] {
    [width, height] if [width, height].iter().all(|side| side.fract() == 0.0 && *side >= 0.0) => {
        format!("{width}x{height}").parse::<Size>().map_err(|error| error.to_string())
    }
    _ => Err("`size` is a width and a height in whole pixels, such as [1280, 720]".into()),
});
checked!(SampleCount(Samples) from "f32" f32, |n| match n {
    1.0 => Ok(Samples::One),
    4.0 => Ok(Samples::Four),
    _ => Err("`samples` must be 1 or 4".into()),
});
checked!(MapSide(u32) from "f32" f32, |n| {
    let allowed = n.fract() == 0.0 && (16.0..=ShadowOptions::MAX_RESOLUTION as f32).contains(&n);
    require(allowed, n as u32, "`shadow_size` is a whole number of texels, from 16 to 4096")
});
checked!(Rate(f32) from "f32" f32, |n| require((1.0..=10_000.0).contains(&n), n, "`rate` is from 1 to 10000 steps a second"));
