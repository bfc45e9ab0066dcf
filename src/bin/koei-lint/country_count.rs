//! Compares the country count that the game will use with the table in the scenario.

use std::path::Path;

use crate::finding::{Excerpt, Finding};
use crate::scenario::{MAX_COUNTRIES, country_offset, parse_countries};
use crate::source::{CannotRun, Source};

const COUNT_OFFSETS_IN_EXE: [(&str, usize); 4] = [
    ("SCEDAT1.ck", 0x90A4B),
    ("SCEDAT2.ck", 0x90A58),
    ("SCEDAT3.ck", 0x90A5F),
    ("SCEDAT4.ck", 0x90A66),
];

pub struct DeclaredCount {
    count: usize,
    in_exe: Option<Excerpt>,
}

impl DeclaredCount {
    pub fn from_option(count: u16) -> Self {
        Self { count: count.into(), in_exe: None }
    }

    pub fn from_exe(exe: &Path, scenario: &Path) -> Result<Self, CannotRun> {
        let file_name = scenario.file_name().unwrap_or_default();
        let &(name, offset) = COUNT_OFFSETS_IN_EXE
            .iter()
            .find(|(name, _)| file_name.eq_ignore_ascii_case(name))
            .ok_or_else(|| CannotRun::UnknownScenario(scenario.to_owned()))?;
        let source = Source::read(exe, offset..offset + 1)?;
        let count = source.bytes_from(offset).first().copied();
        let count = count.ok_or_else(|| CannotRun::ExeTooShort(exe.to_owned(), offset))?;
        let in_exe = source.excerpt(offset, 1, format!("the count for {name}"));
        Ok(Self { count: count.into(), in_exe: Some(in_exe) })
    }
}

/// Returns the count to read the table with, so that a wrong one brings no further findings.
pub fn check(
    source: &Source,
    declared: &DeclaredCount,
    findings: &mut Vec<Finding>,
) -> Option<usize> {
    let well_formed_names = |count| {
        let countries = parse_countries(source.bytes_from(0), count);
        countries.iter().filter(|country| country.name.is_well_formed_name()).count()
    };
    // Asking for every name would let one typo hide the true count; asking for half would accept
    // half the true stride. A count of 1 is left out because it fits every table.
    let best_fit = (2..=MAX_COUNTRIES)
        .map(|count| (well_formed_names(count), count))
        .filter(|&(names, count)| 3 * names >= 2 * count)
        .max();

    let count = declared.count;
    let problem = if count > MAX_COUNTRIES {
        format!("is above the game's limit of {MAX_COUNTRIES}")
    } else if count == 0 || best_fit.is_some_and(|(names, _)| names > well_formed_names(count)) {
        "is at odds with the country table, which crashes the game".to_owned()
    } else {
        return Some(count);
    };
    let mut finding =
        Finding::error("country-count", format!("the country count {count} {problem}"));
    finding.excerpts.extend(declared.in_exe.clone());
    findings.push(match best_fit {
        Some((_, fit)) => {
            let label = format!("a table of {fit} has its second country here");
            let finding = finding.at(source.excerpt(country_offset(1, fit), 1, label));
            finding.note(format!("a count of {fit} (hex {fit:02X}) would fit"))
        }
        None => finding.note(format!("no count from 2 to {MAX_COUNTRIES} fits {}", source.name)),
    });
    best_fit.map(|(_, fit)| fit)
}
