//! What a check reports.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Severity {
    Warning,
    Error,
}

pub struct Finding {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    /// The first is the place at fault; the others explain it.
    pub excerpts: Vec<Excerpt>,
    pub notes: Vec<String>,
}

/// Rows of a file, beginning at offset `start`, with the `marked` offsets to underline.
#[derive(Clone)]
pub struct Excerpt {
    pub file: String,
    pub start: usize,
    pub bytes: Vec<u8>,
    pub marked: Range<usize>,
    pub label: String,
}

impl Finding {
    pub fn error(code: &'static str, message: String) -> Self {
        Self { severity: Severity::Error, code, message, excerpts: Vec::new(), notes: Vec::new() }
    }

    pub fn warning(code: &'static str, message: String) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    pub fn at(mut self, excerpt: Excerpt) -> Self {
        self.excerpts.push(excerpt);
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}
