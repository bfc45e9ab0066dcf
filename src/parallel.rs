//! Work on all cores.
//!
//! A part of the model is made by the first thread that asks for it, while others wait. A pool
//! thread takes on other jobs while it waits for its own, and could so end up waiting for itself.
//! Work that may ask for a part therefore runs on plain threads, and the pool never asks.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::ScopedJoinHandle;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Not rayon's global pool, all of whose threads a program that calls us may be using to do so.
static POOL: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().expect("the system can start threads"));

/// Maps items in their order. `work` must not ask the model for a part.
pub(crate) fn map<'a, T: Sync, U: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> U + Sync + Send,
) -> Vec<U> {
    gather(items, work, in_pool)
}

/// Maps items in their order, with `work` that may wait for a part of the model.
pub(crate) fn map_waiting<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    gather(items, work, on_plain_threads)
}

/// A job for each index. As a trait object, so that the threads' code is compiled only once.
type Job<'a> = &'a (dyn Fn(usize) + Sync);

fn gather<'a, T: Sync, U: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> U + Sync,
    run: fn(usize, Job),
) -> Vec<U> {
    if items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let results: Vec<_> = items.iter().map(|_| Mutex::new(None)).collect();
    run(items.len(), &|index| {
        let result = work(&items[index]);
        *results[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    });
    let take = |result: Mutex<Option<U>>| result.into_inner().ok().flatten();
    results.into_iter().map(|result| take(result).expect("each job has run")).collect()
}

fn in_pool(count: usize, job: Job) {
    POOL.install(|| in_halves(0..count, 1 + count / 256, job));
}

/// Splits the work until no part has over `most` jobs. An idle thread takes a part.
fn in_halves(indices: Range<usize>, most: usize, job: Job) {
    if indices.len() <= most {
        return indices.for_each(job);
    }
    let middle = indices.start.midpoint(indices.end);
    rayon_core::join(
        || in_halves(indices.start..middle, most, job),
        || in_halves(middle..indices.end, most, job),
    );
}

fn on_plain_threads(count: usize, job: Job) {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.take_while(|&index| index < count).for_each(job);
    };
    std::thread::scope(|scope| {
        let others = POOL.current_num_threads().min(count - 1);
        let threads: Vec<_> = (0..others).map(|_| scope.spawn(take_turns)).collect();
        take_turns();
        threads.into_iter().for_each(finish);
    });
}

/// Does two jobs at once, each of which may wait for a part of the model.
pub(crate) fn join<T: Send, U>(
    one: impl FnOnce() -> T + Send,
    other: impl FnOnce() -> U,
) -> (T, U) {
    std::thread::scope(|scope| {
        let first = scope.spawn(one);
        let second = other();
        (finish(first), second)
    })
}

fn finish<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
