//! What a report means for the modder, and what to do first. Every format for people opens with it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::fold::{RuleBlock, fold};
use super::not_checked::{Gap, HOW_TO_ADD_THE_GAME};
use super::printable::printable;
use super::symptoms;
use crate::finding::{Effect, Finding, LeftOutBy, Report, Safety, Severity};
use crate::rules::{self, Section};
use crate::source::LayerId;
use crate::wording::{count, list};

/// Plain text, without styles. Names from the mod's files may be in it, so a page must escape it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Verdict {
    /// The worst effect of any error or warning.
    pub effect: Option<Effect>,
    /// Two or three words, for a status bar.
    pub label: &'static str,
    /// One sentence, such as "The game may not load this mod."
    pub headline: &'static str,
    pub next_step: String,
    /// The fingerprint of the finding that the next step is about.
    pub first_finding: Option<String>,
    /// A row for each block of [`fold`], in its order.
    pub rows: Vec<Row>,
    pub not_checked: Vec<Gap>,
    /// Such as "Found 9 errors and 5 warnings."
    pub totals: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "VerdictRow"))]
pub(crate) struct Row {
    /// The effect's label, or "Notes". Rows with one heading follow each other.
    pub heading: &'static str,
    pub effect: Effect,
    pub severity: Severity,
    pub rule: &'static str,
    pub count: usize,
    pub summary: &'static str,
    /// For symptoms, the rule of their cause, whose row comes before.
    #[serde(rename = "causedBy")]
    pub caused_by: Option<&'static str>,
}

impl Verdict {
    /// Its advice needs no terminal.
    pub fn of(report: &Report) -> Self {
        Self::of_blocks(report, &fold(report))
    }

    /// Its advice may name an option of the command line.
    pub fn for_terminal(report: &Report) -> Self {
        let blocks = fold(report);
        let mut verdict = Self::of_blocks(report, &blocks);
        let is_safe_to_fix = |block: &&RuleBlock| {
            !block.is_note() && block.findings.iter().all(|it| it.safety() == Some(Safety::Safe))
        };
        if let Some(block) = blocks.first().filter(is_safe_to_fix)
            && blocker(report).is_none()
            && can_be_written(report)
        {
            verdict.next_step = format!("Run the check with --fix. It fixes {}.", block.rule);
        }
        if let Some(game) = verdict.not_checked.iter_mut().find(|gap| gap.rules.is_empty()) {
            game.text += HOW_TO_ADD_THE_GAME;
        }
        verdict
    }

    /// Like [`Self::of`], for one who has the report's [`fold`].
    pub fn of_blocks(report: &Report, blocks: &[RuleBlock]) -> Self {
        let effect = blocks.first().and_then(|block| block.rank);
        let mut not_checked = Gap::all(report);
        not_checked.extend(Gap::of_game(report));
        let (label, headline) = match effect {
            Some(effect) => (effect.label(), headline(effect)),
            None => without_faults(!blocks.is_empty(), not_checked.is_empty()),
        };
        Self {
            effect,
            label,
            headline,
            next_step: printable(&next_step(report, blocks)),
            first_finding: (blocker(report).or(worst_fault(blocks)))
                .map(|it| it.fingerprint.clone()),
            rows: blocks.iter().map(Row::of).collect(),
            not_checked,
            totals: totals(report, |_, text| text),
        }
    }
}

impl Row {
    fn of(block: &RuleBlock) -> Self {
        let &RuleBlock { rule, severity, effect, count, caused_by, rank, .. } = block;
        let heading = rank.map_or("Notes", Effect::label);
        let summary = Section::of(rule).summary();
        Self { heading, effect: rank.unwrap_or(effect), severity, rule, count, summary, caused_by }
    }
}

fn headline(effect: Effect) -> &'static str {
    match effect {
        Effect::Load => "The game may not load this mod.",
        Effect::Crash => "The game may crash while you play this mod.",
        Effect::Play => "Some things will probably look or work wrong in the game.",
        Effect::None => "The problems that were found are probably harmless.",
    }
}

/// The label and the headline of a report that has no error and no warning.
fn without_faults(has_notes: bool, is_complete: bool) -> (&'static str, &'static str) {
    match (has_notes, is_complete) {
        (false, true) => ("No problems", "No problems found."),
        (false, false) => ("No problems found", "No problems found in what was checked."),
        (true, true) => ("Only notes", "No errors or warnings found."),
        (true, false) => ("Only notes", "No errors or warnings found in what was checked."),
    }
}

fn next_step(report: &Report, blocks: &[RuleBlock]) -> String {
    let start = |first: &Finding| format!("Start with {}: {}.", first.rule, first.message);
    if let Some(first) = blocker(report).filter(|it| it.symptoms.is_empty()) {
        let file = first.primary().file();
        return format!("{} Fix {file} first, as it may hide other problems.", start(first));
    }
    match blocker(report).or(worst_fault(blocks)) {
        Some(first) => match symptoms::by_severity(first) {
            Some(symptoms) => format!("{} This explains {symptoms}.", start(first)),
            None => start(first),
        },
        None if report.left_out.keys().any(|&by| by != LeftOutBy::Config) => {
            "Check with all rules before you test the mod in the game.".to_owned()
        }
        None => "Test the mod in the game too. No check finds every problem.".to_owned(),
    }
}

fn worst_fault<'a>(blocks: &[RuleBlock<'a>]) -> Option<&'a Finding> {
    let faults = blocks.iter().filter(|block| !block.is_note());
    faults.flat_map(|block| &block.findings).next().copied()
}

/// The finding about a broken file of the map that keeps other rules from running, or else its
/// cause. A missing file is worse still.
fn blocker(report: &Report) -> Option<&Finding> {
    if report.rule_counts.iter().any(|counted| counted.rule == "file-missing") {
        return None;
    }
    let broken = report.not_checked.iter().filter(|it| !it.unavailable.cause.is_missing_file());
    let broken: BTreeSet<_> = broken.map(|entry| entry.file()).collect();
    let blocker = report.findings.iter().find(|finding| {
        let source = &finding.primary().source;
        let can_block = || rules::find(finding.rule).is_some_and(|rule| rule.can_block);
        source.key.starts_with("map/") && broken.contains(&*source.path) && can_block()
    })?;
    report.findings.iter().find(|cause| blocker.is_symptom_of(cause)).or(Some(blocker))
}

/// A zip cannot be fixed.
pub(super) fn can_be_written(report: &Report) -> bool {
    report.layers.iter().all(|layer| layer.id != LayerId::Mod || layer.is_folder)
}

/// One line, which also says if the check was not complete. `paint` may style each count.
pub(super) fn totals(report: &Report, paint: impl Fn(Severity, String) -> String) -> String {
    let summary = &report.summary;
    let counts = [
        (summary.errors, Severity::Error),
        (summary.warnings, Severity::Warning),
        (summary.notes, Severity::Note),
    ];
    let found = counts.into_iter().filter(|&(number, _)| number > 0);
    let found = found.map(|(number, severity)| paint(severity, count(number, severity.name())));
    let lacking = report.not_checked.iter().map(|entry| entry.rule);
    let unchecked: BTreeSet<_> =
        lacking.chain(report.left_out.values().flatten().copied()).collect();
    let mut line = match (report.findings.is_empty(), unchecked.is_empty()) {
        (true, is_complete) => without_faults(false, is_complete).1.to_owned(),
        (false, _) => format!("Found {}.", list(found)),
    };
    if !unchecked.is_empty() {
        line += &format!(" {} not fully checked.", count(unchecked.len(), "rule"));
    }
    let hidden = [
        (summary.inherited, "from the game or a parent mod"),
        (summary.baselined, "known before"),
        (summary.ignored, "ignored by the config"),
    ];
    let hidden = hidden.into_iter().filter(|&(number, _)| number > 0);
    let hidden: Vec<_> = hidden.map(|(number, why)| format!("{number} {why}")).collect();
    if !hidden.is_empty() {
        line += &format!(" Hidden: {}.", hidden.join(", "));
    }
    line
}
