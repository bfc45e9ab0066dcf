//! The faults that the lower layers have by themselves.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::Known;
use crate::map::Map;
use crate::rules::{self, Rule};

/// It lasts from one check to the next, as a save in the mod leaves the game as it was.
#[derive(Default)]
pub(crate) struct Inherited(Mutex<Option<Arc<Lower>>>);

struct Lower {
    map: Arc<Map>,
    by_rule: FxHashMap<&'static str, OnceLock<Known>>,
}

impl Inherited {
    /// What a rule finds on the layers below a map's topmost.
    pub fn below(&self, map: &Map, rule: &'static Rule) -> Known {
        let Some(lower) = map.shared_lower().map(|lower| self.kept_for(lower)) else {
            return Known::default();
        };
        lower.by_rule[rule.name].get_or_init(|| Known::on(&lower.map, rule)).clone()
    }

    fn kept_for(&self, map: &Arc<Map>) -> Arc<Lower> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|kept| !Arc::ptr_eq(&kept.map, map) && !map.reads_like(&kept.map));
        Arc::clone(kept.get_or_insert_with(|| {
            let by_rule = rules::all().map(|rule| (rule.name, OnceLock::new())).collect();
            Arc::new(Lower { map: Arc::clone(map), by_rule })
        }))
    }
}
