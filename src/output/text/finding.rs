//! One finding, as a compiler would show it.

use std::sync::Arc;

use super::{excerpt, grid};
use crate::engine::Checked;
use crate::finding::{Error, Finding, Safety, Severity, join_hints};
use crate::output::printable::printable;
use crate::output::style::{BOLD, FRAME, style_of};
use crate::output::symptoms;
use crate::output::{Look, describe_pixels};
use crate::rules::Section;
use crate::source::Location;

const PLACES_SHOWN_A_FILE: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// With the source lines and the pixels around it.
    Full,
    /// With only the name of its place.
    Brief,
}

pub(super) struct FindingLayout<'a> {
    checked: &'a Checked,
    finding: &'a Finding,
    look: Look,
    detail: Detail,
    gutter: usize,
}

/// With `explains`, it also says what the game does, which is the same for a rule's every finding.
pub(crate) fn render_finding(
    checked: &Checked,
    finding: &Finding,
    look: Look,
    explains: bool,
) -> String {
    FindingLayout::new(checked, finding, look, Detail::Full).render(0, explains)
}

impl<'a> FindingLayout<'a> {
    pub fn new(checked: &'a Checked, finding: &'a Finding, look: Look, detail: Detail) -> Self {
        let gutter = if detail == Detail::Full { gutter_width(&finding.locations) } else { 1 };
        Self { checked, finding, look, detail, gutter }
    }

    /// `others` is the number of findings that it stands for, besides itself.
    pub fn render(&self, others: usize, explains: bool) -> String {
        let finding @ &Finding { severity, rule, .. } = self.finding;
        let style = style_of(severity);
        let others =
            if others > 0 { format!(" (and {others} more like it)") } else { String::new() };
        let mut text = format!(
            "{style}{severity}[{rule}]{style:#}{BOLD}: {}{BOLD:#}{others}\n",
            printable(&finding.message)
        );
        match self.detail {
            Detail::Full => text += &self.places(),
            Detail::Brief => text += &self.primary_place(),
        }
        if let Some(cause) = &finding.caused_by {
            return text + &self.note("caused by", cause.rule);
        }
        if let Some(symptoms) = symptoms::with_rules(finding) {
            text += &self.note("explains", &symptoms);
        }
        if explains {
            text += &self.note("in the game", &Section::of(rule).consequence());
        }
        text.extend(finding.hints.iter().map(|hint| self.note("help", &hint.to_string())));
        match finding.safety() {
            Some(Safety::Safe) => text + &self.note("fix", "--fix can fix this"),
            Some(Safety::Unsafe) => {
                text + &self.note("fix", "--fix --unsafe-fixes can try to fix this")
            }
            None => text,
        }
    }

    pub fn note(&self, label: &str, note: &str) -> String {
        let gutter = self.gutter;
        format!("{:gutter$} {FRAME}={FRAME:#} {BOLD}{label}:{BOLD:#} {}\n", "", printable(note))
    }

    fn path(&self, place: &Location) -> String {
        printable(&self.look.path(&self.checked.report.path_of(&place.source)))
    }

    fn primary_place(&self) -> String {
        let place = self.finding.primary();
        let line = place.line_and_column().map(|(line, column)| format!(":{line}:{column}"));
        let pixels = describe_pixels(place).map(|pixels| format!(", {pixels}"));
        format!(
            "  {FRAME}┌─{FRAME:#} {}{}\n",
            self.path(place),
            line.or(pixels).unwrap_or_default()
        )
    }

    fn places(&self) -> String {
        let &Self { checked, finding, look, gutter, .. } = self;
        let colors = grid::Colors { mark: style_of(finding.severity), true_color: look.true_color };
        let mut text = String::new();
        for (index, mut places) in by_file(&finding.locations).into_iter().enumerate() {
            places.truncate(if look.all { usize::MAX } else { PLACES_SHOWN_A_FILE });
            let severity = (index == 0).then_some(finding.severity);
            text += &render_places(&self.path(places[0]), &places, severity, gutter);
            for line in grid::render(&checked.map, &places, index == 0, colors).unwrap_or_default()
            {
                text += &format!("{:gutter$} {FRAME}│{FRAME:#} {line}\n", "");
            }
        }
        text
    }
}

pub(crate) fn render_error(error: &Error, look: Look) -> String {
    let style = style_of(Severity::Error);
    let mut text = format!("{style}error{style:#}{BOLD}: {}{BOLD:#}\n", printable(&error.message));
    let places = error.location.as_deref().map_or(&[][..], std::slice::from_ref);
    let gutter = gutter_width(places);
    if let [place] = places {
        let path = place
            .source
            .disk_path
            .as_deref()
            .map_or_else(|| place.file().to_owned(), |path| look.path(path));
        text += &render_places(&printable(&path), &[place], Some(Severity::Error), gutter);
    }
    if !error.hints.is_empty() {
        let lines: Vec<_> = join_hints(&error.hints).lines().map(printable).collect();
        text += &format!(
            "{:gutter$} {FRAME}={FRAME:#} {BOLD}help:{BOLD:#} {}\n",
            "",
            lines.join("\n    ")
        );
    }
    text
}

/// The places in one file. `severity` is given if the first of them is the finding's primary one.
fn render_places(
    path: &str,
    places: &[&Location],
    severity: Option<Severity>,
    gutter: usize,
) -> String {
    if places[0].span().is_some() {
        return excerpt::render(path, places, severity, gutter);
    }
    let mut text = format!("{:gutter$} {FRAME}┌─{FRAME:#} {path}", "");
    for place in places {
        let label = Some(printable(&place.label))
            .filter(|label| !label.is_empty())
            .map(|label| format!(": {label}"));
        if let Some(pixels) = describe_pixels(place) {
            text += &format!("\n{:gutter$} {FRAME}│{FRAME:#} {pixels}", "");
        }
        text += &label.unwrap_or_default();
    }
    text + "\n"
}

/// The places of each file, the files in the order in which they first occur.
fn by_file(places: &[Location]) -> Vec<Vec<&Location>> {
    let mut files: Vec<Vec<&Location>> = Vec::new();
    for place in places {
        let is_alike = |other: &Location| {
            Arc::ptr_eq(&other.source, &place.source)
                && std::mem::discriminant(&other.extent) == std::mem::discriminant(&place.extent)
        };
        match files.iter_mut().find(|file| is_alike(file[0])) {
            Some(file) => file.push(place),
            None => files.push(vec![place]),
        }
    }
    files
}

fn gutter_width(places: &[Location]) -> usize {
    let last_lines =
        places.iter().filter_map(|place| Some(place.source.line_index(place.span()?.end) + 1));
    last_lines.max().unwrap_or(1).to_string().len()
}
