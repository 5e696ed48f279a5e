//! Bundles: many files packed into one, which is quicker to fetch than a folder and cannot be half copied.
//!
//! ```text
//! "rasterbook bundle 1\n"   then for each file:   name's length, name, content's length, content
//! and last, a checksum of all that
//! ```
//!
//! A length or a checksum is eight bytes, least significant first. A name is UTF-8, with `/` between folders.

use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::sync::Arc;

use super::FileError;

const MARK: &[u8] = b"rasterbook bundle 1\n";

/// Files in memory, by name.
///
/// ```
/// use rasterbook::io::Bundle;
///
/// let mut bundle = Bundle::default();
/// bundle.insert("models/dot.obj", b"v 0 0 0".to_vec());
/// let packed = bundle.pack();
///
/// let copy = Bundle::unpack("level.bundle", &packed)?;
/// assert_eq!(copy.get("scenes/../models/dot.obj"), Some(&b"v 0 0 0"[..]));
/// assert!(Bundle::unpack("level.bundle", &packed[..packed.len() - 1]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle(BTreeMap<String, Arc<[u8]>>);

/// A path as a bundle spells it, with no `.` and with each `..` taken back.
pub(super) fn bundle_name(path: &Path) -> String {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => parts.push(name.to_string_lossy()),
            Component::ParentDir if parts.last().is_some_and(|last| last != "..") => {
                _ = parts.pop()
            }
            Component::ParentDir => parts.push("..".into()),
            _ => (),
        }
    }
    parts.join("/")
}

/// The 64-bit FNV-1a hash. Each step can be undone, so a change to any one byte changes the result.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes()
}

impl Bundle {
    /// Adds a file, in place of any other of that name.
    pub fn insert(&mut self, path: impl AsRef<Path>, content: impl Into<Arc<[u8]>>) {
        self.0.insert(bundle_name(path.as_ref()), content.into());
    }

    /// One file's content.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<&[u8]> {
        self.0.get(&bundle_name(path.as_ref())).map(|content| &**content)
    }

    /// Each file's name and content, in order of name.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, content)| (name.as_str(), &**content))
    }

    /// The whole bundle, to be saved as one file.
    pub fn pack(&self) -> Vec<u8> {
        let mut packed = MARK.to_vec();
        for field in self.files().flat_map(|(name, content)| [name.as_bytes(), content]) {
            packed.extend((field.len() as u64).to_le_bytes());
            packed.extend(field);
        }
        packed.extend(checksum(&packed));
        packed
    }

    /// Undoes [`pack`](Self::pack). `name` is for the errors.
    pub fn unpack(name: impl AsRef<Path>, packed: &[u8]) -> Result<Self, FileError> {
        let fault = |why| FileError::new(name.as_ref(), why);
        let mut rest = packed.strip_prefix(MARK).ok_or_else(|| fault("is not a bundle"))?;
        let sum = rest.split_off(rest.len().saturating_sub(8)..).unwrap_or_default();
        if sum != checksum(&packed[..packed.len() - sum.len()]) {
            return Err(fault("is cut off or damaged: its checksum is wrong"));
        }
        let field = |rest: &mut &'_ [u8]| {
            let length = u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?);
            rest.split_off(..usize::try_from(length).ok()?).map(<[u8]>::to_vec)
        };
        let mut bundle = Self::default();
        while !rest.is_empty() {
            let (path, content) =
                field(&mut rest).zip(field(&mut rest)).ok_or_else(|| fault("is cut off"))?;
            bundle.insert(
                String::from_utf8(path).map_err(|_| fault("is a damaged bundle"))?,
                content,
            );
        }
        Ok(bundle)
    }
}

impl<P: AsRef<Path>, B: Into<Arc<[u8]>>> FromIterator<(P, B)> for Bundle {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut bundle = Self::default();
        files.into_iter().for_each(|(path, content)| bundle.insert(path, content));
        bundle
    }
}
