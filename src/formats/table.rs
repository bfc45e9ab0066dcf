//! The tables with semicolons. They have no quoting: `"` and `#` inside a field are plain text.

use std::borrow::Cow;

use super::invisible::{self, Invisible};
use super::{Dialect, FileError, limits, number, text};
use crate::source::{Source, Span, Spanned};

/// The fields of a row that the game reads, in either table.
const KEPT_FIELDS: usize = 9;
/// Both tables need this many.
pub(crate) const FEWEST_FIELDS: usize = 4;

const SEPARATORS: [(u8, &str); 4] =
    [(b',', "commas"), (b'\t', "tabs"), (b'|', "vertical bars"), (b' ', "spaces")];

pub(crate) struct Row {
    pub span: Span,
    /// Each without the spaces and invisible characters around it.
    fields: [Span; KEPT_FIELDS],
    pub field_count: usize,
}

impl Row {
    /// A field that the row lacks is an empty span at its end.
    pub fn field(&self, index: usize) -> Span {
        self.fields[index]
    }

    /// A field without the invisible characters inside it.
    pub fn cleaned<'a>(&self, source: &'a Source, index: usize) -> Cow<'a, [u8]> {
        invisible::removed_from(source.slice(self.field(index)))
    }
}

/// The rows, without blank ones, those of only semicolons, and `#` lines.
pub(crate) fn parse(source: &Source) -> Result<Vec<Row>, FileError> {
    let has_data = |&line: &Span| first_field(source, line).is_some_and(starts_data);
    let lines = text::lines(source).filter(has_data).take(limits::TABLE_ROWS + 1);
    let rows = Vec::from_iter(lines.map(|line| row(source, line)));
    if rows.len() > limits::TABLE_ROWS {
        return Err(FileError::Limit(format!("it has over {} rows", limits::TABLE_ROWS)));
    }
    foreign_dialect(source, &rows).map_or(Ok(rows), Err)
}

/// Those in the first `columns` of each line, but for comments and thousands separators.
pub(crate) fn invisible_characters(source: &Source, columns: usize) -> Vec<Spanned<Invisible>> {
    let data_fields = |line: Span| {
        let comment = memchr::memchr(b'#', source.slice(line));
        let end = comment.map_or(line.end, |at| line.start + at as u32);
        fields(source, Span { end, ..line }).take(columns)
    };
    text::lines(source)
        .filter(|&line| !source.slice(line).is_ascii())
        .flat_map(data_fields)
        .filter(|&field| number::grouped_integer(source.slice(field)).is_none())
        .flat_map(|field| invisible::within(source, field))
        .collect()
}

/// The lines that are comments.
pub(crate) fn comments(source: &Source) -> impl Iterator<Item = Span> {
    text::lines(source).filter(|&line| first_field(source, line).is_some_and(|it| !starts_data(it)))
}

fn first_field(source: &Source, line: Span) -> Option<&[u8]> {
    let mut trimmed = fields(source, line).map(|field| invisible::trim(source, field));
    trimmed.find(|field| !field.is_empty()).map(|field| source.slice(field))
}

/// When most rows of a long table are `broken`, the fault is the table's and not each row's.
pub(crate) fn refuse_if_mostly(
    broken: impl ExactSizeIterator<Item = Span> + Clone,
    sound: usize,
) -> Result<(), FileError> {
    const FEWEST_ROWS: usize = 10;
    match broken.clone().next() {
        Some(first) if broken.len() >= FEWEST_ROWS.max(sound + 1) => {
            Err(FileError::Dialect(Dialect::Columns, first))
        }
        _ => Ok(()),
    }
}

fn starts_data(field: &[u8]) -> bool {
    // A formula that failed leaves one of these, which must not pass for a comment.
    const SPREADSHEET_ERRORS: [&[u8]; 6] =
        [b"#REF!", b"#N/A", b"#VALUE!", b"#NAME?", b"#NUM!", b"#DIV/0!"];
    // 0x1A is the end-of-file mark of old DOS tools.
    !matches!(field[0], b'#' | 0x1a) || SPREADSHEET_ERRORS.contains(&field)
}

fn fields(source: &Source, line: Span) -> impl Iterator<Item = Span> {
    let mut start = line.start;
    let ends = memchr::memchr_iter(b';', source.slice(line)).map(move |at| line.start + at as u32);
    let mut ends = ends.chain([line.end]);
    std::iter::from_fn(move || {
        let field = Span { start, end: ends.next()? };
        start = field.end + 1;
        Some(field)
    })
}

fn row(source: &Source, span: Span) -> Row {
    let mut kept = [Span { start: span.end, end: span.end }; KEPT_FIELDS];
    let mut field_count = 0;
    for field in fields(source, span) {
        if let Some(kept) = kept.get_mut(field_count) {
            *kept = invisible::trim(source, field);
        }
        field_count += 1;
    }
    Row { span, fields: kept, field_count }
}

/// A spreadsheet saves every row the same wrong way, which is one fault and not thousands.
fn foreign_dialect(source: &Source, rows: &[Row]) -> Option<FileError> {
    let dialect_of = |row: &Row| {
        let text = source.slice(row.span);
        if row.field_count >= FEWEST_FIELDS {
            return text.starts_with(b"\"").then_some(Dialect::Quoted);
        }
        let splits = |separator| memchr::memchr_iter(separator, text).count() + 1 >= FEWEST_FIELDS;
        let separator = SEPARATORS.iter().find(|&&(separator, _)| splits(separator));
        separator.map(|&(_, name)| Dialect::Separator(name))
    };
    let foreign: Vec<_> =
        rows.iter().filter_map(|row| Some((dialect_of(row)?, row.span))).collect();
    let &(dialect, _) = foreign.get(foreign.len() / 2)?;
    let mut alike = foreign.iter().filter(|&&(other, _)| other == dialect);
    let &(_, first) = alike.next()?;
    ((alike.count() + 1) * 2 > rows.len()).then_some(FileError::Dialect(dialect, first))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(text: &str) -> Vec<Vec<String>> {
        let source = Source::of_text(text);
        let texts = |row: &Row| {
            (0..row.field_count).map(|index| source.text(row.field(index)).into_owned()).collect()
        };
        parse(&source).unwrap().iter().map(texts).collect()
    }

    #[test]
    fn spans_are_exact_whatever_the_line_ends() {
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let text = ["\u{feff}a;b", "", ";;;", " # note", " 1 ;\"x#;;é", "2;3"].join(end);
            assert_eq!(fields(&text), [&["a", "b"][..], &["1", "\"x#", "", "é"], &["2", "3"]]);
        }
    }

    #[test]
    fn a_whole_file_in_another_dialect_is_one_error() {
        let dialect = |text: &str| match parse(&Source::of_text(text)) {
            Err(FileError::Dialect(dialect, _)) => Some(dialect),
            _ => None,
        };
        assert_eq!(dialect("a\tb\tc\td\n1\t2\t3\t4"), Some(Dialect::Separator("tabs")));
        assert_eq!(dialect("a;b;c;d\n\"1\";\"2\";\"3\";\"4\"\n\"5\";6;7;8"), Some(Dialect::Quoted));
        assert_eq!(dialect("a;b;c;d\n1,2,3,4\n5;6;7;8"), None);
    }
}
