//! Files: OBJ models with their materials, BVH motion capture, maps, pictures, bundles and animations.
//!
//! ```
//! use rasterbook::io::{DEFAULT_CREASE, load_image, load_obj};
//!
//! let model = load_obj("assets/teapot.obj", DEFAULT_CREASE)?;
//! let part = &model.parts[0];
//! assert!(part.mesh.triangles().len() > 1000 && model.warnings.is_empty());
//!
//! // A material names its pictures, and leaves them for you to read.
//! let glaze = load_image(part.material.texture.as_ref().ok_or("it has no texture")?)?;
//! assert!(glaze.size().area() > 1);
//!
//! // An error names the file, and the line if there is one.
//! let fault = load_obj("missing.obj", DEFAULT_CREASE).unwrap_err();
//! assert!(fault.to_string().starts_with("missing.obj: "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bundle;
mod bvh;
mod error;
mod find;
mod foreign;
mod input;
mod map;
mod obj;
mod output;
mod picture;
mod png;
mod recording;
mod source;

pub use bundle::Bundle;
pub use bvh::{load_bvh, parse_bvh};
pub use error::FileError;
#[cfg(feature = "app")]
pub(crate) use error::printable;
pub(crate) use error::quoted;
pub(crate) use foreign::{foreign_ending, foreign_format};
pub(crate) use input::read_text;
pub use map::{Query, load_map, load_scenario};
pub use obj::{DEFAULT_CREASE, Model, ModelMaterial, Part, Placement, load_obj, read_obj};
pub use output::{save_bytes, save_with};
pub use picture::{decode_image, load_image};
pub use png::{decode_png, load_png};
pub use recording::{FRAMES_PER_SECOND, Recording, save_image};
pub use source::{Files, Progress, Source, Stamp};
