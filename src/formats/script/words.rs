//! The words around the punctuation at which [`Steps`](super::steps::Steps) stops. `bytes` is
//! always the text that is being skimmed.

use crate::formats::bits;
use crate::source::Span;

pub(super) const MARKS: [u8; 6] = *b"={}\"#;";

/// The word that ends at `end`, and starts no earlier than `floor`. It may be empty.
#[derive(Clone, Copy)]
pub(crate) struct SkimmedKey {
    pub(super) floor: usize,
    pub(super) end: usize,
}

impl SkimmedKey {
    pub fn empty(at: usize) -> Self {
        Self { floor: at, end: at }
    }

    pub fn span(self, bytes: &[u8]) -> Span {
        let Self { floor, end } = self;
        let is_blank = |bytes| bits::is_below(bytes, b'!');
        Span::new(bits::after_last(&bytes[..end], floor, is_blank), end)
    }

    /// Its [`tail`], without a search for its start.
    #[inline(always)]
    pub fn tail(self, bytes: &[u8]) -> u64 {
        let Some(&last) = bytes[..self.end].last_chunk() else {
            return tail(&bytes[self.span(bytes).range()]);
        };
        let last = u64::from_be_bytes(last);
        // The top bit of each byte that is a blank. The sum carries into no other byte.
        let blanks = !(((last & each(0x7f)) + each(0x7f - b' ')) | last) & each(0x80);
        let stops = blanks >> 7 | 1_u64.unbounded_shl(8 * (self.end - self.floor) as u32);
        let below_first_stop = stops.wrapping_sub(1) & !stops;
        (last | each(0x20)) & below_first_stop
    }
}

/// A word's last eight bytes as a number, the same in any letter case.
pub(crate) fn tail(word: &[u8]) -> u64 {
    word.iter().fold(0, |tail, &byte| tail << 8 | u64::from(byte | 0x20))
}

/// The word that starts at an offset, without its quotes.
pub(crate) fn word_at(bytes: &[u8], start: usize) -> Span {
    let is_quoted = bytes.get(start) == Some(&b'"');
    let start = start + usize::from(is_quoted);
    let rest = &bytes[start..];
    let length = if is_quoted {
        bits::find(rest, |it| bits::is_among(it, b"\"\n\r"))
    } else {
        let is_mark = |it| bits::is_among(it, &MARKS) | bits::is_among(it, b"],");
        bits::find(rest, |it| bits::is_below(it, b'!') | is_mark(it))
    };
    Span::new(start, start + length)
}

/// The bare words from an offset on, up to the next brace or `=`.
pub(crate) fn list_at(bytes: &[u8], mut at: usize) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let word = Some(word_at(bytes, skip_blanks(bytes, at))).filter(|word| !word.is_empty())?;
        at = word.end as usize;
        at += usize::from(matches!(bytes.get(at), Some(b'"' | b',' | b';')));
        Some(word)
    })
}

/// Comments count as blanks.
#[inline]
pub(super) fn skip_blanks(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes.get(at) {
            Some(..=b' ') => at += 1,
            Some(b'#') => at = line_end(bytes, at),
            _ => return at,
        }
    }
}

#[inline]
pub(in crate::formats) fn line_end(bytes: &[u8], at: usize) -> usize {
    // Most lines end within one block, which is tested in less time than a search takes to start.
    let is_end = |bytes| bits::equals(bytes, b'\n') | bits::equals(bytes, b'\r');
    let ends = bytes[at..].first_chunk().map_or(0, |block| bits::of_block(block, is_end));
    if ends != 0 {
        return at + ends.trailing_zeros() as usize;
    }
    memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |end| at + end)
}

const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}
