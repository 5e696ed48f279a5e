//! The life cycle of the things in a game: start, update, late update, destroy.
//!
//! Each thing is an [`Actor`], and all of them share one *world*, of any type `W`. A step goes
//! through the whole [`Cast`] once for each phase, so no actor begins a phase until all have
//! finished the one before.
//!
//! ```
//! use rasterbook::engine::{Actor, Actors, Cast, step_cast};
//!
//! /// Seconds left to burn. The world is the number of candles that are alight.
//! struct Candle(f32);
//!
//! impl Actor<u32> for Candle {
//!     fn start(&mut self, alight: &mut u32) {
//!         *alight += 1;
//!     }
//!     fn update(&mut self, _: &mut u32, dt: f32, _: &mut Actors<u32>) {
//!         self.0 -= dt;
//!     }
//!     fn is_finished(&self, _: &u32) -> bool {
//!         self.0 <= 0.0
//!     }
//!     fn destroy(&mut self, alight: &mut u32) {
//!         *alight -= 1;
//!     }
//! }
//!
//! let mut cast = Cast::new(0);
//! cast.add(Candle(0.5));
//! cast.add(Candle(2.0));
//! step_cast(&mut cast, 1.0);
//! assert_eq!(cast.world, 1);
//! ```

/// Something that lives in a world of type `W`. Every method may be left out.
#[expect(unused_variables, reason = "the names document methods that do nothing by default")]
pub trait Actor<W> {
    /// Called once, before its first update.
    fn start(&mut self, world: &mut W) {}

    /// Moves it on by `dt` seconds. Actors that it pushes on `waiting` start in the next step.
    fn update(&mut self, world: &mut W, dt: f32, waiting: &mut Actors<W>) {}

    /// Called when every actor has been updated: the time to follow or to aim at another.
    fn late_update(&mut self, world: &mut W, dt: f32) {}

    /// Whether it should be destroyed at the end of this step.
    fn is_finished(&self, world: &W) -> bool {
        false
    }

    /// Called once, last of all, to undo what `start` did.
    fn destroy(&mut self, world: &mut W) {}
}

/// A list of actors of any kinds.
pub type Actors<W> = Vec<Box<dyn Actor<W>>>;

/// A world, and everything that acts in it.
#[derive(Default)]
pub struct Cast<W> {
    /// What the actors share.
    pub world: W,
    /// Those that have yet to start, in the order that they were added.
    pub waiting: Actors<W>,
    /// Those that have started and not been destroyed, oldest first.
    pub living: Actors<W>,
}

impl<W> Cast<W> {
    /// A world with no actors.
    pub fn new(world: W) -> Self {
        Self { world, waiting: Vec::new(), living: Vec::new() }
    }

    /// Adds an actor, which starts in the next step.
    pub fn add(&mut self, actor: impl Actor<W> + 'static) {
        self.waiting.push(Box::new(actor));
    }

    /// Destroys every living actor, as at the end of a level. Those that never started are just
    /// dropped.
    pub fn clear(&mut self) {
        self.waiting.clear();
        self.living.drain(..).for_each(|mut actor| actor.destroy(&mut self.world));
    }
}

/// One step of `dt` seconds: each phase in turn, and within a phase the oldest actor first.
pub fn step_cast<W>(cast: &mut Cast<W>, dt: f32) {
    let Cast { world, waiting, living } = cast;
    for mut actor in waiting.drain(..) {
        actor.start(world);
        living.push(actor);
    }
    for actor in living.iter_mut() {
        actor.update(world, dt, waiting);
    }
    for actor in living.iter_mut() {
        actor.late_update(world, dt);
    }
    for mut actor in living.extract_if(.., |actor| actor.is_finished(world)).collect::<Vec<_>>() {
        actor.destroy(world);
    }
}
