//! Sharing a list of tasks among threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;

/// Waking a thread takes tens of microseconds, so each must have at least this much to do. The
/// unit of work is roughly a nanosecond.
const WORK_PER_HAND: usize = 30_000;

/// How often the caller looks to see whether its helpers are done, before it sleeps: about a millisecond.
const PATIENCE: usize = 4000;

/// The calling thread and its helpers.
pub struct Crew {
    helpers: Option<ThreadPool>,
}

impl Crew {
    pub fn new(helpers: Option<ThreadPool>) -> Self {
        Self { helpers }
    }

    /// The number of threads, the caller's included.
    fn size(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// How many threads are worth using on this much work.
    pub fn hands_for(&self, work: usize) -> usize {
        (work / WORK_PER_HAND).clamp(1, self.size())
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
                    for _ in (0..PATIENCE).take_while(|_| busy.load(Relaxed) > 0) {
                        std::thread::yield_now();
                    }
                    std::thread::yield_now();
                });
            }
            (_, benches) => work(&mut benches[0]),
        }
    }
}
