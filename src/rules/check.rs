//! What a rule works with: the model, and the way to report.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Rule;
use crate::finding::{Cause, Finding, Fingerprint, Severity, Unavailable};
use crate::game::Id;
use crate::map::{Input, MapView};
use crate::source::Source;

/// A rule keeps this many findings, and counts the rest.
pub(crate) const MAX_FINDINGS: usize = 10_000;

/// Decides which faults are reported. It is asked before any message is built.
pub(crate) trait Gate {
    /// The severity to report the fault with, or `None` to hide it. `usual` is its rule's, or milder.
    fn admit(
        &mut self,
        usual: Severity,
        fault: &Fingerprint,
        describe: Describe,
    ) -> Option<Severity>;

    /// How many findings the rule keeps.
    fn max_findings(&self) -> usize {
        MAX_FINDINGS
    }

    /// What it cares about, unless that is every fault.
    fn focus(&self) -> Option<&Focus> {
        None
    }
}

/// The files and provinces of some faults. A rule may spare itself the search for any others.
#[derive(Default)]
pub(crate) struct Focus {
    pub files: BTreeSet<Arc<str>>,
    pub provinces: FxHashSet<Id>,
}

/// Builds a fault's finding. Most gates have no need of it.
pub(crate) type Describe<'a> = &'a dyn Fn() -> Finding;

#[derive(Default)]
pub(crate) struct Outcome {
    pub findings: Vec<Finding>,
    /// Those past the cap are counted too.
    pub counts: BTreeMap<Severity, usize>,
    /// What the rule needs, and could not look at.
    pub lacking: BTreeSet<Unavailable>,
    /// What it asked for, and went on without. `require-complete` does not ask for these.
    pub wished_for: BTreeSet<Unavailable>,
}

/// A fault that has passed the gate.
pub(super) struct Admitted<T> {
    fault: Fingerprint,
    severity: Severity,
    pub member: T,
}

pub(crate) struct Check<'a> {
    pub map: MapView<'a>,
    rule: &'static Rule,
    gate: &'a mut dyn Gate,
    outcome: Outcome,
    /// How often each digest has been given out.
    digests: FxHashMap<u64, u64>,
}

impl<'a> Check<'a> {
    pub(super) fn new(rule: &'static Rule, map: MapView<'a>, gate: &'a mut dyn Gate) -> Self {
        Self { map, rule, gate, outcome: Outcome::default(), digests: FxHashMap::default() }
    }

    pub(super) fn finish(self) -> Outcome {
        self.outcome
    }

    pub(super) fn focus(&self) -> Option<&Focus> {
        self.gate.focus()
    }

    /// An input that the rule can do in part without. Its absence is listed all the same.
    pub(super) fn input<T>(&mut self, input: &'a Input<T>) -> Option<&'a T> {
        input.as_deref().map_err(|unavailable| self.could_not_check(unavailable)).ok()
    }

    pub(super) fn could_not_check(&mut self, unavailable: &Unavailable) {
        self.outcome.lacking.insert(unavailable.clone());
    }

    /// Like [`Self::could_not_check`], for what the game or a parent mod has under a file of the
    /// mod. The mod is whole without that, so `require-complete` does not ask for it.
    pub(super) fn goes_without(&mut self, unavailable: &Unavailable) {
        self.outcome.wished_for.insert(unavailable.clone());
    }

    /// Like [`Self::could_not_check`], for a rule about what files hold: a folder that is left to
    /// the game holds nothing of the mod's.
    pub(super) fn lacks_own_file(&mut self, unavailable: &Unavailable) {
        if unavailable.cause != Cause::NoGame {
            self.could_not_check(unavailable);
        }
    }

    /// Folders add up across layers, so to say that something is not in one takes all of them.
    pub(super) fn sees_all_of(&mut self, folder: &str) -> bool {
        let sees_all = self.map.stack.knows_all_of(folder);
        if !sees_all {
            self.could_not_check(&Unavailable::new(
                Cause::NoGame,
                folder,
                "needs the game's files too",
            ));
        }
        sees_all
    }

    /// For a rule that needs what an older snapshot may lack. It goes on with what is there.
    pub(super) fn needs_current_snapshot(&mut self) {
        if self.map.stack.has_outdated_snapshot() {
            let predicate = "was taken by another version of eu4-maplint, and may lack what is \
                             needed: take it again";
            self.could_not_check(&Unavailable::new(Cause::OldSnapshot, "the snapshot", predicate));
        }
    }

    /// A place in the mod for a file or folder that is not there to point into.
    pub(super) fn path_in_mod(&self, path: &str) -> Arc<Source> {
        Arc::new(Source::new(self.map.stack.top().id, path, None))
    }

    /// "183 (Paris)", or the bare id where the names are not known.
    pub(super) fn titles(&self) -> impl Fn(Id) -> String + Copy + use<'a> {
        let map = self.map;
        move |id| map.province_names().title(id)
    }

    pub fn report(&mut self, fault: Fingerprint, describe: impl Fn() -> Finding) {
        self.report_one(self.rule.severity, fault, &describe);
    }

    /// Reports a fault that may be milder than its rule. A severity in the config still wins.
    pub(super) fn report_at_most(
        &mut self,
        worst: Severity,
        fault: Fingerprint,
        describe: impl Fn() -> Finding,
    ) {
        self.report_one(worst, fault, &describe);
    }

    /// It is not generic, so that it is compiled once and not for each rule.
    fn report_one(&mut self, worst: Severity, fault: Fingerprint, describe: Describe) {
        let map = self.map;
        let usual = worst.min(self.rule.severity);
        let faults = std::slice::from_ref(&fault);
        if let Some(severity) =
            self.gate.admit(usual, &fault, &|| with_subjects(map.off_record(describe), faults))
        {
            self.keep(severity, faults, describe);
        }
    }

    /// Makes one finding of many faults. Each passes the gate alone, so that a known one cannot
    /// hide a new one. `describe` gets those that passed, and at least one.
    pub(super) fn report_together<T>(
        &mut self,
        members: impl IntoIterator<Item = (Fingerprint, T)>,
        describe: impl Fn(&[T]) -> Finding,
    ) {
        self.report_in_runs(members, |_, _| true, describe);
    }

    /// Groups faults, with a new finding wherever a member does not `follow` the one before.
    pub(super) fn report_in_runs<T>(
        &mut self,
        members: impl IntoIterator<Item = (Fingerprint, T)>,
        follow: impl Fn(&T, &T) -> bool,
        describe: impl Fn(&[T]) -> Finding,
    ) {
        let admitted = self.admit(members, |member| describe(std::slice::from_ref(member)));
        self.report_admitted(admitted, follow, describe);
    }

    /// Passes faults through the gate, for a rule that groups them by how many are left.
    pub(super) fn admit<T>(
        &mut self,
        members: impl IntoIterator<Item = (Fingerprint, T)>,
        describe: impl Fn(&T) -> Finding,
    ) -> Vec<Admitted<T>> {
        self.admit_at_most(self.rule.severity, members, describe)
    }

    /// Like [`Self::admit`], for faults that may be milder than their rule.
    pub(super) fn admit_at_most<T>(
        &mut self,
        worst: Severity,
        members: impl IntoIterator<Item = (Fingerprint, T)>,
        describe: impl Fn(&T) -> Finding,
    ) -> Vec<Admitted<T>> {
        let (map, usual) = (self.map, worst.min(self.rule.severity));
        let admit = |(fault, member): (Fingerprint, T)| {
            let alone = || {
                with_subjects(map.off_record(|| describe(&member)), std::slice::from_ref(&fault))
            };
            let severity = self.gate.admit(usual, &fault, &alone)?;
            Some(Admitted { fault, severity, member })
        };
        members.into_iter().filter_map(admit).collect()
    }

    /// Like [`Self::report_in_runs`], for faults that have passed the gate.
    pub(super) fn report_admitted<T>(
        &mut self,
        admitted: Vec<Admitted<T>>,
        follow: impl Fn(&T, &T) -> bool,
        describe: impl Fn(&[T]) -> Finding,
    ) {
        let Some(worst) = admitted.iter().map(|it| it.severity).max() else { return };
        let (faults, members): (Vec<_>, Vec<_>) =
            admitted.into_iter().map(|it| (it.fault, it.member)).unzip();
        let mut start = 0;
        for run in members.chunk_by(follow) {
            self.keep(worst, &faults[start..start + run.len()], &|| describe(run));
            start += run.len();
        }
    }

    fn keep(&mut self, severity: Severity, faults: &[Fingerprint], describe: Describe) {
        *self.outcome.counts.entry(severity).or_default() += 1;
        if self.outcome.findings.len() == self.gate.max_findings() {
            return;
        }
        let digest = Fingerprint::digest(self.rule.name, faults);
        let earlier = *self.digests.entry(digest).and_modify(|count| *count += 1).or_default();
        let mut finding = with_subjects(self.map.off_record(describe), faults).with_copy_advice();
        finding.rule = self.rule.name;
        finding.severity = severity;
        finding.effect = finding.effect.min(self.rule.effect_in(&finding.primary().source));
        finding.fingerprint = format!("{:016x}", digest.wrapping_add(earlier));
        finding.faults =
            faults.iter().map(|fault| Fingerprint::digest(self.rule.name, [fault])).collect();
        self.outcome.findings.push(finding);
    }
}

fn with_subjects(mut finding: Finding, faults: &[Fingerprint]) -> Finding {
    let mut ids = FxHashSet::default();
    let mut names = FxHashSet::default();
    finding.provinces = faults
        .iter()
        .flat_map(|fault| &fault.provinces)
        .copied()
        .filter(|&id| ids.insert(id))
        .collect();
    finding.names = faults
        .iter()
        .flat_map(|fault| &fault.names)
        .filter(|&name| names.insert(name))
        .cloned()
        .collect();
    finding
}
