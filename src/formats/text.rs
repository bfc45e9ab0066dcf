//! What can be wrong with any text file, whatever its format.

use super::{Flaw, signature};
use crate::finding::{Source, Span};

/// How much of a file is looked at to tell whether it is text.
const SNIFFED_BYTES: usize = 512;

pub(crate) fn inspect(source: &Source) -> Result<(), Flaw> {
    let start = &source.bytes[..source.bytes.len().min(SNIFFED_BYTES)];
    if let Some(flaw) = signature::foreign_format(start) {
        return Err(flaw);
    }
    if is_utf16(start) {
        return Err(Flaw::Utf16);
    }
    if start.contains(&0) {
        return Err(Flaw::unreadable("it holds zero bytes, so it is damaged or not text"));
    }
    let conflicts = merge_conflicts(source);
    if conflicts.is_empty() { Ok(()) } else { Err(Flaw::MergeConflict(conflicts)) }
}

/// Without a byte order mark, UTF-16 shows in the zero half of each Latin letter.
fn is_utf16(start: &[u8]) -> bool {
    let half_zero = start.chunks_exact(2).filter(|pair| (pair[0] == 0) != (pair[1] == 0)).count();
    start.starts_with(b"\xff\xfe") || start.starts_with(b"\xfe\xff") || half_zero * 3 > start.len()
}

/// The opening line of each conflict; or the closing lines, where only those were left behind.
fn merge_conflicts(source: &Source) -> Vec<Span> {
    let lines_marked = |marker: &'static [u8]| -> Vec<Span> {
        let bytes = &source.bytes;
        memchr::memmem::find_iter(bytes, marker)
            .filter(|&at| at == source.text_start() || matches!(bytes[at - 1], b'\n' | b'\r'))
            .filter(|&at| bytes.get(at + marker.len()).is_none_or(u8::is_ascii_whitespace))
            .map(|at| source.line_span(source.line_index(at as u32)))
            .collect()
    };
    let openings = lines_marked(b"<<<<<<<");
    if openings.is_empty() { lines_marked(b">>>>>>>") } else { openings }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_is_known_with_or_without_its_mark() {
        assert_eq!(inspect(&Source::of_text(b"\xff\xfea\0")), Err(Flaw::Utf16));
        assert_eq!(inspect(&Source::of_text(b"\0a\0 \0=\0 \0b")), Err(Flaw::Utf16));
    }

    #[test]
    fn only_a_marker_that_starts_a_line_is_a_conflict() {
        assert_eq!(inspect(&Source::of_text("# <<<<<<< north\n<<<<<<<<<<\n")), Ok(()));
        let conflict = Source::of_text("a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> other\n");
        assert_eq!(inspect(&conflict), Err(Flaw::MergeConflict(vec![Span::new(2, 14)])));
    }
}
