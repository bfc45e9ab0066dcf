//! Spares the work on the findings that a save has left as they were.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::findings::{Details, PageFinding};
use super::picture;
use super::places::PageLocation;
use crate::engine::Checked;
use crate::finding::Finding;
use crate::map::{Input, Map};
use crate::source::Location;

/// The findings of the check before, each with how the page shows it, by their fingerprints.
#[derive(Default)]
pub(super) struct EarlierFindings<'a>(FxHashMap<&'a str, (&'a Finding, &'a Arc<Details>)>);

impl<'a> EarlierFindings<'a> {
    /// There are none if any finding may lie elsewhere on the map now.
    pub fn of(before: &'a Checked, shown: &'a [PageFinding], now: &Map) -> Self {
        if !have_one_picture(&before.map, now) {
            return Self::default();
        }
        let details = FxHashMap::from_iter(shown.iter().map(|it| (&*it.id, &it.details)));
        let findings = before.report.findings.iter();
        let pairs = findings.filter_map(|it| Some((it, *details.get(&*it.fingerprint)?)));
        Self(pairs.map(|pair| (&*pair.0.fingerprint, pair)).collect())
    }

    pub fn details(&self, map: &Map, finding: &Finding) -> Option<&'a Arc<Details>> {
        let &(old, details) = self.0.get(&*finding.fingerprint)?;
        let mut places = old.locations.iter().zip(&finding.locations).zip(&details.places);
        // Most lines of a saved file still look as they did.
        let is_same = says_the_same(old, finding)
            && places.all(|((old, new), shown)| {
                is_untouched(old, new) || PageLocation::of(map, new) == *shown
            });
        is_same.then_some(details)
    }
}

/// The engine gives the same source for a file until that is saved.
fn is_untouched(old: &Location, new: &Location) -> bool {
    Arc::ptr_eq(&old.source, &new.source) && old.extent == new.extent && old.label == new.label
}

fn says_the_same(old: &Finding, new: &Finding) -> bool {
    old.locations.len() == new.locations.len()
        && (old.rule, old.severity, old.safety()) == (new.rule, new.severity, new.safety())
        && (&old.message, &old.hints) == (&new.message, &new.hints)
        && (&old.provinces, &old.names) == (&new.provinces, &new.names)
        && (&old.caused_by, &old.symptoms) == (&new.caused_by, &new.symptoms)
}

/// Whether the bitmaps have their sizes still, and each province and river its pixels.
fn have_one_picture(old: &Map, new: &Map) -> bool {
    let sizes = |map: &Map| {
        let images = map.images();
        [&images.provinces, &images.rivers, &images.terrain, &images.heightmap, &images.trees]
            .map(|bitmap| bitmap.as_ref().ok().map(|it| (it.header.size, it.is_exact())))
    };
    let patches = |map: &Map| {
        let provinces = map.provinces().iter().flat_map(|provinces| &provinces.all);
        Vec::from_iter(provinces.map(|it| (it.id, it.patch)))
    };
    is_shared(old.geometry(), new.geometry())
        && is_shared(old.rivers(), new.rivers())
        && old.size().as_deref().ok() == new.size().as_deref().ok()
        && sizes(old) == sizes(new)
        && patches(old) == patches(new)
        && picture::owners(old) == picture::owners(new)
}

fn is_shared<T>(old: &Input<T>, new: &Input<T>) -> bool {
    old.as_ref().ok().map(Arc::as_ptr) == new.as_ref().ok().map(Arc::as_ptr)
}
