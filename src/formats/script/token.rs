//! Splits script into tokens.

use wide::u8x16;

use super::words::{MARKS, line_end};
use crate::formats::bits::{self, BLOCK};
use crate::formats::invisible::{self, Character, Invisible};
use crate::formats::number;
use crate::source::{Source, Span, Spanned};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TokenKind {
    Word,
    Open,
    Close,
    Equals,
    UnclosedQuote,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: TokenKind,
    /// A word's span leaves out its quotes.
    pub span: Span,
}

/// Where a quote must be closed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quotes {
    OnTheirLine,
    OnAnyLine,
}

pub(super) struct Tokens<'a> {
    source: &'a Source,
    quotes: Quotes,
    rest: &'a [u8],
    previous_word: &'a [u8],
    /// The invisible characters so far, outside comments and quotes.
    pub invisible: Vec<Spanned<Invisible>>,
    /// The words so far that hold one, each as it looks.
    pub cleaned_words: Vec<Spanned<Vec<u8>>>,
}

#[inline(always)]
fn blank_length(input: &[u8]) -> usize {
    match input {
        // As between the numbers of a list. A branch that is predicted beats the search.
        [b' ', b'-'..=b'9', ..] => 1,
        _ => bits::find(input, |it| bits::is_above(it, b' ') & !bits::equals(it, b';')),
    }
}

/// The length of a word up to a comma or a letter past ASCII. For most words, that is all of it.
#[inline(always)]
fn plain_length(input: &[u8]) -> usize {
    bits::find(input, |it| bits::is_below(it, b'!') | is_special(it))
}

/// Neither a blank nor a plain letter.
#[inline(always)]
fn is_special(bytes: u8x16) -> u8x16 {
    bits::is_among(bytes, &MARKS) | bits::equals(bytes, b',') | bits::is_above(bytes, 0x7f)
}

/// The length of a word up to a comma.
fn part_length(input: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += plain_length(&input[length..]);
        match past_ascii(&input[length..]) {
            Some(next) if !next.invisible.is_some_and(|invisible| invisible.is_space) => {
                length += next.length;
            }
            _ => return length,
        }
    }
}

/// The first character, unless it is plain ASCII.
#[inline]
fn past_ascii(input: &[u8]) -> Option<Character> {
    if input.first()?.is_ascii() { None } else { invisible::first_character(input) }
}

/// The length of a bare word. A comma ends a number, but is part of any other word.
fn word_length(input: &[u8]) -> usize {
    let mut length = part_length(input);
    if input.get(length) == Some(&b',') && !number::is_decimal(&input[..length]) {
        while let [b',', after @ ..] = &input[length..] {
            length += 1 + part_length(after);
        }
    }
    length
}

impl Quotes {
    /// The length of a quoted text up to its closing quote.
    /// `\"` closes it only when nothing else does, as in `path = "C:\mods\"`.
    pub(super) fn length(self, input: &[u8]) -> Option<usize> {
        let mut escaped = None;
        for at in memchr::memchr3_iter(b'"', b'\n', b'\r', input) {
            match input[at] {
                b'"' if at > 0 && input[at - 1] == b'\\' => escaped = Some(at),
                b'"' => return Some(at),
                _ if self == Self::OnTheirLine => break,
                _ => {}
            }
        }
        escaped
    }
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a Source, start: usize, quotes: Quotes) -> Self {
        let rest = &source.bytes[start..];
        Self {
            source,
            quotes,
            rest,
            previous_word: b"",
            invisible: Vec::new(),
            cleaned_words: Vec::new(),
        }
    }

    /// Takes the words ahead that are surely no keys, as a word or a `}` follows each. It looks at
    /// one block of bytes, and tells whether the list may go on after it.
    #[inline(always)]
    pub fn take_list(&mut self, mut visit: impl FnMut(Span)) -> bool {
        let Some(block) = self.rest.first_chunk::<BLOCK>() else { return false };
        let stop = bits::of_block(block, is_special).trailing_zeros() as usize;
        let letters = bits::of_block(block, |it| bits::is_above(it, b' ')) & bits::lowest(stop);
        let (starts, ends) = (letters & !(letters << 1), !letters & letters << 1);
        let last_start = starts.checked_ilog2().unwrap_or(0) as usize;
        let taken = if block.get(stop) == Some(&b'}') { stop } else { last_start };
        let offset = self.source.bytes.len() - self.rest.len();
        for (start, end) in bits::places(starts & bits::lowest(taken)).zip(bits::places(ends)) {
            visit(Span::new(offset + start, offset + end));
        }
        self.rest = &self.rest[taken..];
        stop == BLOCK && taken > 0
    }

    /// Takes a word that may hold invisible characters.
    fn take_word(&mut self, length: usize) -> Token {
        let token = self.take(TokenKind::Word, length, 0);
        let known = self.invisible.len();
        self.invisible.extend(invisible::within(self.source, token.span));
        if self.invisible.len() > known {
            let value = invisible::removed_from(self.previous_word).into_owned();
            self.cleaned_words.push(Spanned { value, span: token.span });
        }
        token
    }

    /// Makes a token of the next `length` bytes, and steps over `closer` more.
    fn take(&mut self, kind: TokenKind, length: usize, closer: usize) -> Token {
        let start = self.source.bytes.len() - self.rest.len();
        self.previous_word = &self.rest[..length];
        self.rest = &self.rest[length + closer..];
        Token { kind, span: Span::new(start, start + length) }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        loop {
            self.rest = &self.rest[blank_length(self.rest)..];
            if let Some(Character { length, invisible: Some(value) }) = past_ascii(self.rest) {
                let start = self.source.bytes.len() - self.rest.len();
                self.invisible.push(Spanned { value, span: Span::new(start, start + length) });
                self.rest = &self.rest[length..];
                continue;
            }
            match self.rest.split_first()? {
                (b'#', _) => self.rest = &self.rest[line_end(self.rest, 0)..],
                (b',', after) if number::is_decimal(self.previous_word) => {
                    // Any number will do, and a long one would be read again for each further comma.
                    self.previous_word = b"0";
                    self.rest = after;
                }
                (b'{', _) => return Some(self.take(TokenKind::Open, 1, 0)),
                (b'}', _) => return Some(self.take(TokenKind::Close, 1, 0)),
                (b'=', _) => return Some(self.take(TokenKind::Equals, 1, 0)),
                (b'"', after) => {
                    let Some(length) = self.quotes.length(after) else {
                        let length = line_end(self.rest, 0);
                        return Some(self.take(TokenKind::UnclosedQuote, length, 0));
                    };
                    self.rest = after;
                    return Some(self.take(TokenKind::Word, length, 1));
                }
                _ => {
                    let length = plain_length(self.rest);
                    return Some(match self.rest.get(length) {
                        Some(b',' | 0x80..) => self.take_word(word_length(self.rest)),
                        _ => self.take(TokenKind::Word, length, 0),
                    });
                }
            }
        }
    }
}
