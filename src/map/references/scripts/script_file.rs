//! What is kept of one script. Its bytes are not: a large mod has 86 MB of them.

use std::borrow::Cow;
use std::sync::Arc;

use super::Vocabulary;
use super::history::HistoryFacts;
use super::keywords::{PROVINCE_NAMES, is_in};
use super::scan::{Scanned, scan};
use crate::formats::script::{self, Script};
use crate::formats::{FileError, SyntaxError, invisible, limits, text};
use crate::layers::Entry;
use crate::map::FileRecord;
use crate::map::references::FileReferences;
use crate::source::{LayerId, Source, Span, Spanned};

pub(crate) struct ScriptFile {
    pub references: Arc<FileReferences>,
    pub history: HistoryFacts,
    /// The first unmatched brace or unclosed quote, in a script of the mod's own.
    pub syntax_error: Option<SyntaxError>,
    /// The first name in UTF-8, in a file of province names.
    pub utf8_name: Option<Span>,
    /// Why it cannot be read as text.
    pub(super) error: Option<FileError>,
    /// Whether the rules about files have something to say of its characters.
    has_odd_characters: bool,
}

impl ScriptFile {
    pub(super) fn read(entry: &Arc<Entry>, source: &Arc<Source>, vocabulary: &Vocabulary) -> Self {
        let is_own = source.layer == LayerId::Mod;
        let is_plain = source.bytes.is_ascii();
        let bytes = if is_plain { Cow::from(&source.bytes) } else { without_invisible(source) };
        // Those in a quote or a comment do no harm.
        let has_invisible =
            || matches!(bytes, Cow::Owned(_)) && !script::invisible_characters(source).is_empty();
        let has_odd_characters =
            is_own && !is_plain && (has_invisible() || source.lost_letters().next().is_some());
        let scanned = text::inspect(source)
            .and_then(|()| scan(&bytes, source.text_start(), &source.key, vocabulary))
            .and_then(|it| limits::check_entries(it.references.len()).map(|()| it));
        let error = scanned.as_ref().err().cloned();
        let Scanned { references, history, is_unsound } = scanned.unwrap_or_default();

        let syntax_error = (is_own && is_unsound).then(|| first_syntax_error(source)).flatten();
        let utf8_name = (!is_plain && is_in(&source.key, PROVINCE_NAMES))
            .then(|| first_utf8_name(source))
            .flatten();
        let has_finding = has_odd_characters
            || (is_own && error.is_some())
            || syntax_error.is_some()
            || utf8_name.is_some();
        let references = FileReferences::of_script(entry, source, references, has_finding);
        Self {
            references: Arc::new(references),
            history,
            syntax_error,
            utf8_name,
            error,
            has_odd_characters,
        }
    }

    /// For the limit on all scripts.
    pub(super) fn entry_count(&self) -> usize {
        self.references.all.len() + self.history.owners.len() + self.history.capitals.len()
    }

    /// The file with its text, if it has a syntax error or a name in UTF-8.
    pub fn source(&self) -> &Arc<Source> {
        &self.references.file
    }

    /// For the rules about files, if it is the mod's own and they have something to say.
    pub(super) fn record(&self) -> Option<FileRecord> {
        let is_broken = self.error.is_some() && self.source().layer == LayerId::Mod;
        (is_broken || self.has_odd_characters).then(|| FileRecord {
            source: Arc::clone(self.source()),
            proper_path: None,
            errors: Vec::from_iter(self.error.clone()),
            schema_errors: None,
        })
    }
}

/// The bytes with spaces for invisible characters. One inside a word becomes `$`, so that the word
/// is not judged until `invisible-character` has had it fixed.
pub(super) fn without_invisible(source: &Source) -> Cow<'_, [u8]> {
    let mut bytes = Cow::from(&source.bytes);
    for Spanned { value, span } in invisible::anywhere_in(source) {
        let is_letter =
            |byte: Option<&u8>| byte.is_some_and(|&it| it.is_ascii_alphanumeric() || it == b'_');
        let is_inside = is_letter(source.bytes[..span.range().start].last())
            && is_letter(source.bytes.get(span.range().end));
        bytes.to_mut()[span.range()].fill(if is_inside && !value.is_space { b'$' } else { b' ' });
    }
    bytes
}

fn first_syntax_error(source: &Arc<Source>) -> Option<SyntaxError> {
    Script::parse_leniently(source).ok()?.unmatched
}

fn first_utf8_name(source: &Arc<Source>) -> Option<Span> {
    let is_utf8 = |text: &[u8]| {
        str::from_utf8(text).is_ok_and(|it| !it.is_ascii() && !it.contains('\u{fffd}'))
    };
    source.bytes[source.text_start()..].utf8_chunks().find(|chunk| !chunk.valid().is_ascii())?;
    let script = Script::parse_leniently(source).ok()?;
    let mut names =
        script.root().children().flat_map(|entry| std::iter::once(entry).chain(entry.words()));
    names.find(|name| name.word().is_some_and(is_utf8)).map(|name| name.span())
}
