//! The castle table of Taikou Risshiden V, and its checks.

use std::fmt;
use std::ops::Range;

use nom::Parser;
use nom::number::complete::{le_u8, le_u16, le_u32};

use crate::finding::Finding;
use crate::source::Source;

pub const TABLE_ADDRESS: usize = 0x0078_BE1C;
const CASTLE_COUNT: usize = 180;
const CASTLE_LEN: usize = 36;
const TABLE_LEN: usize = CASTLE_COUNT * CASTLE_LEN;
/// In table order; the records hold no names.
const NAMES: &str = include_str!("castle_names.txt");
/// The factor is 10 to 40 by the castle's size, which is unknown, so only the largest is safe.
const LARGEST_YIELD_FACTOR: u32 = 40;

/// The name and size of each field, in record order.
#[rustfmt::skip]
pub const FIELDS: [(&str, usize); 20] = [
    ("lord", 2), ("troops", 2), ("food", 4), ("money", 4), ("morale", 1), ("training", 1),
    ("guns", 2), ("horses", 2), ("cannon", 2), ("yield", 2), ("top_yield", 1), ("population", 1),
    ("mines", 1), ("top_mines", 1), ("defence", 1), ("order", 1), ("unknown_1", 2),
    ("previous_lord", 2), ("looks", 2), ("unknown_2", 2),
];
// Positions in `FIELDS`.
const YIELD: usize = 9;
const TOP_YIELD: usize = 10;
pub const POPULATION: usize = 11;
const MINES: usize = 12;
const TOP_MINES: usize = 13;

pub struct Castle {
    pub index: usize,
    pub name: &'static str,
    pub values: [u32; FIELDS.len()],
}

impl Castle {
    pub fn address(&self) -> usize {
        TABLE_ADDRESS + self.index * CASTLE_LEN
    }
}

impl fmt::Display for Castle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "castle {} ({}) at {:08X}", self.index, self.name, self.address())
    }
}

/// Where the table lies in a dump that starts at address `base`, unless that is past it.
pub fn table_range(base: usize) -> Option<Range<usize>> {
    TABLE_ADDRESS.checked_sub(base).map(|start| start..start + TABLE_LEN)
}

fn parse_table(mut input: &[u8]) -> Result<Vec<Castle>, nom::Err<()>> {
    let mut castles = Vec::new();
    for (index, name) in NAMES.split_whitespace().enumerate() {
        let mut values = [0; FIELDS.len()];
        for (value, (_, size)) in values.iter_mut().zip(FIELDS) {
            (input, *value) = match size {
                1 => le_u8.map(u32::from).parse(input)?,
                2 => le_u16.map(u32::from).parse(input)?,
                _ => le_u32(input)?,
            };
        }
        castles.push(Castle { index, name, values });
    }
    Ok(castles)
}

/// Returns the castles, or none if the dump does not cover the table.
pub fn check(source: &Source, base: usize, findings: &mut Vec<Finding>) -> Vec<Castle> {
    let no_table = |cause: String| {
        let message = format!("{} does not hold the castle table: {cause}", source.name);
        Finding::error("no-table", message)
            .note(format!("the table is {TABLE_LEN} bytes at {TABLE_ADDRESS:08X}"))
            .note(format!("the dump was taken to start at {base:08X}; --base changes that"))
    };
    let Some(table) = table_range(base) else {
        findings.push(no_table("it starts after the first castle".into()));
        return Vec::new();
    };
    let Ok(castles) = parse_table(source.bytes_from(table.start)) else {
        findings.push(no_table(format!("it has {} of {} bytes", source.file_len, table.end)));
        return Vec::new();
    };

    let warnings: Vec<_> = castles.iter().map(|castle| above_tops(source, base, castle)).collect();
    let suspects = warnings.iter().filter(|warnings| !warnings.is_empty()).count();
    // The table has no signature, so the wrong memory shows only in values that make no sense.
    let first_record = source.excerpt(table.start, CASTLE_LEN, "read as the first castle");
    if castles.iter().all(|castle| castle.values == castles[0].values) {
        findings.push(no_table("every record is the same".into()).at(first_record));
    } else if 2 * suspects > CASTLE_COUNT {
        let cause = format!("{suspects} of {CASTLE_COUNT} records have values above their tops");
        findings.push(no_table(cause).at(first_record));
    } else {
        findings.extend(warnings.into_iter().flatten());
    }
    castles
}

fn above_tops(source: &Source, base: usize, castle: &Castle) -> Vec<Finding> {
    let mut warnings = Vec::new();
    for (field, top_field, factor) in
        [(YIELD, TOP_YIELD, LARGEST_YIELD_FACTOR), (MINES, TOP_MINES, 1)]
    {
        let (value, top) = (castle.values[field], castle.values[top_field]);
        let limit = top * factor;
        if value > limit {
            let (name, size) = FIELDS[field];
            let in_record: usize = FIELDS[..field].iter().map(|(_, size)| size).sum();
            let label = format!("top {name} {top} allows at most {limit}");
            let place = source.excerpt(castle.address() - base + in_record, size, label);
            warnings.push(
                Finding::warning("above-top", format!("{castle} has {name} {value}")).at(place),
            );
        }
    }
    warnings
}
