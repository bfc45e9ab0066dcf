//! Localisation files: ` KEY:0 "text"` under a language line. They are not YAML.

use crate::finding::{Source, Span};

/// Each line that is no comment and has a colon: the span before it. The first should be the
/// language, such as `l_english`.
pub(crate) fn keys(source: &Source) -> impl Iterator<Item = Span> {
    let bytes = &source.bytes;
    let mut start = source.text_start();
    let line_ends = memchr::memchr2_iter(b'\n', b'\r', bytes).chain([bytes.len()]);
    line_ends.filter_map(move |end| {
        let line = bytes[std::mem::replace(&mut start, end + 1)..end].trim_ascii_start();
        let key = line[..memchr::memchr(b':', line)?].trim_ascii_end();
        let key_start = end - line.len();
        (!key.starts_with(b"#")).then(|| Span::new(key_start, key_start + key.len()))
    })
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
}
