//! A text with most of it left out, in which what remains has kept its line and its column.

use std::sync::Arc;

use crate::source::{Source, Span, decode};

pub(super) struct SparseText<'a> {
    pub source: &'a Arc<Source>,
    /// Each with the text that takes its place, if it is not kept as it is.
    pieces: Vec<(Span, Option<&'static str>)>,
}

impl<'a> SparseText<'a> {
    /// It starts with the byte order mark, if there is one, and nothing else.
    pub fn new(source: &'a Arc<Source>) -> Self {
        Self { source, pieces: vec![(Span::new(0, source.text_start()), None)] }
    }

    pub fn keep(&mut self, span: Span) {
        self.pieces.push((span, None));
    }

    pub fn keep_all(&mut self, spans: impl IntoIterator<Item = Span>) {
        spans.into_iter().for_each(|span| self.keep(span));
    }

    /// `holes` must be in the text's order.
    pub fn keep_all_but(&mut self, holes: impl IntoIterator<Item = Span>) {
        let mut start = 0;
        for hole in holes {
            self.keep(Span { start, end: hole.start.max(start) });
            start = hole.end.max(start);
        }
        self.keep(Span::new(start as usize, self.source.bytes.len()));
    }

    /// What follows on the same line may move to another column.
    pub fn replace(&mut self, span: Span, text: &'static str) {
        self.pieces.push((span, Some(text)));
    }

    /// Every line ends in LF, so that the result is the same on every system.
    pub fn finish(mut self) -> Vec<u8> {
        self.pieces.sort_unstable();
        let mut text = Vec::new();
        let mut done = 0;
        for (Span { start, end }, replacement) in self.pieces {
            if end <= done && replacement.is_none() {
                continue;
            }
            let span = Span { start: start.max(done), end: end.max(done) };
            push_blanks(&mut text, self.source.slice(Span { start: done, end: span.start }));
            push_lines(&mut text, replacement.map_or(self.source.slice(span), str::as_bytes));
            done = span.end;
        }
        text
    }
}

/// The parts of a text between its line ends.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let by_line_feed = text.split(|&byte| byte == b'\n');
    let last = by_line_feed.clone().count() - 1;
    by_line_feed.enumerate().flat_map(move |(index, line)| {
        let line = line.strip_suffix(b"\r").filter(|_| index < last).unwrap_or(line);
        line.split(|&byte| byte == b'\r')
    })
}

fn push_lines(text: &mut Vec<u8>, piece: &[u8]) {
    for line in lines(piece) {
        text.extend(line);
        text.push(b'\n');
    }
    text.pop();
}

fn push_blanks(text: &mut Vec<u8>, gap: &[u8]) {
    let Some((line_ends, last_line)) = lines(gap).enumerate().last() else { return };
    text.resize(text.len() + line_ends, b'\n');
    text.extend(decode(last_line).chars().map(|letter| if letter == '\t' { b'\t' } else { b' ' }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_kept_has_its_line_and_column() {
        let source = Source::of_text("\u{feff}one\r\ntwo\rthree\n\tÖl x\r\ny z");
        let mut sparse = SparseText::new(&source);
        sparse.keep_all([Span::new(23, 27), Span::new(23, 24), Span::new(3, 4)]);
        assert_eq!(sparse.finish(), "\u{feff}o\n\n\n\t   x\ny".as_bytes());
    }
}
