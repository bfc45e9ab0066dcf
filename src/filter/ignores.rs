//! The config's `[[ignore]]` tables.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::selection;
use crate::config::{ConfigFile, Ignore};
use crate::finding::wording::quote;
use crate::finding::{Error, Finding, Fingerprint, Location};
use crate::layers::normalize;
use crate::rules::{Check, Rule};

#[derive(Default)]
pub(crate) struct Ignores {
    entries: Vec<Entry>,
}

struct Entry {
    ignore: Ignore,
    rules: &'static [Rule],
    place: Location,
    is_used: AtomicBool,
}

impl Ignores {
    pub fn new(file: Option<&ConfigFile>) -> Result<Self, Error> {
        let Some(file) = file else { return Ok(Self::default()) };
        let entry = |ignore: &Ignore| {
            let (rules, place) =
                (selection::named_in(file, &ignore.rule)?, file.source.at(ignore.rule.span));
            Ok(Entry { ignore: ignore.clone(), rules, place, is_used: AtomicBool::new(false) })
        };
        Ok(Self { entries: file.ignores.iter().map(entry).collect::<Result<_, Error>>()? })
    }

    /// The finding is built only if the rule has an ignore.
    pub(super) fn hide(&self, rule: &Rule, describe: &dyn Fn() -> Finding) -> bool {
        let (mut finding, mut is_hidden) = (None, false);
        for entry in self
            .entries
            .iter()
            .filter(|entry| entry.rules.iter().any(|named| named.name == rule.name))
        {
            if matches(&entry.ignore, finding.get_or_insert_with(describe)) {
                entry.is_used.store(true, Relaxed);
                is_hidden = true;
            }
        }
        is_hidden
    }

    /// The rule `unused-ignore`.
    pub fn report_unused(&self, check: &mut Check, was_checked: impl Fn(&Rule) -> bool) {
        let unused = self.entries.iter().filter(|entry| !entry.is_used.load(Relaxed));
        for Entry { ignore, place, .. } in
            unused.filter(|entry| entry.rules.iter().all(&was_checked))
        {
            let fault = Fingerprint::of(&place.source).name(&ignore.rule.value);
            let fault = ignore.provinces.iter().flatten().fold(fault, Fingerprint::value);
            let fault =
                ignore.names.iter().chain(&ignore.files).flatten().fold(fault, Fingerprint::value);
            check.report(
                ignore
                    .pixels
                    .iter()
                    .map(|pixels| pixels.top_left())
                    .fold(fault, Fingerprint::value),
                || {
                    Finding::new(
                        place.clone(),
                        format!("this ignore of {} matches nothing", quote(&ignore.rule.value)),
                    )
                    .advise("delete it: the fault is mended, or its conditions do not all hold")
                },
            );
        }
    }
}

/// Every condition that is given must hold, each for any of its values.
fn matches(ignore: &Ignore, finding: &Finding) -> bool {
    let is_in = |pattern: &String| {
        finding.locations.iter().any(|place| matches_path(pattern, &place.source.key))
    };
    let mut boxes = finding.locations.iter().filter_map(Location::pixels);
    ignore.provinces.as_ref().is_none_or(|ids| ids.iter().any(|id| finding.provinces.contains(id)))
        && ignore
            .names
            .as_ref()
            .is_none_or(|names| names.iter().any(|name| finding.names.contains(name)))
        && ignore.files.as_ref().is_none_or(|patterns| patterns.iter().any(is_in))
        && ignore.pixels.is_none_or(|area| boxes.any(|pixels| area.overlaps(pixels)))
}

/// A pattern is a file or a folder, in any letter case, where `*` stands for any text.
fn matches_path(pattern: &str, path: &str) -> bool {
    let pattern = normalize(pattern).to_lowercase();
    let Some((start, rest)) = pattern.split_once('*') else {
        return path
            .strip_prefix(&pattern)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = path.strip_prefix(start).and_then(|path| path.strip_suffix(end));
    inside
        .and_then(|inside| {
            middle.split('*').try_fold(inside, |rest, part| Some(rest.split_once(part)?.1))
        })
        .is_some()
}

#[cfg(test)]
mod tests {
    use super::matches_path;

    #[test]
    fn a_pattern_is_a_file_a_folder_or_has_stars() {
        for pattern in ["map/lakes/a.txt", "Map\\Lakes\\", "./map", "*.txt", "map/*/a*", "map/**"] {
            assert!(matches_path(pattern, "map/lakes/a.txt"), "{pattern}");
        }
        for pattern in ["map/lake", "a.txt", "*.bmp", "map/*x*lakes*"] {
            assert!(!matches_path(pattern, "map/lakes/a.txt"), "{pattern}");
        }
    }
}
