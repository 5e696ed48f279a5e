//! Shadow maps: a point is in shadow if the light cannot see it.
//!
//! So first draw the scene from the light, and keep only the Z-buffer. That is the *shadow map*.
//! To light a point, find it in that picture. If the map holds something nearer there, that
//! something is in the way.
//!
//! Put a light in [`Frame::shadow_lights`](super::Frame::shadow_lights), and the pipeline does both.

mod casting;

pub(super) use casting::cast;

use super::{Image, Light};
use crate::math::fast::round_to_int;
use crate::math::{Lanes, Matrix4, Point3, Vector3, lerp, to_homogeneous, transform_point};

/// How a frame's shadows are made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowOptions {
    /// The side of a map in texels, from 16 to [`MAX_RESOLUTION`](Self::MAX_RESOLUTION), or `None`
    /// for half as many texels as the picture has pixels. A lamp among the objects needs six maps, and
    /// they get half this side.
    pub resolution: Option<u32>,
    /// How many texels a point is lifted off its surface, so that it does not shadow itself.
    pub bias: f32,
    /// Whether to mix the verdicts of four texels, or take the nearest one's.
    pub smooth: bool,
}

impl ShadowOptions {
    /// The longest side of a map.
    pub const MAX_RESOLUTION: u32 = 4096;
}

impl Default for ShadowOptions {
    fn default() -> Self {
        Self { resolution: None, bias: 2.0, smooth: true }
    }
}

/// What one light sees.
#[derive(Clone, Debug)]
pub struct ShadowMap {
    /// The light.
    pub light: Light,
    pub(super) eye: LightEye,
    /// The bits of each depth. The six faces of a cube stand one above another.
    pub(super) depths: Image,
}

/// The camera at a light.
#[derive(Clone, Copy, Debug)]
pub(super) struct LightEye {
    /// From the world to its view space. For a cube, that has the world's axes.
    view: Matrix4<f32>,
    projection: Matrix4<f32>,
    /// Whether it looks all six ways.
    pub cube: bool,
    side: f32,
    /// How far to lift a point whose clip-space `w` is 1.
    lift: f32,
    smooth: bool,
}

/// A point's place among four texels of a shadow map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lookup {
    /// The index of the one at the upper left.
    pub(super) index: u32,
    /// How far the point is from that one's centre towards the next column, from 0 to 1.
    pub s: f32,
    /// And towards the next row.
    pub t: f32,
    /// Its own depth, as the light sees it. Outside the map it is −∞, so that nothing is nearer.
    pub depth: f32,
}

/// Where to test a point, so that its own surface does not shadow it (equation 13.7).
///
/// `p + h N`. A flat surface is safe at any tilt if `h` is at least √2 texels.
#[inline(always)]
pub fn lifted(position: Point3<f32>, normal: Vector3<f32>, height: f32) -> Point3<f32> {
    position + normal * height
}

/// The share of a light that reaches a point, given the four `stored` depths round it, the upper
/// pair first (equation 13.6).
///
/// Each texel says 1 unless it holds something nearer than `depth`, and those *verdicts* are
/// interpolated. Interpolating the depths would invent a surface between a caster and the floor.
#[inline(always)]
pub fn lit_share(stored: [f32; 4], depth: f32, s: f32, t: f32) -> f32 {
    let lit = |k: usize| if stored[k] < depth { 0.0 } else { 1.0 };
    lerp(lerp(lit(0), lit(1), s), lerp(lit(2), lit(3), s), t)
}

/// Which face of a cube round the light a point is seen on (+x, −x, +y, −y, +z or −z), and the point
/// in that face's view space. The largest coordinate decides.
#[inline(always)]
fn cube_face(p: Point3<f32>) -> (f32, Point3<f32>) {
    let (face, right, up, ahead) =
        if p.y.abs() > p.x.abs() { (2.0, p.x, p.z, p.y) } else { (0.0, p.z, p.y, p.x) };
    let (face, right, up, ahead) =
        if p.z.abs() > ahead.abs() { (4.0, -p.x, p.y, p.z) } else { (face, right, up, ahead) };
    let (face, right) = if ahead < 0.0 { (face + 1.0, -right) } else { (face, right) };
    (face, Point3::new(right, up, -ahead.abs()))
}

impl LightEye {
    /// See [`ShadowMap::look_up`]. `cube` is `self.cube`, given apart so that a loop can fix it.
    #[inline(always)]
    pub fn look_up(&self, cube: bool, position: Point3<f32>, normal: Vector3<f32>) -> Lookup {
        // In perspective a texel grows with the distance, w. Without, w is 1.
        let seen = transform_point(&self.view, position);
        let ahead =
            if cube { seen.x.abs().at_least(seen.y.abs()).at_least(seen.z.abs()) } else { -seen.z };
        let w = self.projection.m44 - self.projection.m43 * ahead;

        let seen = transform_point(&self.view, lifted(position, normal, self.lift * w));
        let (face, seen) = if cube { cube_face(seen) } else { (0.0, seen) };
        let clip = to_homogeneous(&self.projection, seen);
        let inside = (clip.x.abs() < clip.w) & (clip.y.abs() < clip.w);
        let per_w = 1.0 / clip.w;

        let (column, s) = self.split(clip.x * per_w);
        let (row, t) = self.split(-clip.y * per_w);
        let above = (round_to_int(face * self.side + row) as u32)
            .wrapping_mul(round_to_int(self.side) as u32);
        let depth = if inside { clip.z * per_w } else { f32::NEG_INFINITY };
        Lookup { index: above.wrapping_add(round_to_int(column) as u32), s, t, depth }
    }

    /// The texel centre before a coordinate that runs from −1 to 1, and how far past it that is.
    #[inline(always)]
    fn split(&self, c: f32) -> (f32, f32) {
        let texels = ((c + 1.0) * (self.side / 2.0) - 0.5).within(0.0, self.side - 1.001);
        let (before, past) = (texels.floor(), texels - texels.floor());
        (before, if self.smooth { past } else { f32::from(past >= 0.5) })
    }
}

impl ShadowMap {
    /// Finds a point of a surface in the map, after [lifting](lifted) it along its unit normal.
    pub fn look_up(&self, position: Point3<f32>, normal: Vector3<f32>) -> Lookup {
        self.eye.look_up(self.eye.cube, position, normal)
    }

    /// The four depths round a point that this map [looked up](Self::look_up), the upper pair first.
    pub fn stored(&self, lookup: Lookup) -> [f32; 4] {
        let (first, side) = (lookup.index as usize, self.depths.size().width() as usize);
        [0, 1, side, side + 1].map(|offset| f32::from_bits(self.depths.pixels()[first + offset]))
    }

    /// The share of the light that reaches a point of a surface, from 0 to 1.
    pub fn share_at(&self, position: Point3<f32>, normal: Vector3<f32>) -> f32 {
        let lookup = self.look_up(position, normal);
        lit_share(self.stored(lookup), lookup.depth, lookup.s, lookup.t)
    }

    /// The depth in a texel of the map, from −1 to 1, or ∞ where the light sees nothing.
    ///
    /// # Panics
    /// If that is outside its [`size`](Self::size).
    pub fn depth(&self, x: u32, y: u32) -> f32 {
        f32::from_bits(self.depths.pixel(x, y))
    }

    /// Its width and height: a square, or six in a column.
    pub fn size(&self) -> super::Size {
        self.depths.size()
    }
}
