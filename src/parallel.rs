//! Work on all cores.
//!
//! A part of the model is made by the first thread that asks for it, while others wait. A pool
//! thread takes on other jobs while it waits for its own, and could so end up waiting for itself.
//! Work that may ask for a part therefore runs on plain threads, and the pool never asks.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::ScopedJoinHandle;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Not rayon's global pool, all of whose threads a program that calls us may be using to do so.
static POOL: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().expect("the system can start threads"));

/// Maps items in their order. `work` must not ask the model for a part.
pub(crate) fn map<'a, T: Sync, U: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> U + Sync + Send,
) -> Vec<U> {
    match items {
        [] | [_] => items.iter().map(work).collect(),
        _ => POOL
            .install(|| items.par_iter().with_max_len(1 + items.len() / 256).map(work).collect()),
    }
}

/// Maps items in their order, with `work` that may wait for a part of the model.
pub(crate) fn map_waiting<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let others = POOL.current_num_threads().min(items.len().saturating_sub(1));
        let threads: Vec<_> = (0..others).map(|_| scope.spawn(take_turns)).collect();
        let mut results = take_turns();
        for thread in threads {
            results.extend(finish(thread));
        }
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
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
