//! A change as a unified diff.

use anstyle::{AnsiColor, Style};
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag};

use crate::finding::decode;
use crate::fix::Change;
use crate::output::printable::printable;
use crate::output::terminal::{BOLD, FRAME};

const CONTEXT_LINES: usize = 3;

pub(super) fn render(change: &Change) -> String {
    let name = printable(&change.name);
    let old_side = change.inherited_from.map_or("a".to_owned(), |layer| layer.to_string());
    if change.is_bitmap {
        return format!("Binary files {old_side}/{name} and b/{name} differ\n");
    }
    let mut text = format!("{BOLD}--- {old_side}/{name}{BOLD:#}\n{BOLD}+++ b/{name}{BOLD:#}\n");
    let (old, new) = (lines(&change.old), lines(change.new.bytes()));
    let steps = similar::capture_diff_slices(Algorithm::Patience, &old, &new);
    for hunk in similar::group_diff_ops(steps, CONTEXT_LINES) {
        text += &format!("{FRAME}{}{FRAME:#}\n", UnifiedHunkHeader::new(&hunk));
        let lines = hunk.iter().flat_map(|step| step.iter_changes(&old, &new));
        text.extend(lines.map(|line| render_line(line.tag(), line.value())));
    }
    text
}

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    let line_end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    bytes.split_inclusive(|&byte| byte == line_end).collect()
}

fn render_line(tag: ChangeTag, line: &[u8]) -> String {
    let (content, ending) = match line {
        [content @ .., b'\r', b'\n'] => (content, "\r\n"),
        [content @ .., b'\r' | b'\n'] => (content, "\n"),
        _ => (line, "\n\\ No newline at end of file\n"),
    };
    let mut content = printable(&decode(content));
    // GitHub Actions takes a line for a command if `::` is the first thing on it.
    if content.trim_start().starts_with("::") {
        content = content.replacen("::", "∷", 1);
    }
    let style = match tag {
        ChangeTag::Equal => Style::new(),
        ChangeTag::Delete => AnsiColor::Red.on_default(),
        ChangeTag::Insert => AnsiColor::Green.on_default(),
    };
    format!("{style}{tag}{content}{style:#}{ending}")
}
