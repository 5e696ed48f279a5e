//! Looks: colour, opacity and shape, worked out from a particle's age, height or speed.

use std::ops::RangeInclusive;

use super::Particle;
use crate::math::{Lanes, Vector3, fast, length};

/// What a [`Gradient`] reads from a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The share of its life that has gone, from 0 to 1.
    Age,
    /// Its y, in metres.
    Height,
    /// Its speed, in metres a second.
    Speed,
}

impl Cue {
    /// Its value for one particle.
    #[inline(always)]
    pub fn of(self, particle: &Particle) -> f32 {
        match self {
            Self::Age => particle.age / particle.life,
            Self::Height => particle.position.y,
            Self::Speed => length(particle.velocity),
        }
    }
}

/// `N` numbers that pass through evenly spaced *stops* as a cue crosses a range.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient<const N: usize> {
    cue: Cue,
    low: f32,
    /// Gaps between stops, for each unit of the cue.
    scale: f32,
    /// The last is repeated, so that every stop has a next.
    stops: Vec<[f32; N]>,
}

impl<const N: usize> Gradient<N> {
    /// The first stop is at the start of the range and the last at its end. With no stops it is
    /// zero, and over an empty range it jumps from the first to the last.
    pub fn new(cue: Cue, range: RangeInclusive<f32>, stops: &[[f32; N]]) -> Self {
        let stops = if stops.is_empty() { &[[0.0; N]] } else { stops };
        let scale = (stops.len() - 1) as f32 / (range.end() - range.start());
        Self { cue, low: *range.start(), scale, stops: [stops, &stops[stops.len() - 1..]].concat() }
    }

    /// From birth to death.
    pub fn over_life(stops: &[[f32; N]]) -> Self {
        Self::new(Cue::Age, 0.0..=1.0, stops)
    }

    /// The same for every particle.
    pub fn constant(value: [f32; N]) -> Self {
        Self::over_life(&[value])
    }

    /// Its value for one particle (equation 20.10).
    ///
    /// `s = (n − 1) clamp((cue − low) / (high − low), 0, 1)`, and then a mix of stops `⌊s⌋` and
    /// `⌊s⌋ + 1` by the fraction of `s`.
    #[inline(always)]
    pub fn of(&self, particle: &Particle) -> [f32; N] {
        if let [only, _] = self.stops[..] {
            return only;
        }
        let last = (self.stops.len() - 2) as u32;
        let s = ((self.cue.of(particle) - self.low) * self.scale).within(0.0, last as f32);
        // At a stop itself, either gap will do.
        let k = (fast::round_to_int(s - 0.5) as u32).min(last);
        let (from, to, t) = (self.stops[k as usize], self.stops[k as usize + 1], s - k as f32);
        std::array::from_fn(|c| from[c] + t * (to[c] - from[c]))
    }
}

/// How a kind of particle is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// Red, green and blue, as linear light.
    pub color: Gradient<3>,
    /// From 0 to 1.
    pub opacity: Gradient<1>,
    /// Multiplies its own size.
    pub growth: Gradient<1>,
    /// The seconds of travel that it is smeared over.
    pub shutter: f32,
}

impl Default for Look {
    /// A round white spot that fades away.
    fn default() -> Self {
        Self {
            color: Gradient::constant([1.0; 3]),
            opacity: Gradient::over_life(&[[1.0], [0.0]]),
            growth: Gradient::constant([1.0]),
            shutter: 0.0,
        }
    }
}

/// How one particle looks now: all that a sprite needs but its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appearance {
    /// Red, green and blue, as linear light.
    pub color: [f32; 3],
    /// From 0 to 1.
    pub opacity: f32,
    /// In metres.
    pub radius: f32,
    /// How far it is stretched, each way.
    pub streak: Vector3<f32>,
}

impl Look {
    /// How one particle looks now.
    #[inline(always)]
    pub fn of(&self, particle: &Particle) -> Appearance {
        Appearance {
            color: self.color.of(particle),
            opacity: self.opacity.of(particle)[0],
            radius: particle.size * self.growth.of(particle)[0],
            streak: particle.velocity * (self.shutter / 2.0),
        }
    }
}
