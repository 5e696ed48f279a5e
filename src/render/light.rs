//! Lights, and Phong's model of how a surface returns their light.
//!
//! ```text
//!    L    N    R         L  towards the light      N  the surface's normal
//!     ╲   │   ╱   V      R  L mirrored about N     V  towards the eye
//!      ╲  │  ╱  ╱
//!       ╲ │ ╱ ╱          All four have length 1, in the world frame.
//!  ───────●───────
//! ```
//!
//! A matte surface scatters light evenly, and receives less of it the more it is tilted: the
//! *diffuse* term. A glossy one also sends a highlight along R: the *specular* term. *Ambient* light
//! stands in for everything that has bounced off other things.
//!
//! Phong gave his name to two things. This is his *model*, which says what one point looks like.
//! Flat, Gouraud and Phong [`Shading`] all use it, and say which points it is applied to.

use super::Rgb;
use crate::math::fast::{exp2, pow};
use crate::math::{Lanes, Point3, Vector3, direction_of, reflect, unit};
use crate::varying;

/// Where the lighting formula is evaluated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shading {
    /// Once for each triangle, at its centroid, with its own normal.
    Flat,
    /// At each corner. The *light* is then interpolated.
    Gouraud,
    /// At each pixel, after the *normal* is interpolated.
    #[default]
    Phong,
    /// Nowhere: the surface shows its own colour.
    Unlit,
}

impl Shading {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Flat, Self::Gouraud, Self::Phong, Self::Unlit];
}

/// A source of light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light {
    /// Reaches every surface equally.
    Ambient(Rgb),
    /// Parallel rays, as from the sun.
    Distant(DistantLight),
    /// Rays from one point, as from a bulb.
    Point(PointLight),
    /// A point light within a cone.
    Spot(SpotLight),
}

impl Light {
    /// A light whose rays all travel along `direction`. A zero direction lights nothing.
    pub fn distant(color: Rgb, direction: impl Into<Vector3<f32>>) -> Self {
        let towards = -direction_of(direction.into()).unwrap_or_default();
        Self::Distant(DistantLight { color, towards })
    }

    /// A light at `position`.
    pub fn point(color: Rgb, position: impl Into<Point3<f32>>, attenuation: Attenuation) -> Self {
        Self::Point(PointLight { color, position: position.into(), attenuation })
    }

    /// The part of `lamp`'s light within `cutoff` radians of `direction`, which is at most a right
    /// angle. The larger the `exponent`, the faster it fades away from the axis.
    pub fn spot(
        lamp: PointLight,
        direction: impl Into<Vector3<f32>>,
        cutoff: f32,
        exponent: f32,
    ) -> Self {
        let axis = direction_of(direction.into()).unwrap_or_default();
        Self::Spot(SpotLight { lamp, axis, cos_cutoff: cutoff.cos().max(0.0), exponent })
    }

    /// Its colour, and how it arrives at `point`. Ambient light comes from nowhere, and gives `None`.
    pub fn arriving(&self, point: Point3<f32>) -> Option<(Rgb, Incident)> {
        match self {
            Self::Ambient(_) => None,
            Self::Distant(sun) => Some((sun.color, sun.incident())),
            Self::Point(lamp) => Some((lamp.color, lamp.incident(point))),
            Self::Spot(spot) => Some((spot.lamp.color, spot.incident(point))),
        }
    }
}

/// How a lamp fades with distance `d`: its light is divided by `constant + linear d + quadratic d²`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attenuation {
    /// The divisor at the lamp itself.
    pub constant: f32,
    /// The factor of the distance.
    pub linear: f32,
    /// The factor of its square. Alone, this is the physical law.
    pub quadratic: f32,
}

impl Attenuation {
    /// As bright at any distance.
    pub const NONE: Self = Self::new(1.0, 0.0, 0.0);

    /// From the three coefficients.
    pub const fn new(constant: f32, linear: f32, quadratic: f32) -> Self {
        Self { constant, linear, quadratic }
    }

    /// The fraction of the light that arrives at distance `d` (equation 10.2).
    #[inline(always)]
    pub fn at(&self, d: f32) -> f32 {
        1.0 / (self.constant + d * (self.linear + d * self.quadratic)).at_least(1e-20)
    }
}

/// How the light of one source arrives at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Incident {
    /// L: the unit vector towards the source.
    pub towards: Vector3<f32>,
    /// The fraction of the source's light that arrives.
    pub strength: f32,
}
varying!(Incident { towards: Vector3<f32>, strength: f32 });

/// See [`Light::distant`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DistantLight {
    /// Its colour and brightness.
    pub color: Rgb,
    /// The unit vector towards it.
    pub towards: Vector3<f32>,
}

impl DistantLight {
    /// The same everywhere.
    #[inline(always)]
    pub fn incident(&self) -> Incident {
        Incident { towards: self.towards, strength: 1.0 }
    }
}

/// See [`Light::point`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointLight {
    /// Its colour and brightness.
    pub color: Rgb,
    /// Where it is.
    pub position: Point3<f32>,
    /// How it fades with distance.
    pub attenuation: Attenuation,
}

impl PointLight {
    /// What arrives at `point` (equation 10.2).
    #[inline(always)]
    pub fn incident(&self, point: Point3<f32>) -> Incident {
        let offset = self.position - point;
        let distance = offset.dot(&offset).at_least(f32::MIN_POSITIVE).sqrt();
        Incident { towards: offset * (1.0 / distance), strength: self.attenuation.at(distance) }
    }
}

/// See [`Light::spot`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpotLight {
    /// The light before the cone narrows it.
    pub lamp: PointLight,
    /// The unit vector along which it shines.
    pub axis: Vector3<f32>,
    /// The cosine of the angle from the axis to the cone's edge.
    pub cos_cutoff: f32,
    /// How fast it fades away from the axis.
    pub exponent: f32,
}

impl SpotLight {
    /// What arrives at `point`.
    pub fn incident(&self, point: Point3<f32>) -> Incident {
        self.narrow(self.lamp.incident(point))
    }

    /// Whether a ray of the lamp is inside the cone (equation 10.3).
    #[inline(always)]
    pub fn holds(&self, ray: Incident) -> bool {
        -ray.towards.dot(&self.axis) >= self.cos_cutoff
    }

    /// A ray of the lamp times `cos^exponent φ`, where `φ` is its angle off the axis, or nothing
    /// outside the cone (equation 10.3).
    #[inline(always)]
    pub fn narrow(&self, ray: Incident) -> Incident {
        let fade = pow(-ray.towards.dot(&self.axis), self.exponent);
        Incident { strength: if self.holds(ray) { ray.strength * fade } else { 0.0 }, ..ray }
    }
}

/// A point of a surface as the lights see it, in the world frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// Where it is.
    pub position: Point3<f32>,
    /// N.
    pub normal: Vector3<f32>,
    /// V. It points at the eye itself, whatever the lens.
    pub to_eye: Vector3<f32>,
}
varying!(Surface { position: Point3<f32>, normal: Vector3<f32>, to_eye: Vector3<f32> });

impl Surface {
    /// The normal may have any length: one that has been interpolated is shorter than 1.
    #[inline(always)]
    pub fn new(position: Point3<f32>, normal: Vector3<f32>, eye: Point3<f32>) -> Self {
        Self { position, normal: unit(normal), to_eye: unit(eye - position) }
    }
}

/// The light that a white surface would send to the eye, as two separate sums: a texture tints
/// the diffuse light, but a highlight keeps the lamp's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Illumination {
    /// `Σ c max(0, N·L)`, where `c` is what arrives from each light.
    pub diffuse: Rgb,
    /// `Σ c max(0, R·V)^shininess`, over the lights with `N·L > 0`.
    pub specular: Rgb,
}
varying!(Illumination { diffuse: Rgb, specular: Rgb });

impl Illumination {
    /// What an unlit surface gets, so that it shows its own colour.
    pub const UNLIT: Self = Self { diffuse: Rgb::WHITE, specular: Rgb::BLACK };

    /// These sums with one more light, of which `share` gets past any shadow.
    pub fn plus(self, light: &Light, share: f32, surface: &Surface, gloss: Option<Gloss>) -> Self {
        let Some((color, mut incident)) = light.arriving(surface.position) else { return self };
        incident.strength *= share;
        let highlight = gloss
            .map_or(0.0, |gloss| gloss.specular_term(gloss.alignment(surface, incident), incident));
        Self {
            diffuse: self.diffuse + color * diffuse_term(surface.normal, incident),
            specular: self.specular + color * highlight,
        }
    }
}

/// Lambert's cosine law: the share of a light that is scattered is `strength × max(0, N·L)`
/// (equation 10.1).
#[inline(always)]
pub fn diffuse_term(normal: Vector3<f32>, light: Incident) -> f32 {
    light.strength * normal.dot(&light.towards).at_least(0.0)
}

/// Phong's `R·V`: how nearly the eye is where a mirror would send the light (equation 10.4). It is
/// 0 on the unlit side.
#[inline(always)]
pub fn phong_alignment(surface: &Surface, light: Incident) -> f32 {
    let cosine = reflect(light.towards, surface.normal).dot(&surface.to_eye);
    if surface.normal.dot(&light.towards) > 0.0 { cosine } else { 0.0 }
}

/// Blinn's `N·H`: how nearly the surface faces `H = unit(L + V)`, the way that a mirror would have
/// to (equation 10.6). It is 0 on the unlit side.
#[inline(always)]
pub fn blinn_alignment(surface: &Surface, light: Incident) -> f32 {
    let cosine = surface.normal.dot(&unit(light.towards + surface.to_eye));
    if surface.normal.dot(&light.towards) > 0.0 { cosine } else { 0.0 }
}

/// Which cosine a highlight is a power of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Highlight {
    /// [`phong_alignment`]
    #[default]
    Phong,
    /// [`blinn_alignment`]. It needs about four times the shininess for a highlight of the same size.
    Blinn,
}

impl Highlight {
    /// Every kind.
    pub const ALL: [Self; 2] = [Self::Phong, Self::Blinn];
}

/// The shape of a highlight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gloss {
    highlight: Highlight,
    shininess: f32,
    /// The alignment at which the highlight has fallen to 2⁻²⁰ of its peak.
    faintest: f32,
}

impl Gloss {
    /// The larger `shininess` is, the tighter the highlight.
    pub fn new(highlight: Highlight, shininess: f32) -> Self {
        Self { highlight, shininess, faintest: exp2(-20.0 / shininess.at_least(0.0)) }
    }

    /// The cosine that is 1 at the middle of the highlight.
    #[inline(always)]
    pub fn alignment(&self, surface: &Surface, light: Incident) -> f32 {
        match self.highlight {
            Highlight::Phong => phong_alignment(surface, light),
            Highlight::Blinn => blinn_alignment(surface, light),
        }
    }

    /// Whether there is any highlight to speak of. Over most of a glossy surface there is none.
    #[inline(always)]
    pub fn shows(&self, alignment: f32) -> bool {
        alignment > self.faintest
    }

    /// The share of a light that is mirrored: `strength × max(0, alignment)^shininess` (equation
    /// 10.5).
    #[inline(always)]
    pub fn specular_term(&self, alignment: f32, light: Incident) -> f32 {
        let highlight = light.strength * pow(alignment, self.shininess);
        if self.shows(alignment) { highlight } else { 0.0 }
    }
}

/// The diffuse and specular sums over all the lights (equation 10.7). Without a `gloss` there are
/// no highlights.
pub fn illuminate(lights: &[Light], surface: &Surface, gloss: Option<Gloss>) -> Illumination {
    lights.iter().fold(Illumination::default(), |sums, light| sums.plus(light, 1.0, surface, gloss))
}

/// The sum of the ambient lights.
pub fn ambient(lights: &[Light]) -> Rgb {
    lights.iter().fold(Rgb::BLACK, |sum, light| match light {
        Light::Ambient(color) => sum + *color,
        _ => sum,
    })
}

/// The point and the normal that flat shading lights: the centroid, and the face's own normal on
/// the side that we see, given whether its corners look `clockwise` to us (equation 11.1).
#[inline(always)]
pub fn facet([a, b, c]: [Point3<f32>; 3], clockwise: bool) -> (Point3<f32>, Vector3<f32>) {
    // Shrinking the sides to about 1 first keeps the product in range for a model of any size.
    let (first, second) = (b - a, c - a);
    let scale = 1.0 / (first.x.abs() + first.y.abs() + first.z.abs()).at_least(f32::MIN_POSITIVE);
    let normal = (first * scale).cross(&(second * scale));
    (a + (first + second) * (1.0 / 3.0), if clockwise { -normal } else { normal })
}
