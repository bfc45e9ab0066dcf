//! Work on all cores.
//!
//! A part of the model is made by the first thread that asks for it, while others wait. A thread
//! of a pool takes on other jobs while it waits, and could so end up waiting for itself. So there
//! is no pool: the caller does its own jobs, with helpers that it starts and that do nothing else.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::{self, Scope};

/// A thread takes its jobs in batches, of which there are about this many.
const BATCHES: usize = 256;

static CORES: LazyLock<usize> = LazyLock::new(|| {
    #[expect(clippy::disallowed_methods, reason = "no result depends on it")]
    let chosen = std::env::var("EU4_MAPLINT_THREADS").ok().and_then(|it| it.parse().ok());
    chosen.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
});

/// The threads that are in any [`map`].
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// Maps items in their order, on the cores that other such work leaves free.
pub(crate) fn map<'a, T: Sync, U: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> U + Sync + Send,
) -> Vec<U> {
    gather(items, work, &BUSY)
}

/// Like [`map`], for `work` that may wait for a part of the model, and so keeps no core busy.
pub(crate) fn map_waiting<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    gather(items, work, &AtomicUsize::new(0))
}

/// Does two jobs at once, each of which may wait for a part of the model.
pub(crate) fn join<T: Send, U>(
    one: impl FnOnce() -> T + Send,
    other: impl FnOnce() -> U,
) -> (T, U) {
    thread::scope(|scope| {
        let first = scope.spawn(one);
        let second = other();
        (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
    })
}

fn gather<'a, T: Sync, U: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> U + Sync,
    busy: &AtomicUsize,
) -> Vec<U> {
    if items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let results: Vec<_> = items.iter().map(|_| Mutex::new(None)).collect();
    let job = |index: usize| {
        let result = work(&items[index]);
        *results[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    };
    Jobs { job: &job, count: items.len(), next: AtomicUsize::new(0), busy }.run();
    let take = |result: Mutex<Option<U>>| result.into_inner().ok().flatten();
    results.into_iter().map(|result| take(result).expect("each job has run")).collect()
}

struct Jobs<'a> {
    /// A trait object, so that the threads' code is compiled only once.
    job: &'a (dyn Fn(usize) + Sync),
    count: usize,
    next: AtomicUsize,
    busy: &'a AtomicUsize,
}

impl Jobs<'_> {
    fn run(&self) {
        thread::scope(|scope| self.take_turns(scope, Core::take(self.busy)));
    }

    /// A core may come free at any time, so each batch looks for one.
    fn take_turns<'s>(&'s self, scope: &'s Scope<'s, '_>, _: Core) {
        let batch = 1 + self.count / BATCHES;
        let starts = std::iter::repeat_with(|| self.next.fetch_add(batch, Relaxed));
        for start in starts.take_while(|&start| start < self.count) {
            let end = self.count.min(start + batch);
            if end < self.count
                && let Some(core) = Core::take_if_free(self.busy)
            {
                // If the system has no thread to give, this one does the work.
                let _ = thread::Builder::new().spawn_scoped(scope, || self.take_turns(scope, core));
            }
            (start..end).for_each(self.job);
        }
    }
}

/// Counts a thread as busy until it is dropped.
struct Core<'a>(&'a AtomicUsize);

impl<'a> Core<'a> {
    fn take(busy: &'a AtomicUsize) -> Self {
        busy.fetch_add(1, Relaxed);
        Self(busy)
    }

    fn take_if_free(busy: &'a AtomicUsize) -> Option<Self> {
        let one_more = |count| (count < *CORES).then_some(count + 1);
        busy.try_update(Relaxed, Relaxed, one_more).is_ok().then(|| Self(busy))
    }
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_also_in_work_within_work() {
        for count in [0, 1, 2, BATCHES, BATCHES * 3 + 1] {
            let items = Vec::from_iter(0..count);
            let sums = map_waiting(&items, |&one| map(&[0, 1, 2], |other| one + other));
            assert!(sums.into_iter().eq((0..count).map(|it| [it, it + 1, it + 2])));
        }
    }

    #[test]
    fn every_core_gets_a_job() {
        let items = vec![(); 8.min(*CORES)];
        let all_have_started = std::sync::Barrier::new(items.len());
        let threads = map_waiting(&items, |()| {
            all_have_started.wait();
            thread::current().id()
        });
        assert_eq!(std::collections::HashSet::<_>::from_iter(threads).len(), items.len());
    }
}
