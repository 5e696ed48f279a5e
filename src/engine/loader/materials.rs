//! From a model's parts to objects: what its own materials say, and what the scene file overrides.

use std::path::Path;
use std::sync::Arc;

use super::{Loader, beside};
use crate::engine::scene_file::ObjectTable;
use crate::engine::{Mask, NodeId, Object, Opacity, Paint, SharedPart};
use crate::io::{FileError, ModelMaterial};
use crate::math::Matrix4;
use crate::render::{Blend, Material, NormalMap, Rgb, Texture};

/// How far white stands above black in a bump map, as a share of its width.
const BUMP_HEIGHT: f32 = 0.01;

impl Loader<'_> {
    /// Hangs each part of a model from a node. What the table sets overrides the model's own materials.
    pub(super) fn add_parts(
        &mut self,
        model: &Path,
        parts: Vec<SharedPart>,
        node: NodeId,
        scene_file: &Path,
        table: &ObjectTable,
    ) -> Result<(), FileError> {
        let clear = table.blend.is_some_and(|blend| blend != Blend::Opaque);
        let named_texture = table
            .texture
            .as_ref()
            .map(|name| self.texture(&beside(scene_file, name), clear))
            .transpose()?;
        let height = table
            .bump_map
            .as_ref()
            .map(|_| table.bump_height.map_or(BUMP_HEIGHT, |height| height.0));
        let relief = table.normal_map.as_ref().or(table.bump_map.as_ref());
        let relief = relief
            .map(|name| self.maker.get::<NormalMap>(&beside(scene_file, name), height))
            .transpose()?;
        let name = model.file_name().unwrap_or_default().to_string_lossy();
        for SharedPart { mesh, bounds, material: own, .. } in parts {
            let bounds = bounds.ok_or_else(|| FileError::new(model, "is out of range"))?;
            let (texture, blend) = match &named_texture {
                Some(named) => (Some(named.clone()), Blend::Opaque),
                None => self.own_texture(&own, clear, !mesh.uvs().is_empty()),
            };
            let relief = relief.clone().or_else(|| {
                let made = self
                    .maker
                    .get(own.relief.as_ref()?, own.bump.map(|strength| strength * BUMP_HEIGHT));
                self.optional(made).filter(|_| !mesh.uvs().is_empty())
            });

            let usual = Material::matte(
                table.diffuse.map(|color| color.0).or(own.diffuse).unwrap_or(Rgb::WHITE),
            );
            let mut material = Material {
                ambient: table.ambient.map(|color| color.0),
                specular: table
                    .specular
                    .map(|color| color.0)
                    .or(own.specular)
                    .unwrap_or(usual.specular),
                shininess: table
                    .shininess
                    .map(|n| n.0)
                    .or(own.shininess)
                    .unwrap_or(usual.shininess),
                highlight: table.highlight.unwrap_or_default(),
                emission: table
                    .emission
                    .map(|color| color.0)
                    .or(own.emission)
                    .unwrap_or(usual.emission),
                blend,
                mirror: table.mirror.map_or(usual.mirror, |color| color.0),
                blur: table.blur.map_or(usual.blur, |degrees| degrees.0.min(360.0).to_radians()),
                two_sided: table.two_sided.unwrap_or(false),
                ..usual
            };
            if let Some(opacity) = table.opacity.map(|n| n.0).or(own.opacity).filter(|&n| n < 1.0) {
                material = material.translucent(opacity);
            }
            material.blend = table.blend.unwrap_or(material.blend);
            if relief.is_some() && mesh.uvs().is_empty() {
                self.scene.warnings.push(FileError::new(
                    model,
                    "has no texture coordinates, so its relief will not show",
                ));
            }
            let transform = Matrix4::identity();
            self.scene.graph.show(Some(node), transform, self.scene.objects.len(), bounds);
            self.scene.objects.push(Object {
                name: name.to_string(),
                mesh,
                transform,
                bounds,
                material,
                texture,
                wrap: table.wrap.or(own.wrap).unwrap_or_default(),
                relief,
                casts_shadow: table.casts_shadow.unwrap_or(true),
            });
        }
        Ok(())
    }

    /// A texture, with its opacity only if it may be `clear`.
    pub(super) fn texture(&mut self, path: &Path, clear: bool) -> Result<Arc<Texture>, FileError> {
        self.maker.get(path, if clear { Opacity::Kept } else { Opacity::Ignored })
    }

    /// The texture that a model's material names, and how it joins the picture.
    fn own_texture(
        &mut self,
        own: &ModelMaterial,
        clear: bool,
        has_uvs: bool,
    ) -> (Option<Arc<Texture>>, Blend) {
        if let (Some(path), None, true) = (&own.texture, &own.opacity_map, clear) {
            let texture = self.texture(path, true);
            return (self.optional(texture), Blend::Opaque);
        }
        // If one of two files is missing, the other still serves.
        let both = own.texture.as_ref().zip(own.opacity_map.clone().map(Mask::From));
        let alone = [
            own.texture.as_ref().zip(Some(Mask::Own)),
            own.opacity_map.as_ref().zip(Some(Mask::Only)),
        ];
        let paint = [both].into_iter().chain(alone).flatten().find_map(|(path, mask)| {
            let made = self.maker.get::<Paint>(path, mask);
            self.optional(made)
        });
        // Without UVs it would all be the colour, or the hole, of one corner.
        paint
            .filter(|_| has_uvs)
            .map_or((None, Blend::Opaque), |paint| (Some(paint.texture.clone()), paint.blend))
    }

    /// What only a model names: if it cannot be read, warn and do without.
    fn optional<T>(&mut self, made: Result<T, FileError>) -> Option<T> {
        made.map_err(|fault| self.scene.warnings.push(fault)).ok()
    }
}
