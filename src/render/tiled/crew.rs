//! Sharing a list of tasks among threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, Yield};

/// Handing work to a thread takes microseconds, and waking one tens, so each must have at least this much to do. The
/// unit of work is roughly a nanosecond.
const WORK_PER_HAND: usize = 15_000;

/// How long a thread with nothing to do keeps looking for work before it sleeps. The gaps between
/// stages, and between the pictures of one frame, are shorter than this.
const PATIENCE: Duration = Duration::from_micros(500);

/// The calling thread and its helpers.
pub struct Crew {
    helpers: Option<ThreadPool>,
    /// How many are staying awake for more work.
    lingering: Arc<AtomicUsize>,
}

impl Crew {
    pub fn new(helpers: Option<ThreadPool>) -> Self {
        Self { helpers, lingering: Arc::default() }
    }

    /// The number of threads, the caller's included.
    fn size(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// How many threads are worth using on this much work.
    pub fn hands_for(&self, work: usize) -> usize {
        (work / WORK_PER_HAND).clamp(1, self.size())
    }

    /// Wakes the helpers that this much work will want, ahead of time.
    pub fn rouse(&self, work: usize) {
        let Some(helpers) = &self.helpers else { return };
        for _ in self.lingering.load(Relaxed) + 1..self.hands_for(work) {
            let lingering = Arc::clone(&self.lingering);
            lingering.fetch_add(1, Relaxed);
            helpers.spawn(move || {
                while wait_for(|| rayon::yield_now() == Some(Yield::Executed)) {}
                lingering.fetch_sub(1, Relaxed);
            });
        }
    }

    /// Does every task, with one thread for each of the `benches`, which is its private working
    /// memory. Each thread takes the next task when it is free. The caller starts at once, and
    /// does not wait for its helpers to wake.
    pub fn share<Bench: Send, Task: Send>(
        &self,
        benches: &mut [Bench],
        tasks: Vec<Task>,
        perform: impl Fn(&mut Bench, Task) + Sync,
    ) {
        let queue = Mutex::new(tasks.into_iter());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |bench: &mut Bench| {
            while let Some(task) = next() {
                perform(bench, task);
            }
        };
        match (&self.helpers, benches) {
            (Some(helpers), [own, others @ ..]) if !others.is_empty() => {
                let busy = AtomicUsize::new(others.len());
                helpers.in_place_scope(|scope| {
                    for bench in others {
                        scope.spawn(|_| {
                            work(bench);
                            busy.fetch_sub(1, Relaxed);
                        });
                    }
                    work(own);
                    // The scope would wait by sleeping, and waking takes longer than a last task does.
                    wait_for(|| busy.load(Relaxed) == 0);
                    std::thread::yield_now();
                });
            }
            (_, benches) => work(&mut benches[0]),
        }
    }
}

/// Waits for something without sleeping, and returns whether it came in time.
fn wait_for(has_come: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !has_come() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        std::thread::yield_now();
    }
    true
}
