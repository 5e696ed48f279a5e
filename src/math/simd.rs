//! Choosing vector instructions at run time.
//!
//! The fast loops are compiled once for each instruction set of the target's family, and one
//! binary picks the widest that its processor has.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use fearless_simd::Level;

static LIMIT: AtomicU8 = AtomicU8::new(u8::MAX);

/// The widest instructions that may be used.
pub(crate) fn simd_level() -> Level {
    InstructionSet::widest(InstructionSet::Avx512).1
}

/// A family of vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    /// What every processor of the target has: SSE2 on x86-64, Neon on Arm and SIMD in WebAssembly, with 4 lanes.
    Baseline,
    /// x86-64 with 4 lanes and more operations.
    Sse4,
    /// x86-64 with 8 lanes.
    Avx2,
    /// x86-64 with 16 lanes.
    Avx512,
}

impl InstructionSet {
    /// Every set, narrowest first.
    pub const ALL: [Self; 4] = [Self::Baseline, Self::Sse4, Self::Avx2, Self::Avx512];

    /// The sets that this processor has, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|set| set.level().is_some())
    }

    /// Keeps every fast loop of this program to this set or a narrower one, from now on.
    pub fn limit_program(self) {
        LIMIT.store(self as u8, Relaxed);
    }

    /// The widest set that this processor has, up to `cap`.
    pub(crate) fn widest(cap: Self) -> (Self, Level) {
        let allowed =
            Self::ALL.into_iter().filter(|&set| set as u8 <= LIMIT.load(Relaxed).min(cap as u8));
        let widest = allowed.rev().find_map(|set| Some((set, set.level()?)));
        widest.unwrap_or((Self::Baseline, Level::baseline()))
    }

    fn level(self) -> Option<Level> {
        match self {
            Self::Baseline => Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse4 => Level::new().as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => Level::new().as_avx512().map(Level::Avx512),
            #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
            _ => None,
        }
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Baseline => "baseline",
            Self::Sse4 => "sse4.2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

impl FromStr for InstructionSet {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().replace(['-', '_', '.'], "").as_str() {
            "baseline" | "sse2" | "neon" => Ok(Self::Baseline),
            "sse4" | "sse42" => Ok(Self::Sse4),
            "avx2" => Ok(Self::Avx2),
            "avx512" => Ok(Self::Avx512),
            _ => Err("the instruction sets are baseline (or sse2, neon), sse4.2, avx2 and avx512"),
        }
    }
}
