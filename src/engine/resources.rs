//! The resource manager: one copy of each thing that is made from files, for as long as it is wanted.
//!
//! A resource is handed out in an `Arc`, whose count says how many hold it. One that nobody holds
//! stays, in case it is wanted again, until [`Resources::collect`] needs the room.
//!
//! ```
//! use std::sync::Arc;
//!
//! use rasterbook::engine::{Resources, Scene};
//! use rasterbook::io::{Bundle, Source};
//!
//! let files: [(_, &[u8]); 2] = [
//!     ("hut.toml", b"[[object]]\nmodel = 'roof.obj'"),
//!     ("roof.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"),
//! ];
//! let resources = Resources::new(Source::Bundle(Bundle::from_iter(files).into()));
//! let hut = resources.get::<Scene>("hut.toml", ())?;
//! assert!(Arc::ptr_eq(&hut, &resources.get("./hut.toml", ())?));
//! assert_eq!(resources.table().len(), 2);
//!
//! drop(hut);
//! resources.collect(0);
//! assert!(resources.table().is_empty());
//! # Ok::<(), rasterbook::io::FileError>(())
//! ```

mod ahead;
mod kinds;
mod maker;
mod paint;

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use self::ahead::Pending;
pub use self::kinds::{Opacity, SharedModel, SharedPart};
pub use self::maker::Maker;
pub use self::paint::{Mask, Paint};
use crate::io::{Bundle, FileError, Files, Progress, Source, Stamp};

/// Something that is made from a file, and perhaps from other resources.
pub trait Resource: Send + Sync + Sized + 'static {
    /// A word for the table, such as "texture".
    const KIND: &'static str;
    /// How it is to be made. Each value that prints differently gives a different resource.
    type Options: Debug + Send + 'static;

    /// Makes it. All that it needs must come through the `maker`, which notes what that was.
    fn make(path: &Path, options: Self::Options, maker: &mut Maker) -> Result<Self, FileError>;

    /// About how much memory it takes, apart from the resources that it needs.
    fn bytes(&self) -> usize;
}

/// A resource of any type.
type Held = Arc<dyn Any + Send + Sync>;
/// A resource's path, options and type.
type Key = (PathBuf, String, TypeId);

struct Entry {
    kind: &'static str,
    /// A failure is kept too, so that it is not tried again until its files change.
    outcome: Result<Held, FileError>,
    bytes: usize,
    /// The resources that it is made of. Holding them keeps its references intact.
    parts: Vec<Held>,
    /// Every file that it or its parts looked for.
    files: BTreeMap<PathBuf, Stamp>,
    last_wanted: u64,
}

impl Entry {
    /// Its handles, and the resources that it is a part of (equation 28.5). The table's own
    /// reference does not count.
    fn holders(&self) -> usize {
        self.outcome.as_ref().map_or(0, |held| Arc::strong_count(held) - 1)
    }
}

#[derive(Default)]
struct Table {
    entries: BTreeMap<Key, Entry>,
    /// How many times anything has been asked for.
    requests: u64,
}

/// What is known of one resource: its *metadata*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Its file.
    pub path: PathBuf,
    /// Its [`Resource::KIND`].
    pub kind: &'static str,
    /// How many references to it there are, those of other resources included.
    pub holders: usize,
    /// Its own memory.
    pub bytes: usize,
    /// How many resources it is made of.
    pub parts: usize,
    /// The number of the last request for it. The lowest has been unwanted for longest.
    pub last_wanted: u64,
    /// Why it could not be made, if it could not.
    pub fault: Option<FileError>,
}

/// Which resource is to go next, if any must: of those that nobody holds, the one that has been
/// unwanted for longest, while all of them together are over the `budget` of bytes (equation 28.6).
pub fn next_to_evict(table: &[Listing], budget: usize) -> Option<usize> {
    let is_over = table.iter().map(|listing| listing.bytes).sum::<usize>() > budget;
    let unheld = table.iter().enumerate().filter(|(_, listing)| is_over && listing.holders == 0);
    unheld.min_by_key(|(_, listing)| listing.last_wanted).map(|(index, _)| index)
}

/// The table of resources. Its clones are the same table, and any thread may use one.
#[derive(Clone, Default)]
pub struct Resources {
    /// How much of the latest long file has been read.
    pub progress: Progress,
    source: Source,
    table: Arc<Mutex<Table>>,
    /// Whether each spelling of a path counts as a file of its own, as it must for linking.
    by_spelling: bool,
}

impl Resources {
    /// An empty table, whose files come from here.
    pub fn new(source: Source) -> Self {
        Self { source, ..Self::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The one copy of a resource, which is made now if there is none.
    pub fn get<T: Resource>(
        &self,
        path: impl AsRef<Path>,
        options: T::Options,
    ) -> Result<Arc<T>, FileError> {
        Maker::new(self, Vec::new()).get(path.as_ref(), options)
    }

    /// Every resource, in order of path.
    pub fn table(&self) -> Vec<Listing> {
        self.lock().listings()
    }

    /// Drops resources that nobody holds, until the rest fit in a `budget` of bytes or all are held.
    /// It forgets failures too. It returns the bytes that are left.
    pub fn collect(&self, budget: usize) -> usize {
        self.collect_by(|table| next_to_evict(table, budget))
    }

    /// The same, but `choose` says which line of the table goes next.
    pub fn collect_by(&self, choose: impl Fn(&[Listing]) -> Option<usize>) -> usize {
        let mut table = self.lock();
        table.entries.retain(|_, entry| entry.outcome.is_ok());
        let mut listings = table.listings();
        while let Some(k) = choose(&listings)
            && let Some(key) = table.entries.keys().nth(k).cloned()
        {
            table.entries.remove(&key);
            listings.remove(k);
            // Dropping a whole lets go of its parts.
            for (listing, entry) in listings.iter_mut().zip(table.entries.values()) {
                listing.holders = entry.holders();
            }
        }
        table.entries.values().map(|entry| entry.bytes).sum()
    }

    /// Forgets each resource that came from a file that has changed since, and says whether there
    /// was one. Whoever holds it keeps the old copy, and the next request makes a new one.
    pub fn forget_changed(&self) -> bool {
        let mut table = self.lock();
        let has_changed = |(path, stamp): (&PathBuf, &Stamp)| self.source.stamp(path) != *stamp;
        table.entries.extract_if(.., |_, entry| entry.files.iter().any(has_changed)).count() > 0
    }

    /// *Links* a resource: a bundle of just the files that it needs, from which it can be made again
    /// by the same path.
    pub fn link<T: Resource>(
        &self,
        path: impl AsRef<Path>,
        options: T::Options,
    ) -> Result<Bundle, FileError> {
        // A copy in this table may have been read by another path, which a bundle could not follow.
        let afresh = Self { by_spelling: true, ..Self::new(self.source.clone()) };
        let mut maker = Maker::new(&afresh, Vec::new());
        maker.get::<T>(path.as_ref(), options)?;
        let mut files = Files::new(self.source.clone(), self.progress.clone());
        let mut bundle = Bundle::default();
        for path in maker.files.noted.keys() {
            if files.has(path) {
                bundle.insert(path, files.bytes(path)?);
            }
        }
        Ok(bundle)
    }
}

impl Table {
    fn listings(&self) -> Vec<Listing> {
        let listing = |((path, ..), entry): (&Key, &Entry)| Listing {
            path: path.clone(),
            kind: entry.kind,
            holders: entry.holders(),
            bytes: entry.bytes,
            parts: entry.parts.len(),
            last_wanted: entry.last_wanted,
            fault: entry.outcome.as_ref().err().cloned(),
        };
        self.entries.iter().map(listing).collect()
    }
}
