//! Localisation files: ` KEY:0 "text"` under a language line. They are not YAML.

use super::bits;
use super::invisible::{self, Invisible};
use super::script::words::line_end;
use crate::source::{Source, Span, Spanned, decode};

/// Each line that is no comment and has a colon: the span before it. The first should be the
/// language, such as `l_english`.
pub(crate) fn keys(source: &Source) -> impl Iterator<Item = Span> {
    let lines = super::text::lines(source).filter(|line| !line.is_empty());
    lines.filter_map(|line| key_of(source, line))
}

#[inline]
fn key_of(source: &Source, line: Span) -> Option<Span> {
    let rest = &source.bytes[line.range().start..];
    if let Some(key) = rest.first_chunk().and_then(plain_key) {
        return Some(Span { start: line.start + key.start, end: line.start + key.end });
    }
    let stop = bits::find(rest, |it| bits::is_among(it, b":\r\n"));
    rest.get(stop).filter(|&&byte| byte == b':')?;
    let key = invisible::trim(source, Span { end: line.start + stop as u32, ..line });
    (!source.slice(key).starts_with(b"#")).then_some(key)
}

/// The key of a line as nearly all are written: a space, a word in ASCII and a colon.
#[inline(always)]
fn plain_key(line: &[u8; bits::BLOCK]) -> Option<Span> {
    let is_stop = |it| bits::is_below(it, b'$') | bits::is_above(it, b'~') | bits::equals(it, b':');
    let start = usize::from(line[0] == b' ');
    let end = start + (bits::of_block(line, is_stop) >> start).trailing_zeros() as usize;
    (line.get(end) == Some(&b':')).then(|| Span::new(start, end))
}

/// Those in and around the keys. A text or a comment may hold any.
pub(crate) fn invisible_characters(source: &Source) -> Vec<Spanned<Invisible>> {
    let before_text = |line: Span| {
        let bytes = source.slice(line);
        let head = &bytes[..memchr::memchr2(b'"', b'#', bytes).unwrap_or(bytes.len())];
        // A text that lacks its quotes starts at its first letter.
        let after_key = memchr::memchr(b':', head).unwrap_or(0);
        let text = head[after_key..].iter().position(u8::is_ascii_alphabetic);
        let length = text.map_or(head.len(), |at| after_key + at);
        Span { end: line.start + length as u32, ..line }
    };
    let mut seen = source.text_start();
    let new_line_at = |at: usize| {
        let start = seen
            + memchr::memrchr2(b'\n', b'\r', source.bytes.get(seen..at)?).map_or(0, |end| end + 1);
        let end = line_end(&source.bytes, at);
        seen = end;
        Some(Span::new(start, end))
    };
    let heads = invisible::suspects(&source.bytes).filter_map(new_line_at).map(before_text);
    heads.flat_map(|head| invisible::within(source, head)).collect()
}

/// Why a key's line gives it no text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NoText {
    CurlyQuotes,
    NoQuotes,
    Empty,
}

/// The text of one of the [`keys`]: what stands between the outer quotes, which may hold more.
pub(crate) fn text(source: &Source, key: Span) -> Result<Span, NoText> {
    let rest = &source.bytes[key.end as usize..];
    let line = &rest[..memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len())];
    let opening = memchr::memchr2(b'"', b'#', line).unwrap_or(line.len());
    let before = &line[..opening];
    if has_curly_quote(before) {
        return Err(NoText::CurlyQuotes);
    }
    let Some(quoted) = line[opening..].strip_prefix(b"\"") else {
        let is_bare = before.iter().all(|byte| b": \t0123456789".contains(byte));
        return Err(if is_bare { NoText::Empty } else { NoText::NoQuotes });
    };
    let is_before_comment = |&at: &usize| quoted[at + 1..].trim_ascii_start().starts_with(b"#");
    let closing = memchr::memchr_iter(b'"', quoted).find(is_before_comment);
    let length = match closing.or_else(|| memchr::memrchr(b'"', quoted)) {
        Some(length) => length,
        None if has_curly_quote(quoted) => return Err(NoText::CurlyQuotes),
        None => quoted.len(),
    };
    let start = key.end as usize + opening + 1;
    if length == 0 { Err(NoText::Empty) } else { Ok(Span::new(start, start + length)) }
}

/// Each backslash in a text that starts none of the escapes `\n`, `\t`, `\"` and `\\`.
pub(crate) fn bad_escapes(source: &Source) -> impl Iterator<Item = Span> {
    let mut escaped = None;
    let is_bad = move |&at: &usize| {
        let is_escaped = escaped == Some(at);
        escaped = (!is_escaped).then_some(at + 1);
        !is_escaped && source.bytes.get(at + 1).is_some_and(|next| !b"nt\"\\".contains(next))
    };
    let is_in_text = |backslash: &Span| {
        let line = source.line_span(source.line_index(backslash.start));
        let text = key_of(source, line).and_then(|key| text(source, key).ok());
        text.is_some_and(|text| (text.start..text.end).contains(&backslash.start))
    };
    // One look at a line is enough, however many backslashes its comment has.
    let mut judged_line = None;
    let is_first_on_line = move |backslash: &Span| {
        let line = source.line_index(backslash.start);
        judged_line.replace(line) != Some(line)
    };
    let backslashes = memchr::memchr_iter(b'\\', &source.bytes).filter(is_bad);
    backslashes.map(|at| Span::new(at, at + 1)).filter(is_first_on_line).filter(is_in_text)
}

/// Word processors put these in place of `"`, each language its own.
fn has_curly_quote(bytes: &[u8]) -> bool {
    !bytes.is_ascii() && decode(bytes).contains(['“', '”', '„', '«', '»'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_language_and_the_keys() {
        let source =
            Source::of_text("\u{feff}# a: b\r\nl_english:\r\n PROV1:0 \"A: b\"\n\tx_area: \"X\"");
        let keys: Vec<_> = keys(&source).map(|key| source.text(key)).collect();
        assert_eq!(keys, ["l_english", "PROV1", "x_area"]);
    }

    fn text_of(line: &str) -> Result<String, NoText> {
        let source = Source::of_text(format!("{line}\r\n next:0 \"Next\""));
        let key = keys(&source).next().unwrap();
        text(&source, key).map(|span| source.text(span).into_owned())
    }

    #[test]
    fn a_text_is_read_whole() {
        assert_eq!(text_of(r#"a:0 "The "Old" Town""#).unwrap(), r#"The "Old" Town"#);
        assert_eq!(text_of(r#"a: "Pier #2" # was "Dock""#).unwrap(), "Pier #2");
        assert_eq!(text_of(r#"a:1 "The “Old” Town""#).unwrap(), "The “Old” Town");
    }

    #[test]
    fn only_an_unknown_escape_in_a_text_is_bad() {
        let count = |line: &str| bad_escapes(&Source::of_text(line)).count();
        assert_eq!(count(r#" a:0 "Hallo\wick""#), 1);
        assert_eq!(count(r#" a:0 "Hallo\\\wick""#), 1);
        for line in [r#" a:0 "\n\t\"\\w""#, r#" a:0 "A" # C:\mod"#, r#"# a:0 "\w""#] {
            assert_eq!(count(line), 0, "{line}");
        }
    }

    #[test]
    fn a_line_without_a_text_says_why() {
        for line in ["a:0 “Town”", "a:0 „Town“ # \"x\"", "a:0 \"Town”"] {
            assert_eq!(text_of(line), Err(NoText::CurlyQuotes), "{line}");
        }
        assert_eq!(text_of("a:0 Town"), Err(NoText::NoQuotes));
        for line in ["a:", "a:0 ", "a:0 \"\"", "a:0 # \"Town\""] {
            assert_eq!(text_of(line), Err(NoText::Empty), "{line}");
        }
    }
}
