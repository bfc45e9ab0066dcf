//! Paradox script: `key = value`, `key = { ... }` and bare values, kept as one flat tape.

mod blame;
mod parser;
pub(crate) mod steps;
#[cfg(test)]
mod tests;
mod token;
pub(crate) mod words;

use std::sync::Arc;

pub(crate) use token::Quotes;

use super::invisible::{self, Invisible};
use super::{FileError, SyntaxError, limits, number};
use crate::source::{Source, Span, Spanned, decode};

/// One value on the tape. A block's contents follow it directly.
#[derive(Clone, Copy)]
struct TapeNode {
    /// Empty for a bare value.
    key: Span,
    /// A word without its quotes, or a block with its braces.
    value: Span,
    /// For a block, the index after its contents. 0 for a word.
    block_end: u32,
}

pub(crate) struct Script {
    pub source: Arc<Source>,
    /// The first node is the whole file, as a block.
    tape: Vec<TapeNode>,
    errors: Vec<SyntaxError>,
    /// A `}` too many at the very end, after which there is nothing to misread.
    pub spare_brace: Option<Span>,
    /// The first lost quote or unmatched brace, whatever other errors there are.
    pub unmatched: Option<SyntaxError>,
    invisible: Vec<Spanned<Invisible>>,
    /// The words that hold an invisible character, each without it, in the file's order.
    cleaned_words: Vec<Spanned<Vec<u8>>>,
}

/// Those outside comments and quotes. The script is read as if they were fixed.
pub(crate) fn invisible_characters(source: &Arc<Source>) -> Vec<Spanned<Invisible>> {
    // Most files have none, and need no second parse.
    if invisible::anywhere_in(source).next().is_none() {
        return Vec::new();
    }
    let mut found = Vec::new();
    let in_parts = Script::each_part(source, |part| {
        found.extend_from_slice(&part.invisible);
        Some(())
    });
    in_parts
        .map(|()| found)
        .or_else(|| Some(parser::parse(source).ok()?.invisible))
        .unwrap_or_default()
}

/// Each comment of a file whose quotes close on their line, from its `#` to its line's end.
pub(crate) fn comments(source: &Source) -> Vec<Span> {
    let mut tokens =
        token::Tokens::new(source, source.text_start(), Quotes::OnTheirLine).peekable();
    let comment_in = |line: Span| {
        let mut after_tokens = line.start;
        while let Some(token) = tokens.next_if(|token| token.span.start < line.end) {
            after_tokens = token.span.end;
        }
        let rest = Span { start: after_tokens, ..line };
        let mark = memchr::memchr(b'#', source.slice(rest))?;
        Some(Span { start: rest.start + mark as u32, ..line })
    };
    super::text::lines(source).filter_map(comment_in).collect()
}

/// A word of a text with its quotes, if it has any.
pub(crate) fn with_quotes(text: &[u8], word: Span) -> Span {
    let quoted = Span { start: word.start.wrapping_sub(1), end: word.end + 1 };
    if matches!(text.get(quoted.range()), Some([b'"', .., b'"'])) { quoted } else { word }
}

impl Script {
    /// Fails on any syntax error, since the values after one are not to be trusted.
    pub fn parse(source: &Arc<Source>) -> Result<Self, FileError> {
        let script = Self::parse_leniently(source)?;
        if script.errors.is_empty() { Ok(script) } else { Err(FileError::Syntax(script.errors)) }
    }

    /// Reads what it can, and fails only past a limit.
    pub fn parse_leniently(source: &Arc<Source>) -> Result<Self, FileError> {
        parser::parse(source)
    }

    /// Calls `visit` with one part of a long file after another, so that the tape stays in the
    /// processor's cache. It gives `None` as soon as `visit` does, or a part has a slip. Only
    /// [`Self::parse`] can tell what that slip is.
    pub fn each_part(
        source: &Arc<Source>,
        mut visit: impl FnMut(&Self) -> Option<()>,
    ) -> Option<()> {
        const VALUES_A_PART: usize = if cfg!(fuzzing) { 3 } else { 2000 };
        let (mut start, mut values) = (source.text_start(), 0);
        while start < source.bytes.len() {
            let part =
                parser::parse_with(source, Quotes::OnTheirLine, start, VALUES_A_PART).ok()?;
            values += part.tape.len();
            let has_slip = !part.errors.is_empty() || part.spare_brace.is_some();
            if has_slip || values > limits::SCRIPT_VALUES {
                return None;
            }
            visit(&part)?;
            start = part.root().span().range().end;
        }
        Some(())
    }

    pub fn root(&self) -> Item<'_> {
        Item { script: self, index: 0 }
    }

    #[inline]
    fn word_at(&self, span: Span) -> &[u8] {
        match self.cleaned_words.binary_search_by_key(&span, |word| word.span) {
            Ok(index) => &self.cleaned_words[index].value,
            Err(_) => self.source.slice(span),
        }
    }
}

/// A value of a script, with its key if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    script: &'a Script,
    index: usize,
}

impl<'a> Item<'a> {
    fn node(self) -> TapeNode {
        self.script.tape[self.index]
    }

    pub fn source(self) -> &'a Arc<Source> {
        &self.script.source
    }

    pub fn has_key(self) -> bool {
        !self.node().key.is_empty()
    }

    pub fn is_block(self) -> bool {
        self.node().block_end != 0
    }

    pub fn key(self) -> &'a [u8] {
        self.script.word_at(self.node().key)
    }

    pub fn key_span(self) -> Span {
        self.node().key
    }

    pub fn key_is(self, keyword: &str) -> bool {
        self.key().eq_ignore_ascii_case(keyword.as_bytes())
    }

    pub fn key_text(self) -> Spanned<String> {
        self.text_at(self.key_span())
    }

    pub fn key_integer(self) -> Option<Spanned<i64>> {
        number::integer(self.key()).map(|value| Spanned { value, span: self.key_span() })
    }

    /// The value: a word without its quotes, or a block with its braces.
    pub fn span(self) -> Span {
        self.node().value
    }

    /// The key, or for a bare value its first part.
    pub fn head(self) -> Span {
        match self.node() {
            TapeNode { key, .. } if !key.is_empty() => key,
            TapeNode { value, block_end: 0, .. } => value,
            TapeNode { value, .. } => {
                Span { start: value.start, end: value.end.min(value.start + 1) }
            }
        }
    }

    #[inline]
    pub fn word(self) -> Option<&'a [u8]> {
        (!self.is_block()).then(|| self.script.word_at(self.span()))
    }

    pub fn word_is(self, keyword: &str) -> bool {
        self.word().is_some_and(|word| word.eq_ignore_ascii_case(keyword.as_bytes()))
    }

    pub fn text(self) -> Option<Spanned<String>> {
        (!self.is_block()).then(|| self.text_at(self.span()))
    }

    pub fn integer(self) -> Option<Spanned<i64>> {
        number::integer(self.word()?).map(|value| Spanned { value, span: self.span() })
    }

    pub fn decimal(self) -> Option<Spanned<f64>> {
        number::decimal(self.word()?).map(|value| Spanned { value, span: self.span() })
    }

    /// How many numbers a block holds, if it holds nothing else and they are plainly written.
    pub fn count_plain_decimals(self) -> Option<usize> {
        let contents = self.script.tape.get(self.index + 1..self.node().block_end as usize)?;
        let text = &self.source().bytes[..];
        let is_plain = |node: &TapeNode| {
            let value = node.value.range();
            node.key.is_empty()
                && number::starts_with_plain_decimal(&text[value.start..], value.len())
        };
        contents.iter().all(is_plain).then_some(contents.len())
    }

    /// What a block holds directly. A word holds nothing.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.node().block_end as usize;
        let mut next = self.index + 1;
        std::iter::from_fn(move || {
            let child = (next < end).then_some(Self { script: self.script, index: next })?;
            next = (next + 1).max(child.node().block_end as usize);
            Some(child)
        })
    }

    /// The children with this key.
    pub fn all(self, keyword: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.key_is(keyword))
    }

    /// The last child with this key, as a later value replaces an earlier one.
    pub fn get(self, keyword: &'static str) -> Option<Self> {
        self.all(keyword).last()
    }

    /// The children of the form `name = { ... }`.
    pub fn blocks(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.has_key() && child.is_block())
    }

    /// The children that are bare words.
    pub fn words(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|child| !child.has_key() && !child.is_block())
    }

    /// The bare words that are whole numbers.
    pub fn integers(self) -> impl Iterator<Item = Spanned<i64>> {
        self.words().filter_map(Self::integer)
    }

    fn text_at(self, span: Span) -> Spanned<String> {
        Spanned { value: decode(self.script.word_at(span)).into_owned(), span }
    }
}
