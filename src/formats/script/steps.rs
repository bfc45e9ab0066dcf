//! Skims script for a reader that wants only a few keys of many megabytes.
//!
//! It finds the punctuation 64 bytes at a time, and looks at a word only when asked. It builds no
//! tape and blames no line: it only tells whether the braces and quotes add up.

use std::ops::BitOr;

use wide::u8x16;

use super::token::Quotes;
use crate::source::Span;

const BLOCK: usize = 64;
const MARKS: [u8; 6] = *b"={}\"#;";

#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// `key = word`, with the offset of the word.
    Value(Key, usize),
    Open(Key),
    Close,
    /// A text in quotes, without them. One with an `=` may be script itself.
    Quoted {
        text: Span,
        has_equals: bool,
    },
}

/// The word that ends at `end`, and starts no earlier than `floor`. It may be empty.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    floor: usize,
    end: usize,
}

pub(crate) struct Steps<'a> {
    bytes: &'a [u8],
    quotes: Quotes,
    /// Where the block starts whose punctuation is in `marks`, a bit a byte.
    block: usize,
    marks: u64,
    /// The offset after the last punctuation.
    floor: usize,
    last_quoted: Key,
    pub has_lost_quote: bool,
}

impl<'a> Steps<'a> {
    /// Skims `bytes` from `start` on.
    pub fn new(bytes: &'a [u8], start: usize, quotes: Quotes) -> Self {
        Self {
            bytes,
            quotes,
            block: start,
            marks: marks_at(bytes, start),
            floor: start,
            last_quoted: Key { floor: 0, end: 0 },
            has_lost_quote: false,
        }
    }

    /// The offset after the `=`, brace or closing quote of the last step.
    pub fn offset(&self) -> usize {
        self.floor
    }

    pub fn key_span(&self, Key { floor, end }: Key) -> Span {
        let blank = self.bytes[floor..end].iter().rposition(|&byte| byte <= b' ' || byte == b']');
        Span::new(blank.map_or(floor, |at| floor + at + 1), end)
    }

    /// The [`tail`] of a key, without a search for its start.
    #[inline(always)]
    pub fn key_tail(&self, key: Key) -> u64 {
        let Some(&last) = self.bytes[..key.end].last_chunk() else {
            return tail(&self.bytes[self.key_span(key).range()]);
        };
        let last = u64::from_le_bytes(last);
        // The top bit of each byte that is a blank. The sum carries into no other byte.
        let blanks = !(((last & each(0x7f)) + each(0x7f - b' ')) | last) & each(0x80);
        let length = (blanks.leading_zeros() as usize / 8).min(key.end - key.floor);
        (last | each(0x20)) & !u64::MAX.unbounded_shr(8 * length as u32)
    }

    /// The [`ending`] of a key of three bytes or more. It is cheaper than the tail.
    #[inline(always)]
    pub fn key_ending(&self, key: Key) -> u64 {
        match self.bytes[..key.end].last_chunk() {
            Some(&last) => u64::from((u32::from_le_bytes(last) | 0x2020_2020) >> 8),
            None => ending(&self.bytes[..key.end]),
        }
    }

    /// The word that starts at an offset, without its quotes.
    pub fn word_at(&self, start: usize) -> Span {
        let is_quoted = self.bytes.get(start) == Some(&b'"');
        let start = start + usize::from(is_quoted);
        let ends_word = |&byte: &u8| match byte {
            b'"' | b'\n' | b'\r' => true,
            _ => {
                !is_quoted
                    && (byte <= b' ' || MARKS.contains(&byte) || byte == b']' || byte == b',')
            }
        };
        let rest = &self.bytes[start..];
        Span::new(start, start + rest.iter().position(ends_word).unwrap_or(rest.len()))
    }

    /// The bare words that follow a [`Step::Open`], up to the next brace or `=`.
    pub fn list(&self) -> impl Iterator<Item = Span> {
        let mut at = self.floor;
        std::iter::from_fn(move || {
            at = self.skip_blanks(at);
            let word = Some(self.word_at(at)).filter(|word| !word.is_empty())?;
            at = word.end as usize;
            at += usize::from(matches!(self.bytes.get(at), Some(b'"' | b',' | b';')));
            Some(word)
        })
    }

    #[inline]
    fn next_mark(&mut self) -> Option<usize> {
        while self.marks == 0 {
            self.block += BLOCK;
            if self.block >= self.bytes.len() {
                return None;
            }
            self.marks = marks_at(self.bytes, self.block);
        }
        let at = self.block + self.marks.trailing_zeros() as usize;
        self.marks &= self.marks - 1;
        Some(at)
    }

    /// Goes on at a later offset.
    #[inline]
    fn seek(&mut self, at: usize) {
        self.floor = at;
        if at - self.block < BLOCK {
            self.marks &= u64::MAX << (at - self.block);
        } else {
            self.block = at;
            self.marks = marks_at(self.bytes, at);
        }
    }

    #[inline]
    fn key_before(&self, floor: usize, at: usize) -> Key {
        match self.bytes[floor..at].iter().rposition(|&byte| byte > b' ') {
            Some(last) => Key { floor, end: floor + last + 1 },
            None if self.last_quoted.end + 1 == floor => self.last_quoted,
            None => Key { floor, end: floor },
        }
    }

    /// The key of an `=`, and the offset of its value.
    #[inline(always)]
    fn around_equals(&self, floor: usize, at: usize) -> (Key, usize) {
        // Nearly all are written with one space on each side.
        match self.bytes.get(at.wrapping_sub(2)..at + 3) {
            Some(&[last, b' ', _, b' ', first])
                if floor + 2 <= at && last > b' ' && first > b' ' && first != b'#' =>
            {
                (Key { floor, end: at - 1 }, at + 2)
            }
            _ => (self.key_before(floor, at), self.skip_blanks(at + 1)),
        }
    }

    /// The key of a `{` that has no `=`. The value of an earlier key is none.
    fn key_of_brace(&self, floor: usize, at: usize) -> Key {
        let key = self.key_before(floor, at);
        let follows_equals = self.bytes[..floor].ends_with(b"=");
        let is_value =
            follows_equals && self.skip_blanks(floor) == self.key_span(key).start as usize;
        if is_value { Key { floor, end: floor } } else { key }
    }

    #[inline]
    fn skip_blanks(&self, mut at: usize) -> usize {
        loop {
            match self.bytes.get(at) {
                Some(..=b' ') => at += 1,
                Some(b'#') => at = self.line_end(at),
                _ => return at,
            }
        }
    }

    fn line_end(&self, at: usize) -> usize {
        memchr::memchr2(b'\n', b'\r', &self.bytes[at..]).map_or(self.bytes.len(), |end| at + end)
    }

    #[inline(always)]
    fn quoted(&mut self, start: usize) -> Option<Step> {
        // Most hold no punctuation, so the next mark closes them.
        let next = self.block + self.marks.trailing_zeros() as usize;
        let is_plain = self.quotes == Quotes::OnAnyLine
            && matches!(self.bytes.get(next - 1..=next), Some(&[last, b'"']) if last != b'\\');
        let end = if is_plain { Some(next) } else { self.closing_quote(start) };
        let Some(end) = end else {
            // The rest of the line is read as if the quote were not there.
            self.has_lost_quote = true;
            return None;
        };
        self.last_quoted = Key { floor: start, end };
        self.seek(end + 1);
        let has_equals = !is_plain && self.bytes[start..end].contains(&b'=');
        Some(Step::Quoted { text: Span::new(start, end), has_equals })
    }

    fn closing_quote(&self, start: usize) -> Option<usize> {
        Some(start + self.quotes.length(&self.bytes[start..])?)
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    #[inline(always)]
    fn next(&mut self) -> Option<Step> {
        loop {
            let at = self.next_mark()?;
            let floor = std::mem::replace(&mut self.floor, at + 1);
            let mark = self.bytes[at];
            if mark == b'=' {
                let (key, value) = self.around_equals(floor, at);
                if self.bytes.get(value) != Some(&b'{') {
                    return Some(Step::Value(key, value));
                }
                self.seek(value + 1);
                return Some(Step::Open(key));
            }
            match mark {
                b'}' => return Some(Step::Close),
                b'{' => return Some(Step::Open(self.key_of_brace(floor, at))),
                b'#' => self.seek(self.bytes.len().min(self.line_end(at) + 1)),
                b'"' => {
                    if let Some(step) = self.quoted(at + 1) {
                        return Some(step);
                    }
                }
                _ => {}
            }
        }
    }
}

/// A word's last eight bytes as a number, the same in any letter case.
pub(crate) fn tail(word: &[u8]) -> u64 {
    word.iter().fold(0, |tail, &byte| tail >> 8 | u64::from(byte | 0x20) << 56)
}

/// Like [`tail`], for the last three bytes.
pub(crate) fn ending(word: &[u8]) -> u64 {
    tail(word) >> 40
}

const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

#[inline]
fn marks_at(bytes: &[u8], start: usize) -> u64 {
    let rest = &bytes[start..];
    rest.first_chunk().map_or_else(
        || {
            let mut padded = [0; BLOCK];
            padded[..rest.len()].copy_from_slice(rest);
            marks_in(&padded)
        },
        marks_in,
    )
}

#[inline]
fn marks_in(block: &[u8; BLOCK]) -> u64 {
    let marks_of = |sixteen: &[u8; 16]| {
        let bytes = u8x16::from_array(*sixteen);
        let is_mark = MARKS.map(|mark| bytes.simd_eq(u8x16::splat(mark)));
        u64::from(is_mark.into_iter().fold(u8x16::ZERO, BitOr::bitor).to_bitmask())
    };
    block.as_chunks().0.iter().rev().fold(0, |marks, sixteen| marks << 16 | marks_of(sixteen))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::formats::script::{Item, Script};
    use crate::source::Source;

    fn skimmed(text: &str) -> Vec<String> {
        let mut steps = Steps::new(text.as_bytes(), 0, Quotes::OnAnyLine);
        let mut seen = Vec::new();
        while let Some(step) = steps.next() {
            let key = |key| {
                let word = &text[steps.key_span(key).range()];
                assert_eq!(steps.key_tail(key), tail(word.as_bytes()), "{word}");
                assert!(word.len() < 3 || steps.key_ending(key) == ending(word.as_bytes()));
                word
            };
            seen.push(match step {
                Step::Value(name, at) => {
                    format!("{}={}", key(name), &text[steps.word_at(at).range()])
                }
                Step::Open(name) => format!("{}{{", key(name)),
                Step::Close => "}".to_owned(),
                Step::Quoted { .. } => continue,
            });
        }
        seen
    }

    fn parsed(block: Item, seen: &mut Vec<String>) {
        for item in block.children().filter(|item| item.has_key()) {
            let key = item.key_text().value;
            match item.text() {
                Some(word) => seen.push(format!("{key}={}", word.value)),
                None => {
                    seen.push(format!("{key}{{"));
                    parsed(item, seen);
                    seen.push("}".to_owned());
                }
            }
        }
    }

    fn scripts() -> impl Strategy<Value = String> {
        let key = r#"([a-zA-Z_0-9.é]{1,20}|"[a-z0-9]{1,9}")[ \t\n]{0,2}"#;
        let value =
            r#"= {0,2}([a-z0-9]{1,70}|"[a-z#{}= ]{1,70}")([ \t\n;]|\r\n|#[a-z{}=" ]{0,80}\n)"#;
        (key, value).prop_map(|(key, value)| key + &value).prop_recursive(4, 40, 6, move |inner| {
            (key, r"(=|=#c\n)? {0,2}", prop::collection::vec(inner, 0..6))
                .prop_map(|(key, equals, inner)| format!("{key}{equals}{{{}}}", inner.concat()))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_sees_what_the_parser_sees(text in scripts()) {
            let mut expected = Vec::new();
            parsed(Script::parse(&Source::of_text(&text)).unwrap().root(), &mut expected);
            prop_assert_eq!(skimmed(&text), expected);
        }
    }
}
