//! Characters that come with pasted text, and look like a space or like nothing at all.

use std::borrow::Cow;

use super::bits;
use crate::source::{Source, Span, Spanned};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Invisible {
    pub name: &'static str,
    /// It parts two words to the eye. The others have no width.
    pub is_space: bool,
}

/// The first character of a text.
pub(super) struct Character {
    pub length: usize,
    pub invisible: Option<Invisible>,
}

impl Invisible {
    fn of(character: char) -> Option<Self> {
        let (name, is_space) = match character {
            '\u{a0}' => ("no-break space", true),
            '\u{202f}' => ("narrow no-break space", true),
            '\u{2000}'..='\u{200a}' | '\u{205f}' => ("typographic space", true),
            '\u{3000}' => ("ideographic space", true),
            '\u{200b}' => ("zero-width space", false),
            '\u{200c}' | '\u{200d}' | '\u{2060}' => ("zero-width joining mark", false),
            '\u{200e}' | '\u{200f}' => ("text direction mark", false),
            '\u{feff}' => ("byte order mark", false),
            _ => return None,
        };
        Some(Self { name, is_space })
    }
}

/// A byte that starts no UTF-8 character is Windows-1252, where 0xA0 is the no-break space.
pub(super) fn first_character(text: &[u8]) -> Option<Character> {
    let chunk = text[..text.len().min(4)].utf8_chunks().next()?;
    Some(match chunk.valid().chars().next() {
        Some(first) => Character { length: first.len_utf8(), invisible: Invisible::of(first) },
        None => Character { length: 1, invisible: Invisible::of(char::from(text[0])) },
    })
}

/// Each character with its place, where `text` starts at `offset`.
fn characters(text: &[u8], offset: usize) -> impl Iterator<Item = Spanned<Option<Invisible>>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let Character { length, invisible } = first_character(&text[at..])?;
        at += length;
        Some(Spanned { value: invisible, span: Span::new(offset + at - length, offset + at) })
    })
}

/// The invisible characters in a piece of a file.
pub(super) fn within(source: &Source, span: Span) -> impl Iterator<Item = Spanned<Invisible>> {
    let text = Some(source.slice(span)).filter(|text| !text.is_ascii()).unwrap_or_default();
    characters(text, span.start as usize)
        .filter_map(|Spanned { value, span }| Some(Spanned { value: value?, span }))
}

/// A piece of a file without the spaces and invisible characters around it.
pub(super) fn trim(source: &Source, span: Span) -> Span {
    let text = source.slice(span);
    if text.is_ascii() {
        let start = span.end as usize - text.trim_ascii_start().len();
        return Span::new(start, start + text.trim_ascii().len());
    }
    let mut visible = characters(text, span.start as usize)
        .filter(|character| character.value.is_none())
        .map(|character| character.span)
        .filter(|&character| !source.slice(character)[0].is_ascii_whitespace());
    match visible.next() {
        Some(first) => first.to(visible.last().unwrap_or(first)),
        None => Span { start: span.end, end: span.end },
    }
}

pub(crate) fn removed_from(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let visible = characters(text, 0).filter(|character| character.value.is_none());
    visible.flat_map(|character| &text[character.span.range()]).copied().collect()
}

/// The offsets of some bytes, among which is one of each invisible character.
pub(super) fn suspects(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at += bits::find(text.get(at..)?, |it| bits::is_among(it, &[0xa0, 0xe2, 0xe3, 0xef])) + 1;
        (at <= text.len()).then(|| at - 1)
    })
}

/// Those anywhere in a file, in comments too, but not its byte order mark.
pub(crate) fn anywhere_in(source: &Source) -> impl Iterator<Item = Spanned<Invisible>> {
    let bytes = &source.bytes;
    let mut seen = source.text_start();
    // Only the start of a stretch of bytes past ASCII is sure to be the start of a character.
    let stretch_around = move |at: usize| {
        let before = bytes.get(seen..at)?.iter().rposition(u8::is_ascii);
        let start = before.map_or(seen, |last| seen + last + 1);
        seen = bytes[at..].iter().position(u8::is_ascii).map_or(bytes.len(), |end| at + end);
        Some(Span::new(start, seen))
    };
    suspects(bytes).filter_map(stretch_around).flat_map(|it| within(source, it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_no_break_space_is_known_in_either_encoding() {
        assert_eq!(*removed_from(b"a\xa0b\xc2\xa0c\xe9\xa0d"), *b"abc\xe9d");
    }

    #[test]
    fn the_second_byte_of_a_letter_is_no_space() {
        assert_eq!(*removed_from("àŠ†".as_bytes()), *"àŠ†".as_bytes());
    }
}
