//! Splits script into tokens.

use nom::bytes::complete::{take_till, take_while};
use nom::{IResult, Parser};

use crate::finding::{Source, Span};
use crate::formats::number;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Word,
    Open,
    Close,
    Equals,
    UnclosedQuote,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: Kind,
    /// A word's span leaves out its quotes.
    pub span: Span,
}

pub(super) struct Tokens<'a> {
    length: usize,
    rest: &'a [u8],
    previous_word: &'a [u8],
}

/// A table, because this test runs for nearly every byte of a file.
const ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = matches!(byte as u8, 0..=b' ' | b'{' | b'}' | b'=' | b'#' | b'"' | b',');
        byte += 1;
    }
    table
};

fn blank(input: &[u8]) -> IResult<&[u8], &[u8], ()> {
    take_while(|byte| byte <= b' ').parse(input)
}

fn rest_of_line(input: &[u8]) -> IResult<&[u8], &[u8], ()> {
    take_till(|byte| matches!(byte, b'\n' | b'\r')).parse(input)
}

fn rest_of_word(input: &[u8]) -> IResult<&[u8], &[u8], ()> {
    take_till(|byte| ENDS_WORD[usize::from(byte)]).parse(input)
}

/// A bare word. A comma ends a number, but is part of any other word.
fn word(input: &[u8]) -> IResult<&[u8], &[u8], ()> {
    let (mut rest, first_part) = rest_of_word(input)?;
    if rest.first() == Some(&b',') && !number::is_decimal(first_part) {
        while let [b',', after @ ..] = rest {
            rest = rest_of_word(after)?.0;
        }
    }
    Ok((rest, &input[..input.len() - rest.len()]))
}

/// The length of a quoted text up to its closing quote, which must be on the same line.
/// `\"` closes it only when nothing else does, as in `path = "C:\mods\"`.
fn quoted_length(input: &[u8]) -> Option<usize> {
    let mut escaped = None;
    for at in memchr::memchr3_iter(b'"', b'\n', b'\r', input) {
        match input[at] {
            b'"' if at > 0 && input[at - 1] == b'\\' => escaped = Some(at),
            b'"' => return Some(at),
            _ => break,
        }
    }
    escaped
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a Source) -> Self {
        let rest = &source.bytes[source.text_start()..];
        Self { length: source.bytes.len(), rest, previous_word: b"" }
    }

    /// Makes a token of the next `length` bytes, and steps over `closer` more.
    fn take(&mut self, kind: Kind, length: usize, closer: usize) -> Token {
        let start = self.length - self.rest.len();
        self.previous_word = &self.rest[..length];
        self.rest = &self.rest[length + closer..];
        Token { kind, span: Span::new(start, start + length) }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        loop {
            self.rest = blank(self.rest).ok()?.0;
            match self.rest.split_first()? {
                (b'#', _) => self.rest = rest_of_line(self.rest).ok()?.0,
                (b',', after) if number::is_decimal(self.previous_word) => self.rest = after,
                (b'{', _) => return Some(self.take(Kind::Open, 1, 0)),
                (b'}', _) => return Some(self.take(Kind::Close, 1, 0)),
                (b'=', _) => return Some(self.take(Kind::Equals, 1, 0)),
                (b'"', after) => {
                    let Some(length) = quoted_length(after) else {
                        let line = rest_of_line(self.rest).ok()?.1;
                        return Some(self.take(Kind::UnclosedQuote, line.len(), 0));
                    };
                    self.rest = after;
                    return Some(self.take(Kind::Word, length, 1));
                }
                _ => {
                    let length = word(self.rest).ok()?.1.len();
                    return Some(self.take(Kind::Word, length, 0));
                }
            }
        }
    }
}
