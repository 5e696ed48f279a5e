//! From a scene file or a bare model to a [`Scene`], reading each model and texture once.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::scene_file::{ObjectTable, SceneFile};
use super::{Object, Scene};
use crate::geometry::{Bounds, Mesh};
use crate::io::{DEFAULT_CREASE, FileError, ModelMaterial, load_obj, load_png, read_text};
use crate::render::{Material, Rgb, Texture};

pub fn load(path: &Path) -> Result<Scene, FileError> {
    let mut loader = Loader::default();
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("toml") => loader.read_scene(path)?,
        Some("obj") => {
            loader.add_object(path, None, &ObjectTable::bare())?;
            loader
                .scene
                .camera(0)
                .map_err(|why| FileError::new(path, format!("cannot be framed: {why}")))?;
        }
        _ => {
            return Err(FileError::new(path, "is neither a scene file (.toml) nor a model (.obj)"));
        }
    }
    Ok(loader.scene)
}

/// A part of a model, ready to be shared.
#[derive(Clone)]
struct Shared {
    mesh: Arc<Mesh>,
    bounds: Option<Bounds>,
    material: ModelMaterial,
}

#[derive(Default)]
struct Loader {
    scene: Scene,
    /// By path and crease angle.
    models: HashMap<(PathBuf, u32), Vec<Shared>>,
    textures: HashMap<PathBuf, Result<Arc<Texture>, FileError>>,
}

impl Loader {
    fn read_scene(&mut self, path: &Path) -> Result<(), FileError> {
        self.scene.sources.push(path.into());
        let text = read_text(path)?;
        let line_at =
            |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let fault = |offset: usize, table: &str, cause: &dyn Display| {
            FileError::at(path, line_at(offset), format!("in {table}: {cause}"))
        };

        let file: SceneFile = toml::from_str(&text).map_err(|error| {
            let Some(span) = error.span() else { return FileError::new(path, error.message()) };
            // Quote the line, since it holds the key.
            let line = line_at(span.start);
            let source = text.lines().nth(line - 1).unwrap_or_default().trim();
            let source: String = source.chars().filter(|c| !c.is_control()).take(80).collect();
            FileError::at(path, line, format!("in `{source}`: {}", error.message()))
        })?;

        let scene = &mut self.scene;
        scene.size = file.image.size.map_or(scene.size, |size| size.0);
        scene.background = file.image.background.map_or(scene.background, |color| color.0);
        (scene.shading, scene.filter) = (file.image.shading, file.image.filter);
        for table in &file.light {
            let light = table.get_ref().light();
            scene.lights.push(light.map_err(|why| fault(table.span().start, "[[light]]", &why))?);
        }
        let camera_at = file.camera.as_ref().map_or(0, |table| table.span().start);
        if let Some(table) = &file.camera {
            scene.viewpoint =
                table.get_ref().viewpoint().map_err(|why| fault(camera_at, "[camera]", &why))?;
        }

        let beside = |name: &String| path.with_file_name("").join(name.replace('\\', "/"));
        for table in &file.object {
            let object = table.get_ref();
            let added = self.add_object(
                &beside(&object.model),
                object.texture.as_ref().map(beside),
                object,
            );
            added.map_err(|inner| FileError {
                inner: Some(inner.into()),
                ..FileError::at(path, line_at(table.span().start), "in [[object]]")
            })?;
        }
        self.scene.camera(0).map_err(|why| fault(camera_at, "[camera]", &why))?;
        Ok(())
    }

    /// Adds each part of a model. What the table sets overrides the model's own materials.
    fn add_object(
        &mut self,
        model: &Path,
        texture: Option<PathBuf>,
        table: &ObjectTable,
    ) -> Result<(), FileError> {
        let named_texture = texture.map(|path| self.texture(&path)).transpose()?;
        let crease =
            table.crease.map_or(DEFAULT_CREASE, |degrees| degrees.0.min(180.0).to_radians());
        let transform = table.transform();
        for Shared { mesh, bounds, material: own } in self.model(model, crease)? {
            let bounds = bounds.and_then(|bounds| bounds.transformed(&transform));
            let bounds =
                bounds.ok_or_else(|| FileError::new(model, "is scaled or moved out of range"))?;
            let texture =
                named_texture.clone().or_else(|| self.optional_texture(own.texture.as_ref()?));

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
                two_sided: table.two_sided,
                ..usual
            };
            if let Some(opacity) = table.opacity.map(|n| n.0).or(own.opacity).filter(|&n| n < 1.0) {
                material = material.translucent(opacity);
            }
            self.scene.objects.push(Object { mesh, transform, bounds, material, texture });
        }
        Ok(())
    }

    fn model(&mut self, path: &Path, crease: f32) -> Result<Vec<Shared>, FileError> {
        let key = (path.to_owned(), crease.to_bits());
        if !self.models.contains_key(&key) {
            let model = load_obj(path, crease)?;
            self.scene.sources.push(path.into());
            self.scene.sources.extend(model.libraries);
            self.scene.warnings.extend(model.warnings);
            let parts = model.parts.into_iter().map(|part| Shared {
                bounds: part.mesh.bounds(),
                mesh: Arc::new(part.mesh),
                material: part.material,
            });
            self.models.insert(key.clone(), parts.collect());
        }
        Ok(self.models[&key].clone())
    }

    fn texture(&mut self, path: &Path) -> Result<Arc<Texture>, FileError> {
        let read = || {
            self.scene.sources.push(path.into());
            load_png(path).map(|image| Arc::new(Texture::opaque(&image)))
        };
        self.textures.entry(path.into()).or_insert_with(read).clone()
    }

    /// A texture that only a model names: if it cannot be read, warn once and do without.
    fn optional_texture(&mut self, path: &Path) -> Option<Arc<Texture>> {
        let first_time = !self.textures.contains_key(path);
        self.texture(path)
            .map_err(|fault| self.scene.warnings.extend(first_time.then_some(fault)))
            .ok()
    }
}
