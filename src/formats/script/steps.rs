//! Skims script for a reader that wants only a few keys of many megabytes.
//!
//! It finds the punctuation 64 bytes at a time, and looks at a word only when asked. It builds no
//! tape and blames no line: it only tells whether the braces and quotes add up.

use super::token::Quotes;
use super::words::{MARKS, SkimmedKey, line_end, skip_blanks};
use crate::formats::bits::{self, BLOCK};
use crate::source::Span;

#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// `key = word`, with the offset of the word.
    Value(SkimmedKey, usize),
    Open(SkimmedKey),
    Close,
    /// A text in quotes, without them. One with an `=` may be script itself.
    Quoted {
        text: Span,
        has_equals: bool,
    },
}

/// Its methods are always inlined, so that its state can stay in registers.
pub(crate) struct Steps<'a> {
    bytes: &'a [u8],
    quotes: Quotes,
    /// Where the block starts whose punctuation is in `marks`, a bit a byte.
    block: usize,
    marks: u64,
    /// The offset after the last punctuation.
    floor: usize,
    last_quoted: SkimmedKey,
    pub has_lost_quote: bool,
}

impl<'a> Steps<'a> {
    /// Skims `bytes` from `start` on.
    #[inline(always)]
    pub fn new(bytes: &'a [u8], start: usize, quotes: Quotes) -> Self {
        Self {
            bytes,
            quotes,
            block: start,
            marks: marks_at(bytes, start),
            floor: start,
            last_quoted: SkimmedKey { floor: 0, end: 0 },
            has_lost_quote: false,
        }
    }

    /// The offset after the `=`, brace or closing quote of the last step.
    pub fn offset(&self) -> usize {
        self.floor
    }

    #[inline(always)]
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
    #[inline(always)]
    fn seek(&mut self, at: usize) {
        self.floor = at;
        if at - self.block < BLOCK {
            self.marks &= u64::MAX << (at - self.block);
        } else {
            self.block = at;
            self.marks = marks_at(self.bytes, at);
        }
    }

    #[inline(always)]
    fn key_before(&self, floor: usize, at: usize) -> SkimmedKey {
        match self.bytes[floor..at].iter().rposition(|&byte| byte > b' ') {
            Some(last) => SkimmedKey { floor, end: floor + last + 1 },
            None if self.last_quoted.end + 1 == floor => self.last_quoted,
            None => SkimmedKey { floor, end: floor },
        }
    }

    /// The key of an `=`, and the offset of its value.
    #[inline(always)]
    fn around_equals(&self, floor: usize, at: usize) -> (SkimmedKey, usize) {
        // Nearly all are written with one space on each side.
        match self.bytes.get(at.wrapping_sub(2)..at + 3) {
            Some(&[last, b' ', _, b' ', first])
                if floor + 2 <= at && last > b' ' && first > b' ' && first != b'#' =>
            {
                (SkimmedKey { floor, end: at - 1 }, at + 2)
            }
            _ => (self.key_before(floor, at), skip_blanks(self.bytes, at + 1)),
        }
    }

    /// The key of a `{` that has no `=`. The value of an earlier key is none.
    #[inline(always)]
    fn key_of_brace(&self, floor: usize, at: usize) -> SkimmedKey {
        let key = self.key_before(floor, at);
        let follows_equals = self.bytes[..floor].ends_with(b"=");
        let is_value =
            follows_equals && skip_blanks(self.bytes, floor) == key.span(self.bytes).start as usize;
        if is_value { SkimmedKey { floor, end: floor } } else { key }
    }

    #[inline(always)]
    fn quoted(&mut self, start: usize) -> Option<Step> {
        // Most hold no punctuation, so the next mark closes them.
        let before = (self.block, self.marks);
        let plain_end = self.next_mark().filter(|&next| {
            self.quotes == Quotes::OnAnyLine
                && self.bytes[next] == b'"'
                && self.bytes[next - 1] != b'\\'
        });
        if let Some(end) = plain_end {
            self.last_quoted = SkimmedKey { floor: start, end };
            self.floor = end + 1;
            return Some(Step::Quoted { text: Span::new(start, end), has_equals: false });
        }
        (self.block, self.marks) = before;
        let Some(length) = self.quotes.length(&self.bytes[start..]) else {
            // The rest of the line is read as if the quote were not there.
            self.has_lost_quote = true;
            return None;
        };
        let end = start + length;
        self.last_quoted = SkimmedKey { floor: start, end };
        self.seek(end + 1);
        let has_equals = self.bytes[start..end].contains(&b'=');
        Some(Step::Quoted { text: Span::new(start, end), has_equals })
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
                b'#' => self.seek(self.bytes.len().min(line_end(self.bytes, at) + 1)),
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
    // In a macro, a key may follow the `]` of `[[argument]` without a space.
    bits::of_block(block, |bytes| bits::is_among(bytes, &MARKS) | bits::equals(bytes, b']'))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::formats::script::words::{tail, word_at};
    use crate::formats::script::{Item, Script};
    use crate::source::Source;

    fn skimmed(text: &str) -> Vec<String> {
        let bytes = text.as_bytes();
        let mut seen = Vec::new();
        for step in Steps::new(bytes, 0, Quotes::OnAnyLine) {
            let key = |key: SkimmedKey| {
                let word = &text[key.span(bytes).range()];
                assert_eq!(key.tail(bytes), tail(word.as_bytes()), "{word}");
                word
            };
            seen.push(match step {
                Step::Value(name, at) => {
                    format!("{}={}", key(name), &text[word_at(bytes, at).range()])
                }
                Step::Open(name) => format!("{}{{", key(name)),
                Step::Close => "}".to_owned(),
                Step::Quoted { .. } => continue,
            });
        }
        seen
    }

    #[test]
    fn a_key_starts_after_a_macros_condition() {
        assert_eq!(
            skimmed("some_macro = { [[x]owns = 9][[y]a = {}] }"),
            ["some_macro{", "owns=9", "a{", "}", "}"]
        );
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
