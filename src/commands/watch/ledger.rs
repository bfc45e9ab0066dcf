//! Tells which findings are new and which are mended, from one check to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::finding::{Finding, Gap, Report, Severity};

#[derive(Default)]
pub(super) struct Ledger {
    entries: Vec<Entry>,
}

/// A finding that was reported. It keeps no place, which would keep that version of the file alive.
pub(super) struct Entry {
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    fingerprint: String,
    /// What its rule could not look at, and found it all the same.
    gaps: Rc<BTreeSet<Gap>>,
}

pub(super) struct Changes<'a> {
    pub new: Vec<&'a Finding>,
    pub mended: Vec<Entry>,
}

impl Changes<'_> {
    pub fn is_empty(&self) -> bool {
        self.new.is_empty() && self.mended.is_empty()
    }
}

impl Ledger {
    /// A finding that is gone because its rule has lost an input is not mended. It stays on the
    /// books, and so is not new either when the input is back.
    pub fn update<'a>(&mut self, report: &'a Report) -> Changes<'a> {
        let mut gaps: BTreeMap<_, Rc<BTreeSet<_>>> = BTreeMap::new();
        for entry in &report.not_checked {
            Rc::make_mut(gaps.entry(entry.rule).or_default()).insert(entry.gap.clone());
        }
        let no_gaps = Rc::default();
        let gaps_of = |rule| gaps.get(rule).unwrap_or(&no_gaps);

        let known: FxHashSet<_> = self.entries.iter().map(|entry| &entry.fingerprint).collect();
        let findings = report.findings.iter();
        let new = findings.clone().filter(|found| !known.contains(&found.fingerprint)).collect();

        let present: FxHashSet<_> = findings.clone().map(|found| &found.fingerprint).collect();
        let gone = self.entries.drain(..).filter(|entry| !present.contains(&entry.fingerprint));
        let (mended, out_of_sight): (Vec<_>, Vec<_>) =
            gone.partition(|entry| gaps_of(entry.rule).is_subset(&entry.gaps));
        self.entries.extend(findings.map(|finding| Entry {
            rule: finding.rule,
            severity: finding.severity,
            message: finding.message.clone(),
            fingerprint: finding.fingerprint.clone(),
            gaps: Rc::clone(gaps_of(finding.rule)),
        }));
        self.entries.extend(out_of_sight);
        Changes { new, mended }
    }
}
