//! The shadow that sprites cast on scenery.

use super::Sprite;
use crate::geometry::Bounds;
use crate::math::{Matrix4, Vector2, Vector3, direction_of, to_homogeneous};
use crate::render::{
    Blend, Camera, CameraError, Corner, Filter, Frame, Image, Lens, Material, Pixel, Renderer, Rgb,
    Rgba, Sampler, Settings, Shader, ShadowOptions, Size, Texture, Transforms, Vertex, Wrap,
};

/// A picture of how much of a distant light gets through some sprites.
///
/// Each lets `1 − α` through, and a product is the same in any order, so it is the sprites drawn in
/// black over white, as the light sees them. It holds no depth, so it is for scenery that is behind them all.
#[derive(Clone, Debug)]
pub struct SpriteShadow {
    texture: Texture,
    world_to_clip: Matrix4<f32>,
}

impl SpriteShadow {
    /// Draws those of the sprites that are within `bounds`, in a picture from 4 to 4096 `texels` across
    /// (equation 20.13).
    pub fn new(
        renderer: &mut Renderer,
        towards_light: Vector3<f32>,
        bounds: Bounds,
        texels: u32,
        count: usize,
        sprite: impl Fn(usize) -> Sprite + Sync,
    ) -> Result<Self, CameraError> {
        let (back, radius) = (
            direction_of(towards_light).ok_or(CameraError::EyeAtTarget)?,
            bounds.radius().max(1e-3),
        );
        let camera = Camera {
            up: Vector3::ith(back.iamin(), 1.0),
            lens: Lens::Orthographic { height: 2.0 * radius },
            near: 0.0,
            far: 4.0 * radius,
            ..Camera::looking_at(bounds.center() + back * (2.0 * radius), bounds.center())
        };
        let mut frame = Frame::new(camera);
        frame.background = Some(Rgb::WHITE);
        frame.sprites(count, Blend::Alpha, |k| {
            let sprite = sprite(k);
            Sprite { color: Rgb::BLACK.with_alpha(sprite.color.alpha), ..sprite }
        });
        let side = texels.clamp(4, ShadowOptions::MAX_RESOLUTION);
        let mut image = Image::new(Size::clamped(side, side));
        renderer.render(&frame, &mut image)?;

        // The edge stands for everything beyond it, so it must be clear.
        let (pixels, side) = (image.pixels_mut(), side as usize);
        for k in 0..side {
            [k, (side - 1) * side + k, k * side, k * side + side - 1]
                .into_iter()
                .for_each(|index| pixels[index] = u32::MAX);
        }
        Ok(Self { texture: Texture::opaque(&image), world_to_clip: camera.world_to_clip(1.0)? })
    }

    /// A shader for scenery under this shadow, which dims all but the ambient light. The shadow takes
    /// the place of the material's own texture and relief.
    pub fn on<'a>(&'a self, material: Material<'a>) -> Shadowed<'a> {
        let texture = Some(Sampler::new(&self.texture).filter(Filter::Bilinear).wrap(Wrap::Clamp));
        Shadowed {
            material: Material { texture, relief: None, ..material },
            world_to_clip: self.world_to_clip,
        }
    }
}

/// See [`SpriteShadow::on`].
#[derive(Clone, Copy, Debug)]
pub struct Shadowed<'a> {
    material: Material<'a>,
    world_to_clip: Matrix4<f32>,
}

impl Shader for Shadowed<'_> {
    type Varying = ();

    fn settings(&self) -> Settings<'_> {
        self.material.settings()
    }

    #[inline(always)]
    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, ()) {
        let corner = transforms.place(vertex);
        let seen = to_homogeneous(&self.world_to_clip, corner.position);
        (Corner { uv: Vector2::new(0.5 + 0.5 * seen.x, 0.5 + 0.5 * seen.y), ..corner }, ())
    }

    #[inline(always)]
    fn pixel(&self, pixel: Pixel, (): ()) -> Rgba {
        let (diffuse, specular) =
            (pixel.diffuse * pixel.texel.rgb, pixel.specular * pixel.texel.rgb);
        self.material.pixel(Pixel { diffuse, specular, texel: Rgb::WHITE.opaque(), ..pixel }, ())
    }
}
