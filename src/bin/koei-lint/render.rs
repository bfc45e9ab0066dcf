//! Shows findings as hex rows with the bytes at fault underlined.

use std::io::{self, Write};

use anstyle::{AnsiColor, Reset, Style};
use codespan_reporting::diagnostic::{self, Diagnostic, Label, LabelStyle};
use codespan_reporting::files::{Error, SimpleFiles};
use codespan_reporting::term::{self, Config, WriteStyle};

use crate::finding::{Excerpt, Finding, Severity};
use crate::source::ROW_LEN;

/// The findings and a summary, always styled: anstream drops the styles where they are unwanted.
pub fn report(file: &str, findings: &[Finding]) -> Result<String, Error> {
    let mut report = findings.iter().map(render).collect::<Result<String, _>>()?;
    let [errors, warnings] =
        [(Severity::Error, "error"), (Severity::Warning, "warning")].map(|(severity, noun)| {
            let count = findings.iter().filter(|finding| finding.severity == severity).count();
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        });
    report += &format!("{file}: {errors}, {warnings}\n");
    Ok(report)
}

fn render(finding: &Finding) -> Result<String, Error> {
    let mut diagnostic = match finding.severity {
        Severity::Error => Diagnostic::error(),
        Severity::Warning => Diagnostic::warning(),
    };
    let mut files = SimpleFiles::new();
    for (index, excerpt) in finding.excerpts.iter().enumerate() {
        let style = if index == 0 { LabelStyle::Primary } else { LabelStyle::Secondary };
        let (rows, labels) = hex_rows(excerpt, style, index);
        files.add(format!("{} at {:04X}", excerpt.file, excerpt.marked.start), rows);
        diagnostic.labels.extend(labels);
    }
    diagnostic = diagnostic.with_code(finding.code).with_message(&finding.message);
    diagnostic.notes.clone_from(&finding.notes);

    let config = Config::default();
    let mut styled = Styled(Vec::new());
    term::emit_to_write_style(&mut styled, &config, &files, &diagnostic)?;
    let mut text = String::new();
    for line in String::from_utf8_lossy(&styled.0).lines() {
        // codespan ends a place with `:line:column`, which means nothing in a binary file.
        let is_place = line.contains(&format!("{}{Reset} ", config.chars.snippet_start));
        text += if is_place { line.rsplitn(3, ':').last().unwrap_or(line) } else { line };
        text.push('\n');
    }
    Ok(text)
}

/// The excerpt as text, and an underline for each row.
fn hex_rows(excerpt: &Excerpt, style: LabelStyle, file_id: usize) -> (String, Vec<Label<usize>>) {
    let mut text = String::new();
    let mut labels = Vec::new();
    for (row, row_offset) in excerpt.bytes.chunks(ROW_LEN).zip((excerpt.start..).step_by(ROW_LEN)) {
        text += &format!("{row_offset:08X} ");
        let mut underline_start = None;
        let mut underline_end = 0;
        for (byte, offset) in row.iter().zip(row_offset..) {
            text += &format!(" {byte:02X}");
            if excerpt.marked.contains(&offset) {
                underline_start.get_or_insert(text.len() - 2);
                underline_end = text.len();
            }
        }
        labels
            .extend(underline_start.map(|start| Label::new(style, file_id, start..underline_end)));
        text.push('\n');
    }
    if let Some(last) = labels.last_mut() {
        last.message.clone_from(&excerpt.label);
    }
    (text, labels)
}

struct Styled(Vec<u8>);

impl Styled {
    fn set(&mut self, style: Style) -> io::Result<()> {
        write!(self.0, "{Reset}{style}")
    }
}

fn style_of(severity: diagnostic::Severity) -> Style {
    let is_error = severity == diagnostic::Severity::Error;
    if is_error { AnsiColor::Red } else { AnsiColor::Yellow }.on_default().bold()
}

const FRAME: Style = AnsiColor::Cyan.on_default();

impl Write for Styled {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl WriteStyle for Styled {
    fn set_header(&mut self, severity: diagnostic::Severity) -> io::Result<()> {
        self.set(style_of(severity))
    }
    fn set_header_message(&mut self) -> io::Result<()> {
        self.set(Style::new().bold())
    }
    fn set_line_number(&mut self) -> io::Result<()> {
        self.set(FRAME)
    }
    fn set_note_bullet(&mut self) -> io::Result<()> {
        self.set(FRAME)
    }
    fn set_source_border(&mut self) -> io::Result<()> {
        self.set(FRAME)
    }
    fn set_label(&mut self, severity: diagnostic::Severity, style: LabelStyle) -> io::Result<()> {
        self.set(if style == LabelStyle::Primary { style_of(severity) } else { FRAME })
    }
    fn reset(&mut self) -> io::Result<()> {
        self.set(Style::new())
    }
}
