//! All that outlasts a check. What is made of one file is kept under that file's stamp, so that no
//! file is parsed or scanned twice. Of what is made of many, the latest value is kept.

use std::any::{Any, TypeId};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockWriteGuard};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rustc_hash::FxHashMap;

use super::Stamp;

#[derive(Hash)]
pub(crate) struct CacheKey {
    /// What is made of the file.
    pub purpose: &'static str,
    pub file: Stamp,
    /// Other files that the result depends on.
    pub with: Box<[Stamp]>,
    /// A hash of anything else that it depends on.
    pub settings: u64,
}

impl CacheKey {
    pub fn new(purpose: &'static str, file: Stamp) -> Self {
        Self { purpose, file, with: Box::default(), settings: 0 }
    }
}

struct CacheSlot {
    value: Arc<dyn Any + Send + Sync>,
    /// Whether it has been asked for since the last sweep, and can be trusted after the next.
    keep: AtomicBool,
    is_settled: bool,
}

#[derive(Default)]
pub(crate) struct Cache {
    /// By the hashes of their keys. With whole keys, the table would take megabytes.
    slots: RwLock<FxHashMap<u64, CacheSlot>>,
    /// One value of each type. No sweep drops these.
    latest: Mutex<FxHashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
    has_earlier_work: AtomicBool,
    is_for_one_check: bool,
}

impl Cache {
    /// For a single check and its report. No edit follows, and no file is asked if it has changed.
    pub fn for_one_check() -> Self {
        Self { is_for_one_check: true, ..Self::default() }
    }

    pub fn is_for_one_check(&self) -> bool {
        self.is_for_one_check
    }

    /// Errors are not kept: a file that another program has locked may be free a moment later.
    pub(crate) fn get_or_try<T: Send + Sync + 'static, E>(
        &self,
        key: CacheKey,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&key);
        if let Some(value) = self.get(hash) {
            return Ok(value);
        }
        let is_settled = (key.with.iter().chain([&key.file]))
            .all(|stamp| stamp.version.modified.is_none_or(is_settled));
        let value = Arc::new(make()?);
        self.lock()
            .insert(hash, CacheSlot { value: value.clone(), keep: is_settled.into(), is_settled });
        Ok(value)
    }

    /// The latest value of a type if it `still_holds`, and else a new one, which takes its place.
    pub fn latest_or_try<T: Send + Sync + 'static, E>(
        &self,
        still_holds: impl FnOnce(&T) -> bool,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let kept =
            latest.get(&TypeId::of::<T>()).and_then(|it| Arc::clone(it).downcast::<T>().ok());
        if let Some(kept) = kept.filter(|kept| still_holds(kept)) {
            return Ok(kept);
        }
        let value = Arc::new(make()?);
        latest.insert(TypeId::of::<T>(), value.clone());
        Ok(value)
    }

    pub fn latest<T: Send + Sync + 'static>(&self) -> Option<Arc<T>> {
        self.latest_or_try(|_| true, || Err(())).ok()
    }

    pub fn keep<T: Send + Sync + 'static>(&self, value: T) {
        let _ = self.latest_or_try(|_| false, || Ok::<_, ()>(value));
    }

    /// A kept map holds the cache in turn, so neither is freed until this is called.
    pub fn forget_latest(&self) {
        let _kept =
            std::mem::take(&mut *self.latest.lock().unwrap_or_else(PoisonError::into_inner));
    }

    /// Forgets all that was not used since the last sweep. Call it after each check.
    pub fn sweep(&self) {
        let mut slots = self.lock();
        slots.retain(|_, slot| std::mem::take(slot.keep.get_mut()));
        self.has_earlier_work.store(!slots.is_empty(), Ordering::Relaxed);
    }

    /// Whether the last sweep kept anything.
    pub fn has_earlier_work(&self) -> bool {
        self.has_earlier_work.load(Ordering::Relaxed)
    }

    fn get<T: Send + Sync + 'static>(&self, hash: u64) -> Option<Arc<T>> {
        let slots = self.slots.read().unwrap_or_else(PoisonError::into_inner);
        let slot = slots.get(&hash)?;
        slot.keep.store(slot.is_settled, Ordering::Relaxed);
        Arc::clone(&slot.value).downcast().ok()
    }

    fn lock(&self) -> RwLockWriteGuard<'_, FxHashMap<u64, CacheSlot>> {
        self.slots.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A file written again within one tick of the file system's clock keeps its stamp, so what was
/// read that soon after a write serves for one check only. FAT ticks every two seconds.
fn is_settled(modified: SystemTime) -> bool {
    let has_fine_clock =
        modified.duration_since(UNIX_EPOCH).is_ok_and(|time| time.subsec_nanos() != 0);
    let tick = Duration::from_millis(if has_fine_clock { 20 } else { 2000 });
    modified.elapsed().unwrap_or_else(|future| future.duration()) > tick
}
