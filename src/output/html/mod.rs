//! The report as a page: one file that needs nothing else, or the parts from which it is served live.
//!
//! The scripts in web/report draw it from two pieces of JSON. web/README.md tells how they fit.

pub(crate) mod embed;
mod findings;
mod lines;
mod map_data;
mod picture;
mod places;
mod report_data;

use serde::Serialize;

use super::advice::Interface;
use super::verdict::Verdict;
use crate::engine::Checked;
use crate::parallel;
pub(crate) use findings::SentFindings;
use map_data::MapData;
use report_data::ReportData;
pub(crate) use report_data::title;

macro_rules! web_file {
    ($($name:literal),+) => {
        include_str!(concat!("../../../web/report/", $($name),+))
    };
}

macro_rules! modules {
    ($($name:literal)+) => { &[$(web_file!($name, ".js")),+] };
}

/// Each comes after those that it imports.
const MODULES: &[&str] = modules![
    "dom" "colors" "camera" "atlas" "views" "runs" "heights" "base_layer" "clusters" "pen" "features"
    "labels" "markers" "controls" "readout" "save" "toolbar" "map" "address" "search" "filters" "folds"
    "list" "detail" "card" "overview" "page"
];
pub(crate) const STYLE: &str =
    concat!(web_file!("page.css"), web_file!("map.css"), web_file!("panel.css"));
const MOST_FINDINGS_WITHOUT_SCRIPTS: usize = 100;

/// What the page shows of a check, as JSON.
pub(crate) struct PageData {
    /// It is the same text for as long as the map is the same.
    pub map: String,
    /// The verdict and the findings.
    pub report: String,
    report_data: ReportData,
}

impl PageData {
    pub fn of(checked: &Checked, interface: Interface) -> Self {
        let report = || {
            let data = ReportData::of(checked, interface);
            (to_json(&data), data)
        };
        let (map, (report, report_data)) =
            parallel::join(|| to_json(&MapData::of(&checked.map)), report);
        Self { map, report, report_data }
    }

    /// The report for a page that has the last one. Thousands of findings are slow to read anew.
    pub fn abridged_report(&mut self, sent: &mut SentFindings) -> String {
        sent.abridge(&mut self.report_data.findings);
        to_json(&self.report_data)
    }
}

/// The page's modules and then `more`, as one module: a page cannot import from itself.
/// An import must fit on its line.
pub(crate) fn script(more: &[&str]) -> String {
    let lines = MODULES.iter().chain(more).flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// The page without data, style or script. `head` and `tail` are markup that brings those in, for
/// the ends of its head and its body.
pub(crate) fn shell(title: &str, head: &str, tail: &str) -> String {
    let title = embed::text(title);
    let version = env!("CARGO_PKG_VERSION");
    let values = [("title", &*title), ("version", version), ("head", head), ("tail", tail)];
    embed::fill(web_file!("page.html"), &values)
}

pub(super) fn render(checked: &Checked) -> String {
    let report = &checked.report;
    let verdict = Verdict::of(report);
    let first_findings = report.findings.iter().take(MOST_FINDINGS_WITHOUT_SCRIPTS);
    let first_findings = first_findings.map(|finding| {
        let file = finding.primary().file();
        let line = format!("{}[{}] in {file}: {}", finding.severity, finding.rule, finding.message);
        format!("<li>{}</li>", embed::text(&line))
    });
    let data = PageData::of(checked, Interface::Terminal);
    let tail = embed::fill(
        web_file!("file_tail.html"),
        &[
            (
                "verdict",
                &embed::text(&[verdict.headline, &verdict.next_step, &verdict.totals].join(" ")),
            ),
            ("first_findings", &first_findings.collect::<String>()),
            ("map", &embed::pack(data.map.as_bytes())),
            ("report", &embed::pack(data.report.as_bytes())),
            ("script", &script(&[web_file!("main.js")])),
        ],
    );
    shell(&title(report), &embed::fill(web_file!("file_head.html"), &[("style", STYLE)]), &tail)
}

fn to_json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("all our keys are strings")
}
