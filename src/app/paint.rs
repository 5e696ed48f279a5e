//! Paints the interface. egui lays it out as triangles, and our own rasterizer draws them.

use egui::epaint::{ClippedPrimitive, ImageData, Primitive};
use egui::{Color32, TextureId, TexturesDelta};

use super::Result;
use crate::geometry::Mesh;
use crate::math::{Lanes, Vector2, Vector4};
use crate::render::texture::unweighted;
use crate::render::{
    Blend, Camera, Corner, Filter, Frame, Image, Pixel, Rect, Renderer, Rgb, Rgba, Sampler,
    Settings, Shader, Size, Texture, Transforms, Vertex,
};

/// Keeps egui's sheet of letters, the only texture that the interface uses.
#[derive(Default)]
pub(super) struct Painter {
    sheet: Option<(Image, Texture)>,
}

impl Painter {
    /// Takes in the letters that egui has added.
    pub fn update(&mut self, mut changes: TexturesDelta) {
        if let Some(patches) = changes.set.get(&TextureId::default()) {
            let mut sheet = self.sheet.take().map(|(image, _)| image);
            for patch in patches {
                let ImageData::Color(letters) = &patch.image;
                let [width, height] = letters.resolution();
                if patch.pos.is_none() {
                    sheet = Some(Image::new(Size::clamped(width as u32, height as u32)));
                }
                let Some(sheet) = &mut sheet else { continue };
                let ([left, top], stride) =
                    (patch.pos.unwrap_or_default(), sheet.size().width() as usize);
                // egui's v runs downwards and ours upwards, so the sheet is kept upside down.
                let rows = sheet.pixels_mut().chunks_mut(stride).rev().skip(top);
                for (row, coverage) in rows.zip(letters.pixels().chunks(width.max(1))) {
                    for (pixel, covered) in row[left..].iter_mut().zip(coverage) {
                        *pixel = u32::from(covered.a()) << 24 | 0xFF_FFFF;
                    }
                }
            }
            self.sheet = sheet.map(|image| {
                let texture = Texture::new(&image);
                (image, texture)
            });
        }
        changes.clear();
    }

    /// Draws egui's meshes over the image, at `scale` pixels to the point.
    pub fn paint(
        &self,
        renderer: &mut Renderer,
        image: &mut Image,
        primitives: &[ClippedPrimitive],
        scale: f32,
    ) -> Result {
        let Some((_, texture)) = &self.sheet else { return Ok(()) };
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(shapes) = primitive else { continue };
            let rect = in_pixels(clip_rect.intersect(shapes.calc_bounds().expand(1.0)), scale);
            let rect = rect.intersect(image.size().rect());
            let Some(target) = image.region(rect) else { continue };

            let place = |at: egui::Pos2| {
                [at.x * scale - rect.left as f32, at.y * scale - rect.top as f32, 0.0]
            };
            let vertices = || shapes.vertices.iter();
            let mesh = Mesh::new(
                vertices().map(|v| place(v.pos)),
                shapes.indices.as_chunks().0.iter().copied(),
            )?
            .with_uvs(vertices().map(|v| Vector2::new(v.uv.x, v.uv.y)))?
            .with_colors(vertices().map(|v| premultiplied(v.color)))?;

            let mut frame = Frame::new(Camera::default());
            frame.background = None;
            frame.draw(&mesh, Flat(texture));
            renderer.render(&frame, target)?;
        }
        Ok(())
    }
}

/// A rectangle in egui's points, as whole pixels.
pub(super) fn in_pixels(rect: egui::Rect, scale: f32) -> Rect {
    let pixel = |points: f32| (points * scale).round().within(-1e6, 1e6) as i32;
    Rect {
        left: pixel(rect.min.x),
        top: pixel(rect.min.y),
        right: pixel(rect.max.x),
        bottom: pixel(rect.max.y),
    }
}

/// Linear light times opacity. Interpolating that lets an edge fade out without going dark.
fn premultiplied(color: Color32) -> Rgba {
    let [r, g, b, a] = color.to_srgba_unmultiplied();
    Rgb::from_srgb(u32::from_be_bytes([0, r, g, b])).opaque() * (f32::from(a) / 255.0)
}

/// Draws triangles whose corners are given in pixels.
struct Flat<'a>(&'a Texture);

impl Shader for Flat<'_> {
    type Varying = ();

    fn settings(&self) -> Settings<'_> {
        let texture = Some(Sampler::new(self.0).filter(Filter::Nearest));
        Settings { texture, blend: Blend::Alpha, two_sided: true, ..Settings::default() }
    }

    #[inline(always)]
    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, ()) {
        let x = 2.0 * vertex.position.x / transforms.size.width() as f32 - 1.0;
        let y = 1.0 - 2.0 * vertex.position.y / transforms.size.height() as f32;
        (Corner { clip: Vector4::new(x, y, 0.0, 1.0), ..transforms.place(vertex) }, ())
    }

    #[inline(always)]
    fn pixel(&self, Pixel { color, texel, .. }: Pixel, (): ()) -> Rgba {
        unweighted(color.rgb, color.alpha) * Rgb::WHITE.with_alpha(texel.alpha)
    }
}
