//! Runs the selected rules on a loaded map, each behind its filter, and gathers the report.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Checked, Project, causes, remarks};
use crate::filter::baseline::Baseline;
use crate::filter::{BlockersOnly, Filter, Ignores, Known, Selection};
use crate::finding::{Error, NotChecked, Report, RuleCount, Severity, Summary};

use crate::layers::cache::Cache;
use crate::map::Map;
use crate::parallel;
use crate::rules::{self, Outcome, Rule, UNUSED_IGNORE};

/// How many rules start in their order. The others start from the end.
const FIRST_TO_RUN: usize = 2;

pub(super) struct Runner<'p> {
    project: &'p Project,
    selection: Selection,
    ignores: Ignores,
}

struct RuleRun<'a> {
    rule: &'static Rule,
    outcome: Outcome,
    /// `None` for a rule that is not selected.
    filter: Option<Filter<'a>>,
}

impl RuleRun<'_> {
    fn is_capped(&self) -> bool {
        self.outcome.counts.values().sum::<usize>() > self.outcome.findings.len()
    }
}

impl<'p> Runner<'p> {
    /// Fails on a bad config, before any time goes into the map.
    pub fn new(project: &'p Project) -> Result<Self, Error> {
        Ok(Self {
            project,
            selection: Selection::new(&project.settings)?,
            ignores: Ignores::new(project.settings.file.as_ref())?,
        })
    }

    pub fn run(&self, map: Map, inherited: &Cache, earlier: Option<&Map>) -> Checked {
        let lower = (!self.project.settings.options.show_inherited).then_some(inherited);
        // The first rules have every file read. Of the others, the last take longest.
        let mut rules: Vec<_> = rules::all().collect();
        rules[FIRST_TO_RUN..].reverse();
        let mut runs = parallel::map_waiting(&rules, |&rule| {
            let mut filter = self.filter(rule, &map, lower, earlier);
            let outcome = filter.as_mut().map(Filter::run).unwrap_or_default();
            RuleRun { rule, outcome, filter }
        });
        runs[FIRST_TO_RUN..].reverse();

        let is_complete = |run: &&RuleRun| run.filter.is_some() && run.outcome.lacking.is_empty();
        let complete_rules: BTreeSet<_> =
            runs.iter().filter(is_complete).map(|run| run.rule.name).collect();
        let lacking: Vec<_> = runs.iter().flat_map(|run| &run.outcome.lacking).cloned().collect();
        let files = lacking.iter().map(|unavailable| unavailable.file.to_lowercase()).collect();
        for RuleRun { rule, outcome, filter } in &mut runs {
            match filter {
                Some(filter) if rule.name == UNUSED_IGNORE.name => {
                    let was_checked = |rule: &Rule| complete_rules.contains(rule.name);
                    *outcome = rule.run_with(&map, filter, |check| {
                        self.ignores.report_unused(check, was_checked)
                    });
                }
                None if lacking.iter().any(|unavailable| rule.may_explain(unavailable.cause)) => {
                    *outcome = rule.run(&map, &mut BlockersOnly { rule, files: &files });
                    outcome.lacking.clear();
                    outcome.wished_for.clear();
                }
                _ => {}
            }
        }
        if runs
            .iter()
            .any(|run| !run.outcome.findings.is_empty() && causes::may_be_cause(run.rule.name))
        {
            for RuleRun { rule, outcome, .. } in runs.iter_mut().filter(|run| run.is_capped()) {
                if let Some(filter) = self.filter(rule, &map, lower, earlier) {
                    *outcome = rule.run(&map, &mut causes::Uncapped(filter));
                }
            }
        }
        let (mut report, recorded) = gather(&map, &self.selection, runs);
        causes::link(&map, &mut report);
        Checked { report, map, project: self.project.clone(), complete_rules, recorded }
    }

    fn filter<'a>(
        &'a self,
        rule: &'static Rule,
        map: &'a Map,
        lower: Option<&'a Cache>,
        earlier: Option<&Map>,
    ) -> Option<Filter<'a>> {
        self.selection.severity(rule).map(|_| Filter {
            rule,
            configured: self.selection.configured_severity(rule),
            map,
            ignores: &self.ignores,
            lower,
            inherited: None,
            accepted: [
                self.project.baseline.get(rule.name).cloned().unwrap_or_default(),
                earlier.map(|earlier| Known::on(earlier, rule)).unwrap_or_default(),
            ],
            recorded: self.project.settings.options.record_baseline.then(Vec::new),
            hidden: Summary::default(),
        })
    }
}

fn gather(map: &Map, selection: &Selection, runs: Vec<RuleRun>) -> (Report, Baseline) {
    let mut report = Report {
        layers: map.stack.infos(),
        remarks: remarks::about(map),
        left_out: selection.left_out.clone(),
        ..Report::default()
    };
    let summary = &mut report.summary;
    let mut recorded = Baseline::default();
    for RuleRun { rule, outcome, filter } in runs {
        let requires = |file: &str| selection.requires(rule, file);
        let rule = rule.name;
        if let Some(Filter { hidden, recorded: faults, .. }) = filter {
            summary.inherited += hidden.inherited;
            summary.baselined += hidden.baselined;
            summary.ignored += hidden.ignored;
            recorded.add(rule, faults.unwrap_or_default());
        }
        summary.truncated += outcome.counts.values().sum::<usize>() - outcome.findings.len();
        for (severity, count) in outcome.counts {
            *match severity {
                Severity::Error => &mut summary.errors,
                Severity::Warning => &mut summary.warnings,
                Severity::Note => &mut summary.notes,
            } += count;
            report.rule_counts.push(RuleCount { rule, severity, count });
        }
        report.findings.extend(outcome.findings);
        for unavailable in outcome.lacking.union(&outcome.wished_for).cloned() {
            let is_required = requires(&unavailable.file) && outcome.lacking.contains(&unavailable);
            report.not_checked.push(NotChecked { rule, unavailable, is_required, caused_by: None });
        }
    }
    report.findings.sort_by_key(|finding| Reverse(finding.severity));
    report.rule_counts.sort_by_key(|tally| Reverse(tally.severity));
    (report, recorded)
}
