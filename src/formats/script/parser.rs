//! Lays tokens out on the tape, with an explicit stack of open blocks.

use std::sync::Arc;

use super::token::{Quotes, Token, TokenKind, Tokens};
use super::{Item, Script, TapeNode, blame};
use crate::formats::{FileError, SyntaxError, SyntaxErrorKind, limits};
use crate::source::{Source, Span};

/// Past this many, a file is not script at all, and more errors say nothing new.
const MAX_ERRORS: usize = 20;

/// What has been read of the next value.
#[derive(Clone, Copy)]
enum Pending {
    Nothing,
    /// A key or a bare value: the next token tells which.
    Word(Span),
    Key {
        key: Span,
        equals: Span,
    },
}

struct Parser<'a> {
    source: &'a Source,
    tape: Vec<TapeNode>,
    open_blocks: Vec<usize>,
    pending: Pending,
    /// Closing braces with no block to close, each with the tape's length at that point.
    extra_braces: Vec<(Span, usize)>,
    errors: Vec<SyntaxError>,
}

/// Outside map/ a quote may run over lines. That is tried second, so that a quote which is really
/// lost is blamed on its own line, and not on the file's last quote.
pub(super) fn parse(source: &Arc<Source>) -> Result<Script, FileError> {
    let loses_quote = |script: &Script| {
        script.errors.iter().any(|error| error.kind == SyntaxErrorKind::UnclosedQuote)
    };
    let with = |quotes| parse_with(source, quotes, source.text_start(), usize::MAX);
    let by_line = with(Quotes::OnTheirLine)?;
    if source.key.starts_with("map/") || !loses_quote(&by_line) {
        return Ok(by_line);
    }
    let over_lines = with(Quotes::OnAnyLine)?;
    Ok(if loses_quote(&over_lines) { by_line } else { over_lines })
}

/// Reads from `start` to the file's end, or to the first end of an outermost block after `enough`
/// values.
pub(super) fn parse_with(
    source: &Arc<Source>,
    quotes: Quotes,
    start: usize,
    enough: usize,
) -> Result<Script, FileError> {
    let mut whole = Span::new(start, source.bytes.len());
    let room = enough.saturating_mul(2).min(limits::SCRIPT_VALUES);
    let mut parser = Parser {
        source,
        tape: Vec::with_capacity(room.min(source.bytes.len() / 8)),
        open_blocks: Vec::new(),
        pending: Pending::Nothing,
        extra_braces: Vec::new(),
        errors: Vec::new(),
    };
    parser.push(Span::default(), whole);
    let mut tokens = Tokens::new(source, start, quotes);
    let mut last_token = Span::default();
    while let Some(token) = tokens.next() {
        last_token = token.span;
        parser.accept(token);
        // Most of a map's text is lists of numbers.
        while token.kind == TokenKind::Open
            && parser.tape.len() <= limits::SCRIPT_VALUES
            && tokens.take_list(|word| parser.push(Span::default(), word))
        {}
        if parser.open_blocks.len() > limits::SCRIPT_DEPTH {
            let line = source.line_index(token.span.start) + 1;
            let most = limits::SCRIPT_DEPTH;
            return Err(FileError::Limit(format!(
                "over {most} braces are open at once on line {line}"
            )));
        }
        if parser.tape.len() > limits::SCRIPT_VALUES {
            return Err(FileError::Limit(format!(
                "it holds over {} values",
                limits::SCRIPT_VALUES
            )));
        }
        if parser.tape.len() > enough
            && token.kind == TokenKind::Close
            && parser.open_blocks.is_empty()
        {
            whole.end = token.span.end;
            break;
        }
    }
    parser.flush();

    let Parser { mut tape, open_blocks, extra_braces, errors, .. } = parser;
    for &index in open_blocks.iter().chain(&[0]) {
        tape[index].block_end = tape.len() as u32;
        tape[index].value.end = whole.end;
    }
    let mut script = Script {
        source: Arc::clone(source),
        tape,
        errors,
        spare_brace: None,
        unmatched: None,
        invisible: tokens.invisible,
        cleaned_words: tokens.cleaned_words,
    };
    // A lost quote or value upsets the braces as well, so those are checked only on their own.
    let braces = blame::unmatched_braces(&script, &extra_braces, &open_blocks);
    let lost_quote =
        script.errors.iter().find(|error| error.kind == SyntaxErrorKind::UnclosedQuote);
    script.unmatched = lost_quote.or(braces.first()).copied();
    if script.errors.is_empty() {
        script.errors = braces;
        script.errors.truncate(MAX_ERRORS);
    }
    // Bare words before the brace fell out of a block that was closed too early.
    if script.errors == [SyntaxError { kind: SyntaxErrorKind::ExtraBrace, span: last_token }]
        && script.root().children().last().is_none_or(Item::has_key)
    {
        script.errors.clear();
        script.spare_brace = Some(last_token);
    }
    Ok(script)
}

impl Parser<'_> {
    #[inline]
    fn accept(&mut self, Token { kind, span }: Token) {
        match (kind, std::mem::replace(&mut self.pending, Pending::Nothing)) {
            (TokenKind::Word, Pending::Nothing) => self.pending = Pending::Word(span),
            (TokenKind::Word, Pending::Word(bare)) => {
                self.push(Span::default(), bare);
                self.pending = Pending::Word(span);
            }
            (TokenKind::Word, Pending::Key { key, .. }) => self.push(key, span),
            (TokenKind::Open, Pending::Nothing) => self.open(Span::default(), span),
            (TokenKind::Open, Pending::Word(key) | Pending::Key { key, .. }) => {
                self.open(key, span)
            }
            (TokenKind::Equals, Pending::Word(key)) => {
                self.pending = Pending::Key { key, equals: span }
            }
            (TokenKind::Equals, Pending::Nothing | Pending::Key { .. }) => self.stray_equals(span),
            (TokenKind::UnclosedQuote, _) => self.fail(SyntaxErrorKind::UnclosedQuote, span),
            (TokenKind::Close, pending) => {
                self.pending = pending;
                self.flush();
                self.close(span);
            }
        }
    }

    fn push(&mut self, key: Span, value: Span) {
        self.tape.push(TapeNode { key, value, block_end: 0 });
    }

    fn open(&mut self, key: Span, brace: Span) {
        self.open_blocks.push(self.tape.len());
        self.push(key, brace);
    }

    fn close(&mut self, brace: Span) {
        let end = self.tape.len();
        match self.open_blocks.pop() {
            Some(index) => {
                self.tape[index].block_end = end as u32;
                self.tape[index].value.end = brace.end;
            }
            None if self.extra_braces.len() < MAX_ERRORS => self.extra_braces.push((brace, end)),
            None => {}
        }
    }

    fn flush(&mut self) {
        match std::mem::replace(&mut self.pending, Pending::Nothing) {
            Pending::Nothing => {}
            Pending::Word(bare) => self.push(Span::default(), bare),
            Pending::Key { key, equals } => self.fail(SyntaxErrorKind::NoValue, key.to(equals)),
        }
    }

    /// In `a =` followed by `b = 1` on a later line, `b` was taken for the value of `a`.
    fn stray_equals(&mut self, equals: Span) {
        let line = |span: Span| self.source.line_index(span.start);
        let just_opened = self.open_blocks.last() == Some(&(self.tape.len() - 1));
        match self.tape.last().copied().filter(|_| !just_opened) {
            Some(TapeNode { key, value, block_end: 0 })
                if !key.is_empty() && line(key) < line(value) && line(value) == line(equals) =>
            {
                self.tape.pop();
                self.fail(SyntaxErrorKind::NoValue, key);
                self.pending = Pending::Key { key: value, equals };
            }
            _ => self.fail(SyntaxErrorKind::NoKey, equals),
        }
    }

    /// Keeps one error a line: a row of `=` signs is one slip.
    fn fail(&mut self, kind: SyntaxErrorKind, span: Span) {
        let line = |span: Span| self.source.line_index(span.start);
        if self.errors.len() < MAX_ERRORS
            && self.errors.last().is_none_or(|last| line(last.span) != line(span))
        {
            self.errors.push(SyntaxError { kind, span });
        }
    }
}
