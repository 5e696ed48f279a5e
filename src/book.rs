//! What lets a chapter's laws and its demo run on more than one version of a formula.
//!
//! Versions are passed round as function pointers, so solving an exercise never rebuilds the library.

/// One formula of a chapter, in all its versions. `F` is a function pointer.
///
/// ```
/// use rasterbook::book::{Formula, Version};
///
/// const DOUBLE: Formula<fn(i32) -> i32> = Formula {
///     library: |x| 2 * x,
///     mistakes: &[("squared", "Right only for 0 and 2", |x| x * x)],
///     exercise: None,
/// };
/// assert_eq!(DOUBLE.pick(Version::default())(3), 6);
/// assert_eq!(DOUBLE.pick(Version { name: "squared", about: "" })(3), 9);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Formula<F: 'static> {
    /// The right one. It is also the solution of the exercise.
    pub library: F,
    /// Classic wrong ones: each one's name, its symptom, and itself.
    pub mistakes: &'static [(&'static str, &'static str, F)],
    /// The reader's own, with its name.
    pub exercise: Option<(&'static str, F)>,
}

/// What is said of a version that is an exercise.
pub(crate) const ANSWER: &str = "Running on your answer";

/// Which version of a chapter's formulas a demo runs on. The default is the library's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    /// The word that `--set version=` takes.
    pub name: &'static str,
    /// What to expect of it.
    pub about: &'static str,
}

impl Default for Version {
    fn default() -> Self {
        Self { name: "correct", about: "" }
    }
}

impl<F: Copy> Formula<F> {
    /// The function of that name, or the library's if the version belongs to another formula.
    pub fn pick(&self, version: Version) -> F {
        let mut others =
            self.mistakes.iter().map(|&(name, _, mistake)| (name, mistake)).chain(self.exercise);
        others.find(|(name, _)| *name == version.name).map_or(self.library, |(_, other)| other)
    }
}

/// A [`Formula`] of any signature.
pub trait Versions {
    /// All its versions but the library's.
    fn versions(&self) -> Vec<Version>;
}

impl<F: Copy> Versions for Formula<F> {
    fn versions(&self) -> Vec<Version> {
        let mistakes = self.mistakes.iter().map(|&(name, about, _)| Version { name, about });
        mistakes.chain(self.exercise.map(|(name, _)| Version { name, about: ANSWER })).collect()
    }
}
