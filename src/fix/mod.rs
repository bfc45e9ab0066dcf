//! Works out the bytes that mend a finding.

use std::sync::Arc;

use crate::finding::{Finding, Source, Span};
use crate::map::Map;

/// A change to one text file.
pub(crate) struct TextFix {
    /// What it does, such as "Set max_provinces to 4943".
    pub title: String,
    pub source: Arc<Source>,
    /// Spans that do not overlap, each with the bytes to put in its place.
    pub edits: Vec<(Span, Vec<u8>)>,
}

pub(crate) fn text_fix(_map: &Map, _finding: &Finding) -> Option<TextFix> {
    None
}
