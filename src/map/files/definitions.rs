//! definition.csv: each province's id and color.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::formats::table::{self, Row};
use crate::formats::{FileError, Rgb, number};
use crate::game::Id;
use crate::map::sorted_ids;
use crate::source::{Source, Span};

pub(crate) struct Definitions {
    pub source: Arc<Source>,
    /// By rising id, and rows of one id in the file's order.
    pub rows: Vec<Definition>,
    pub broken: Vec<BrokenDefinition>,
    /// A row that stands on line 1, where the game expects the header.
    pub data_on_first_line: Option<Span>,
    /// The ids with a thousands separator. Their rows are read as they were meant.
    pub grouped_ids: Vec<Span>,
    colors: FxHashSet<Rgb>,
    broken_ids: FxHashSet<Id>,
}

pub(crate) struct Definition {
    pub id: Id,
    pub color: Rgb,
    pub span: Span,
    /// The field that holds the id.
    pub id_span: Span,
    pub name: Span,
}

/// A row that cannot be used, with as much as can be read of it.
pub(crate) struct BrokenDefinition {
    pub id: Option<Id>,
    channels: [Option<u8>; 3],
    pub fault: DefinitionFault,
    /// The field at fault, or the whole row.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DefinitionFault {
    FewFields(usize),
    /// It has commas or tabs in place of semicolons.
    Separator,
    /// Words where the numbers belong, below the first row.
    SecondHeader,
    Id,
    /// 0 is red.
    Channel(usize),
}

impl Definitions {
    pub const HEADER: &str = "province;red;green;blue;x;x";
    pub(in crate::map) fn read(source: &Arc<Source>) -> Result<Self, FileError> {
        let mut rows = Vec::new();
        let mut broken = Vec::new();
        let mut data_on_first_line = None;
        let mut likely_ids = Vec::new();
        let mut grouped_ids = Vec::new();
        for (index, row) in table::parse(source)?.iter().enumerate() {
            let is_first_line = row.span.start as usize == source.text_start();
            let next_id = rows.last().map_or(1, |last: &Definition| last.id.saturating_add(1));
            // After 11, `12.000` is 12 with three decimals.
            let grouped_id = number::grouped_integer(source.slice(row.field(0)))
                .filter(|&id| id != next_id.saturating_mul(1000));
            grouped_ids.extend(grouped_id.map(|_| row.field(0)));
            match read_row(source, row, grouped_id) {
                Ok(definition) => {
                    data_on_first_line = data_on_first_line.or(is_first_line.then_some(row.span));
                    rows.push(definition);
                }
                // The header's wording varies, so it is known by having no id.
                Err(header) if index == 0 && header.id.is_none() => {}
                Err(row) => {
                    // A row whose id cannot be read most likely has the one after its neighbor's.
                    likely_ids.extend((row.fault == DefinitionFault::Id).then_some(next_id));
                    broken.push(row);
                }
            }
        }
        table::refuse_if_mostly(broken.iter().map(|row: &BrokenDefinition| row.span), rows.len())?;
        let out_of_line = out_of_line(&rows);
        rows.sort_by_key(|row| row.id);
        likely_ids.extend(ids_mistyped_as_another(&rows, out_of_line));
        likely_ids.retain(|id| rows.binary_search_by_key(id, |row| row.id).is_err());
        Ok(Self {
            source: Arc::clone(source),
            colors: rows.iter().map(|row| row.color).collect(),
            broken_ids: broken.iter().filter_map(|row| row.id).chain(likely_ids).collect(),
            rows,
            broken,
            data_on_first_line,
            grouped_ids,
        })
    }

    /// The rows of each id.
    pub fn by_id(&self) -> impl Iterator<Item = &[Definition]> {
        self.rows.chunk_by(|a, b| a.id == b.id)
    }

    pub fn first_row(&self, id: Id) -> Option<&Definition> {
        sorted_ids::first_with(id, &self.rows, |row| row.id)
    }

    /// A broken row counts too: what refers to it is not at fault.
    pub fn has_row(&self, id: Id) -> bool {
        self.first_row(id).is_some() || self.is_broken(id)
    }

    pub fn is_broken(&self, id: Id) -> bool {
        self.broken_ids.contains(&id)
    }

    /// Each color once, in no order.
    pub fn colors(&self) -> impl Iterator<Item = Rgb> {
        self.colors.iter().copied()
    }

    pub fn defines(&self, color: Rgb) -> bool {
        self.colors.contains(&color)
    }

    /// Whether a color is in want of a row. Black and white cannot be put right by one.
    pub fn lacks(&self, color: Rgb) -> bool {
        !self.defines(color) && !color.is_black_or_white() && !self.meant_to_define(color)
    }

    /// Whether a broken row, by two or three channels, was meant to give this color.
    pub fn meant_to_define(&self, color: Rgb) -> bool {
        self.broken.iter().any(|row| {
            let mut known = row
                .channels
                .iter()
                .zip(color.channels())
                .filter_map(|(read, painted)| Some((*read)? == painted));
            known.clone().count() >= 2 && known.all(|is_equal| is_equal)
        })
    }
}

/// Each id that stands where its two neighbors call for another, with that other. `rows` are in
/// the file's order.
fn out_of_line(rows: &[Definition]) -> Vec<(Id, Id)> {
    let odd = |[before, row, after]: &[Definition; 3]| {
        let expected = before.id.saturating_add(1);
        (row.id != expected && after.id - 1 == expected).then_some((row.id, expected))
    };
    rows.array_windows().filter_map(odd).collect()
}

/// In 181, 182, 182, 184, the id 183 is not absent but mistyped. `rows` are sorted.
fn ids_mistyped_as_another(rows: &[Definition], out_of_line: Vec<(Id, Id)>) -> Vec<Id> {
    let with_two_colors: FxHashSet<_> = rows
        .array_windows()
        .filter_map(|[one, next]| (one.id == next.id && one.color != next.color).then_some(one.id))
        .collect();
    let mistyped = out_of_line.into_iter().filter(|(id, _)| with_two_colors.contains(id));
    mistyped.map(|(_, expected)| expected).collect()
}

fn read_row(
    source: &Source,
    row: &Row,
    grouped_id: Option<Id>,
) -> Result<Definition, BrokenDefinition> {
    // The game reads a number's digits and drops what follows, as in `104o`.
    let is_short = row.field_count < table::FEWEST_FIELDS;
    let loosely =
        || source.slice(row.span).split(|byte| b";,\t".contains(byte)).map(<[u8]>::trim_ascii);
    let fields = [0, 1, 2, 3].map(|index| row.cleaned(source, index));
    let number = |index: usize| {
        number::leading_integer(if is_short { loosely().nth(index)? } else { &fields[index] })
    };
    let is_fraction =
        |rest: &[u8]| rest.starts_with(b".") && rest[1..].iter().any(|&digit| digit != b'0');
    let id = number(0).filter(|&(id, rest)| id > 0 && !is_fraction(rest)).map(|(id, _)| id);
    let id = grouped_id.or(id);
    let channels = [1, 2, 3].map(|index| u8::try_from(number(index)?.0).ok());
    let (fault, span) = match (id, channels) {
        (Some(_), [Some(_), Some(_), Some(_)]) if is_short => {
            (DefinitionFault::Separator, row.span)
        }
        (Some(id), [Some(red), Some(green), Some(blue)]) => {
            return Ok(Definition {
                id,
                color: Rgb::new(red, green, blue),
                span: row.span,
                id_span: row.field(0),
                name: row.field(4),
            });
        }
        _ if is_short => (DefinitionFault::FewFields(row.field_count), row.span),
        _ if (0..4).all(|index| number(index).is_none()) => {
            (DefinitionFault::SecondHeader, row.span)
        }
        (None, _) => (DefinitionFault::Id, row.field(0)),
        (Some(_), _) => {
            let channel = channels.iter().position(Option::is_none).unwrap_or(0);
            (DefinitionFault::Channel(channel), row.field(channel + 1))
        }
    };
    Err(BrokenDefinition { id, channels, fault, span })
}
