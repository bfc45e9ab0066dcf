//! All that the page knows of a check: the findings, their rules, and what was not checked.
//!
//! The page is made to be shared, so it names no folder of the user's.

use serde::Serialize;

use super::findings::{self, PageFinding};
use super::reuse::EarlierFindings;
use crate::engine::Checked;
use crate::finding::{LayerInfo, Report, RuleCount, Severity};
use crate::game::Id;
use crate::output::fold::{RuleBlock, fold};
use crate::output::has_game;
use crate::output::hints::Interface;
use crate::output::printable::printable;
use crate::output::verdict::Verdict;
use crate::rules::Section;
use crate::source::LayerId;

const FOLDED_FROM: usize = 6;
/// The paragraphs of rules/ that the page shows.
const PARAGRAPHS: [&str; 4] =
    ["How to fix it", "What the game does", "What it checks", "How well this is known"];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReportData {
    title: String,
    layers: String,
    verdict: Verdict,
    remarks: Vec<String>,
    folds: Vec<Fold>,
    rules: Vec<Rule>,

    pub(super) findings: Vec<PageFinding>,
}

/// A row of the verdict that the list shows as one, because it has many findings, or symptoms.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Fold {
    row: usize,
    noun: &'static str,
    subjects: String,
    /// Every province, where the subjects are provinces.
    ids: Vec<Id>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Rule {
    name: &'static str,
    severity: Severity,
    /// With those past the cap, which the page does not list.
    count: usize,
    summary: &'static str,
    explanation: [(&'static str, String); 4],
}

impl ReportData {
    pub fn of(checked: &Checked, interface: Interface) -> Self {
        Self::after(&EarlierFindings::default(), checked, interface)
    }

    pub(super) fn after(
        earlier: &EarlierFindings,
        checked: &Checked,
        interface: Interface,
    ) -> Self {
        let report = &checked.report;
        let blocks = fold(report);
        let remarks =
            report.remarks.iter().filter_map(|remark| Some(printable(&interface.word(remark)?)));
        Self {
            title: title(report),
            layers: layers(report),
            verdict: Verdict::of_blocks(report, &blocks),
            remarks: remarks.collect(),
            folds: folds(&blocks),
            rules: rules(report),
            findings: findings::all(&checked.map, &blocks, interface, earlier),
        }
    }
}

fn folds(blocks: &[RuleBlock]) -> Vec<Fold> {
    let fewest = |block: &RuleBlock| if block.caused_by.is_some() { 1 } else { FOLDED_FROM };
    let long = blocks.iter().enumerate().filter(|(_, block)| block.findings.len() >= fewest(block));
    let folds = long.map(|(row, block)| {
        let subjects = block.subjects();
        let ids = if subjects.noun == "provinces" { block.provinces() } else { Vec::new() };
        Fold { row, noun: subjects.noun, subjects: printable(&subjects.line(usize::MAX)), ids }
    });
    folds.collect()
}

/// The mod's name, or else its folder's.
pub(crate) fn title(report: &Report) -> String {
    report.layers.iter().find(|layer| layer.id == LayerId::Mod).map(name_of).unwrap_or_default()
}

fn name_of(layer: &LayerInfo) -> String {
    let folder = || layer.path.file_name().unwrap_or_default().to_string_lossy();
    printable(&layer.title.as_deref().map_or_else(folder, Into::into))
}

fn layers(report: &Report) -> String {
    let lower = report.layers.iter().rev().filter_map(|layer| match (layer.id, &layer.title) {
        (LayerId::Parent(_), _) => Some(format!("over {}", name_of(layer))),
        (LayerId::Game, Some(version)) => Some(format!("over the game ({version})")),
        (LayerId::Game, None) => Some("over the game".to_owned()),
        (LayerId::Mod | LayerId::User, _) => None,
    });
    let without_game = (!has_game(report)).then(|| "without the game".to_owned());
    let parts: Vec<_> = lower.chain(without_game).collect();
    format!("Checked {}", parts.join(", "))
}

fn rules(report: &Report) -> Vec<Rule> {
    let rules = report.rule_counts.iter().map(|&RuleCount { rule, severity, count }| {
        let section = Section::of(rule);
        let explanation = PARAGRAPHS.map(|label| (label, section.paragraph(label)));
        Rule { name: rule, severity, count, summary: section.summary(), explanation }
    });
    rules.collect()
}
