//! SARIF 2.1.0.

use serde_json::{Value, json};

use super::anchor::{Anchor, Anchors};
use super::describe_pixels;
use crate::engine::Checked;
use crate::finding::{Finding, NotChecked};
use crate::rules::{self, Rule, Section};

pub(super) fn render(checked: &Checked) -> String {
    let (report, anchors) = (&checked.report, Anchors::new(checked));
    let is_used = |rule: &&Rule| report.tallies.iter().any(|tally| tally.rule == rule.name);
    super::json::to_text(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": env!("CARGO_PKG_NAME"),
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules::all().filter(is_used).map(descriptor).collect::<Vec<_>>(),
            } },
            "columnKind": "unicodeCodePoints",
            "invocations": [{
                "executionSuccessful": true,
                "toolExecutionNotifications": report.not_checked.iter().map(notification).collect::<Vec<_>>(),
            }],
            "results": report.findings.iter().map(|finding| result(&anchors, finding)).collect::<Vec<_>>(),
        }],
    }))
}

fn descriptor(rule: &Rule) -> Value {
    let section = Section::of(rule.name);
    json!({
        "id": rule.name,
        "shortDescription": { "text": section.summary() },
        "fullDescription": { "text": section.paragraph("What it checks") },
        "help": { "text": section.paragraph("Remedy"), "markdown": section.markdown },
        "defaultConfiguration": { "level": rule.severity },
        "properties": { "tags": [section.group] },
    })
}

fn notification(entry: &NotChecked) -> Value {
    json!({ "level": "note", "message": message(&format!("{} was not checked: {}", entry.rule, entry.gap.reason)) })
}

fn result(anchors: &Anchors, finding: &Finding) -> Value {
    let (anchor, text) = anchors.pin(finding);
    let related = finding.locations.iter().enumerate().skip(1).filter_map(|(id, location)| {
        let words = [describe_pixels(location), Some(location.label.clone()).filter(|label| !label.is_empty())];
        let words = words.into_iter().flatten().reduce(|a, b| format!("{a}: {b}")).unwrap_or_else(|| "also here".to_owned());
        Some(json!({ "id": id, "physicalLocation": physical(anchors.exact(location)?), "message": message(&words) }))
    });
    json!({
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": message(&format!("{text}. Help: {}", finding.help)),
        "locations": [{ "physicalLocation": physical(anchor) }],
        "relatedLocations": related.collect::<Vec<_>>(),
        "partialFingerprints": { "eu4Maplint/v1": finding.fingerprint },
    })
}

/// In a message, `[text](target)` is a link, so a mod's own brackets are escaped.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]") })
}

fn physical(Anchor { path, lines }: Anchor) -> Value {
    let region = lines.map_or(json!({ "startLine": 1 }), |lines| {
        json!({ "startLine": lines.line, "startColumn": lines.column, "endLine": lines.end_line, "endColumn": lines.end_column })
    });
    json!({ "artifactLocation": { "uri": percent_encode(&path), "uriBaseId": "%SRCROOT%" }, "region": region })
}

fn percent_encode(path: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}
