//! Sprites: soft spots of light or smoke, by the hundred thousand.
//!
//! A sprite is too small and too simple to be worth two triangles. It is projected as one point,
//! becomes an ellipse on the screen, and fades from its middle to its rim. It gives light and takes
//! none, is hidden by opaque things, and hides nothing from the Z-buffer.
//!
//! All the sprites over a pixel are gathered into one [`Layer`], which is laid over the finished picture.

mod shadow;

pub use shadow::{Shadowed, SpriteShadow};

use std::ops::Range;

use super::tiled::batch::{BATCH, Table};
use super::{Blend, Camera, CameraError, Frame, Rect, Rgb, Rgba, Size, Varying};
use crate::math::fast::round_to_int;
use crate::math::{Lanes, Matrix4, Point2, Point3, Vector2, Vector3, to_homogeneous};
use crate::varying;

/// The least radius on the screen, in pixels. Smaller spots would twinkle as they cross the pixels.
pub const SMALLEST: f32 = 1.25;

/// A soft spot in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// Its middle.
    pub position: Point3<f32>,
    /// The distance at which it has faded to nothing.
    pub radius: f32,
    /// It is drawn out this far to each side, as a fast spark is along its path.
    pub streak: Vector3<f32>,
    /// Its light, and the opacity at its middle.
    pub color: Rgba,
}
varying!(Sprite { position: Point3<f32>, radius: f32, streak: Vector3<f32>, color: Rgba });

/// Some sprites of a frame.
pub(super) struct Cloud<'a> {
    pub count: usize,
    /// 1 if they veil what is behind them, and 0 if they only add to it.
    pub hides: f32,
    pub source: Box<dyn Source + 'a>,
}

/// The function that makes a cloud's sprites. Like a shader, it is called through `dyn` once a batch.
pub(super) trait Source: Sync {
    fn one(&self, k: usize) -> Sprite;
    fn batch(&self, range: Range<usize>, table: &mut Table<{ Sprite::FLOATS }>);
}

impl<F: Fn(usize) -> Sprite + Sync> Source for F {
    fn one(&self, k: usize) -> Sprite {
        self(k)
    }

    fn batch(&self, range: Range<usize>, table: &mut Table<{ Sprite::FLOATS }>) {
        for (lane, k) in (0..BATCH).zip(range) {
            table.set(lane, self(k));
        }
    }
}

impl<'a> Frame<'a> {
    /// Adds `count` sprites, of which `sprite(k)` is number `k`. It is called from several threads.
    ///
    /// They come after all the meshes, in this order. With [`Blend::Additive`] they glow, and with any
    /// other they veil. One that is not finite, or whose middle is not between `near` and `far`, is left out.
    pub fn sprites(
        &mut self,
        count: usize,
        blend: Blend,
        sprite: impl Fn(usize) -> Sprite + Sync + 'a,
    ) {
        self.clouds.push(Cloud {
            count,
            hides: f32::from(blend != Blend::Additive),
            source: Box::new(sprite),
        });
    }
}

/// A camera and a picture's size, as sprites need them.
#[derive(Clone, Copy, Debug)]
pub struct Projector {
    world_to_clip: Matrix4<f32>,
    size: Size,
    /// How many pixels a metre spans where the clip-space `w` is 1.
    zoom: f32,
}

/// A sprite on the screen. Pixel centres are at whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Splat {
    center: Point2<f32>,
    /// The two axes of the ellipse, each divided by the square of its length.
    along: Vector2<f32>,
    across: Vector2<f32>,
    /// Half the width and height of the box round it, or less than 0 if it is left out.
    reach: Vector2<f32>,
    /// The depth of its middle.
    pub depth: f32,
    /// Its light, and the opacity at its middle.
    pub color: Rgba,
}
varying!(Splat { center: Point2<f32>, along: Vector2<f32>, across: Vector2<f32>, reach: Vector2<f32>, depth: f32, color: Rgba });

impl Projector {
    /// For this camera, and a picture of this size.
    pub fn new(camera: &Camera, size: Size) -> Result<Self, CameraError> {
        let world_to_clip = camera.world_to_clip(size.aspect())?;
        Ok(Self { world_to_clip, size, zoom: size.height() as f32 / camera.height_at(1.0) })
    }

    /// A sprite's ellipse: its radius `r` across, and `√(r² + ‖s‖²)` along its streak `s`, all in pixels.
    ///
    /// One that would be under [`SMALLEST`] is widened to that and dimmed by the ratio of the areas,
    /// so that it gives the same light.
    #[inline(always)]
    pub fn splat(&self, Sprite { position, radius, streak, color }: Sprite) -> Splat {
        let (half_width, half_height) =
            (self.size.width() as f32 / 2.0, self.size.height() as f32 / 2.0);
        let (clip, tip) = (
            to_homogeneous(&self.world_to_clip, position),
            to_homogeneous(&self.world_to_clip, position + streak),
        );
        let per_w = 1.0 / clip.w;
        let (x, y) = (clip.x * per_w, clip.y * per_w);
        // The derivative of x/w along the streak, by the quotient rule.
        let s = Vector2::new((tip.x - x * tip.w) * half_width, (y * tip.w - tip.y) * half_height)
            * per_w;

        let (true_radius, length_squared) = (radius * self.zoom * per_w, s.dot(&s));
        let r = true_radius.at_least(SMALLEST);
        let long = (r * r + length_squared).sqrt();
        let dimming =
            true_radius * (true_radius * true_radius + length_squared).sqrt() / (r * long);
        let way = if length_squared > 1e-6 {
            s * (1.0 / length_squared.sqrt())
        } else {
            Vector2::new(1.0, 0.0)
        };

        let finite = (x + y + long + dimming + color.rgb.r + color.rgb.g + color.rgb.b).abs()
            < f32::INFINITY;
        let seen = finite & (clip.z.abs() <= clip.w) & (true_radius > 0.0) & (color.alpha > 0.0);
        let reach = Vector2::new((r * r + s.x * s.x).sqrt(), (r * r + s.y * s.y).sqrt());
        Splat {
            center: Point2::new((1.0 + x) * half_width - 0.5, (1.0 - y) * half_height - 0.5),
            along: way * (1.0 / long),
            across: Vector2::new(-way.y, way.x) * (1.0 / r),
            reach: if seen { reach } else { Vector2::new(-1.0, -1.0) },
            depth: clip.z * per_w,
            color: color.rgb.with_alpha(color.alpha.at_most(1.0) * dimming),
        }
    }
}

impl Splat {
    /// The pixels of `area` that it may touch.
    #[inline(always)]
    pub fn bounds(&self, area: Rect) -> Rect {
        let span = |middle: f32, reach: f32, from: i32, to: i32| {
            let pixel = |c: f32| round_to_int(c.within(from as f32, to as f32));
            (pixel((middle - reach).ceil()), pixel((middle + reach).floor() + 1.0))
        };
        let (left, right) = span(self.center.x, self.reach.x, area.left, area.right);
        let (top, bottom) = span(self.center.y, self.reach.y, area.top, area.bottom);
        Rect { left, top, right, bottom }
    }

    /// Its opacity at pixel (x, y) (equation 20.11): `α max(0, 1 − q)²`, where `q` is the square of the distance from its
    /// middle, counted so that the rim is at 1.
    #[inline(always)]
    pub fn opacity_at<T: Lanes>(&self, x: T, y: T) -> T {
        let (x, y) = (x - self.center.x, y - self.center.y);
        let (u, v) = (x * self.along.x + y * self.along.y, x * self.across.x + y * self.across.y);
        let inside = (x.constant(1.0) - (u * u + v * v)).at_least(x.constant(0.0));
        inside * inside * self.color.alpha
    }
}

/// What the sprites over one pixel do together: it ends as `light + clear × behind`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer<T> {
    /// The red, green and blue that they add.
    pub light: [T; 3],
    /// The share of what is behind that gets through them.
    pub clear: T,
}

impl Layer<f32> {
    /// No sprites.
    pub const EMPTY: Self = Self { light: [0.0; 3], clear: 1.0 };

    /// The light of a pixel that showed `behind`.
    #[inline(always)]
    pub fn over(self, behind: Rgb) -> Rgb {
        Rgb::from(self.light) + behind * self.clear
    }
}

impl<T: Lanes> Layer<T> {
    /// This layer with one more sprite in front, which `hides` is 1 for a veil and 0 for a glow
    /// (equation 20.12). It is [`Blend::apply`], with what is behind left unknown.
    #[inline(always)]
    pub fn with(self, color: Rgb, opacity: T, hides: f32) -> Self {
        let (kept, [r, g, b]) = (opacity * -hides + 1.0, self.light);
        Self {
            light: [
                r * kept + opacity * color.r,
                g * kept + opacity * color.g,
                b * kept + opacity * color.b,
            ],
            clear: self.clear * kept,
        }
    }
}
