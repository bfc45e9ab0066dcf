//! The checks on a Genghis Khan IV scenario.

use std::fmt::Display;

use crate::country_count::{self, DeclaredCount};
use crate::finding::Finding;
use crate::scenario::{
    self, CLIMATE_IN_REGION, COUNTRIES_OFFSET, Country, ID_IN_COUNTRY, LANDMASS_IN_REGION,
    RULER_IN_COUNTRY, Region, Scenario,
};
use crate::source::Source;
use crate::text::{PADDING, TextField};

const INTRODUCTION_SHOWN: usize = 448;

/// A numeric field: its name, place and size in the record, and highest valid value.
struct Field {
    name: &'static str,
    offset: usize,
    len: usize,
    max: u16,
}

const REGION_ID: Field = Field { name: "id", offset: 0, len: 1, max: 55 };
const LANDMASS: Field = Field { name: "landmass", offset: LANDMASS_IN_REGION, len: 1, max: 22 };
const CLIMATE: Field = Field { name: "climate", offset: CLIMATE_IN_REGION, len: 1, max: 10 };
const COUNTRY_ID: Field = Field { name: "id", offset: ID_IN_COUNTRY, len: 1, max: 255 };
const RULER: Field = Field { name: "ruler", offset: RULER_IN_COUNTRY, len: 2, max: 499 };
const MARRIAGE: Field = Field { name: "marriage flag", offset: 1, len: 1, max: 1 };

/// Returns the records that could be trusted to be where the layout puts them.
pub fn check<'a>(
    source: &'a Source,
    declared: &DeclaredCount,
    findings: &mut Vec<Finding>,
) -> Option<Scenario<'a>> {
    let mut checker = Checker { source, findings };
    let Some(mut scenario) = scenario::parse_fixed_part(source.bytes_from(0)) else {
        checker.too_short("the header and regions", COUNTRIES_OFFSET);
        return None;
    };
    // After a shift of one byte a name can still look right, but its padding ends up as landmass.
    let regions_in_step = checker.keep_in_step("region", &mut scenario.regions, |region| {
        (&region.name, region.name.is_well_formed_name() && region.landmass != PADDING)
    });
    // With no region in step, the shift may have begun in the header.
    if !scenario.regions.is_empty() {
        checker.text("the title", &scenario.title);
        checker.introduction(&scenario.introduction);
    }
    checker.regions(&scenario.regions);
    if regions_in_step && let Some(count) = country_count::check(source, declared, checker.findings)
    {
        scenario.countries = scenario::parse_countries(source.bytes_from(0), count);
        let countries_in_step =
            checker.keep_in_step("country", &mut scenario.countries, |country| {
                (&country.name, country.name.is_well_formed_name())
            });
        if countries_in_step && scenario.countries.len() < count {
            let needed = scenario::country_offset(count, count);
            checker.too_short(&format!("{count} countries"), needed);
        }
        checker.countries(&scenario.countries);
    }
    Some(scenario)
}

struct Checker<'a> {
    source: &'a Source,
    findings: &'a mut Vec<Finding>,
}

impl Checker<'_> {
    fn too_short(&mut self, part: &str, needed: usize) {
        let name = &self.source.name;
        let len = self.source.bytes_from(0).len();
        let message = format!("{name} is too short for {part}: it has {len} of {needed} bytes");
        let mut finding = Finding::error("too-short", message);
        if let Some(last) = len.checked_sub(1) {
            finding = finding.at(self.source.excerpt(last, 1, "the file ends here"));
        }
        self.findings.push(finding);
    }

    /// An inserted or deleted byte garbles every later record. This reports that once, drops
    /// those records and returns false. `inspect` gives a record's name and whether it is sound.
    fn keep_in_step<R>(
        &mut self,
        kind: &str,
        records: &mut Vec<R>,
        inspect: impl Fn(&R) -> (&TextField<'_>, bool),
    ) -> bool {
        // One bad name is a typo; it takes a run of them, and most of those after, to be a shift.
        let garbled = |records: &[R]| records.iter().filter(|record| !inspect(record).1).count();
        let Some(first) = (0..records.len()).find(|&index| {
            let rest = &records[index..];
            match rest {
                [last] => garbled(rest) == 1 && inspect(last).0.looks_shifted(),
                _ => garbled(&rest[..2]) == 2 && 2 * garbled(rest) > rest.len(),
            }
        }) else {
            return true;
        };
        let name = inspect(&records[first]).0;
        let message = format!("the {kind} table is out of step from {kind} {first} on");
        let label = "expected a name here: Big5, 00, then 20s";
        let finding = Finding::error("out-of-step", message)
            .at(self.source.excerpt(name.offset, name.bytes.len(), label))
            .note(
                "look for bytes inserted or deleted just before this, or check that it is the \
                 right file",
            )
            .note("the rest of the file was not checked");
        self.findings.push(finding);
        // The slip may lie in the record before, behind its name.
        records.truncate(first.saturating_sub(1));
        false
    }

    fn text(&mut self, what: &str, field: &TextField) {
        if field.text_len().is_none() {
            let len = field.bytes.len();
            let label = format!("the {len}-byte field needs a 00 here or earlier");
            let finding = Finding::error("no-terminator", format!("{what} has no terminator"));
            self.findings.push(finding.at(self.source.excerpt(field.offset + len - 1, 1, label)));
        } else if let Some(offset) = field.first_broken_byte() {
            let finding = Finding::error("broken-big5", format!("{what} is not valid Big5"));
            self.findings.push(finding.at(self.source.excerpt(offset, 2, "not a Big5 character")));
        }
    }

    fn introduction(&mut self, field: &TextField) {
        self.text("the introduction", field);
        if let Some(len) = field.text_len().filter(|&len| len > INTRODUCTION_SHOWN) {
            let message = format!(
                "the introduction is {len} bytes long; the menu shows {INTRODUCTION_SHOWN}"
            );
            let hidden = self.source.excerpt(
                field.offset + INTRODUCTION_SHOWN,
                len - INTRODUCTION_SHOWN,
                "not shown",
            );
            self.findings.push(Finding::warning("long-introduction", message).at(hidden));
        }
    }

    fn regions(&mut self, regions: &[Region]) {
        for region in regions {
            self.text(&format!("the name of {region}"), &region.name);
            self.range(region, region.offset, &REGION_ID, region.id.into());
            self.range(region, region.offset, &LANDMASS, region.landmass.into());
            self.range(region, region.offset, &CLIMATE, region.climate.into());
        }
        self.repeats(regions, &REGION_ID, |region| (region.offset, region.id.into()));
    }

    fn countries(&mut self, countries: &[Country]) {
        for country in countries {
            self.text(&format!("the name of {country}"), &country.name);
            self.range(country, country.offset, &RULER, country.ruler);
            for (other, relation) in countries.iter().zip(&country.relations) {
                let owner = format_args!("the relation of {country} with {other}");
                let offset = country.relation_offset(other.index);
                self.range(&owner, offset, &MARRIAGE, relation.marriage.into());
                self.one_sided(country, other);
            }
        }
        self.repeats(countries, &COUNTRY_ID, |country| (country.offset, country.id.into()));
        self.repeats(countries, &RULER, |country| (country.offset, country.ruler));
    }

    fn range(&mut self, owner: &dyn Display, record_offset: usize, field: &Field, value: u16) {
        if value > field.max {
            let message = format!("{owner} has {} {value}", field.name);
            let label = format!("must be 0 to {}", field.max);
            let place = self.source.excerpt(record_offset + field.offset, field.len, label);
            self.findings.push(Finding::error("out-of-range", message).at(place));
        }
    }

    /// `read` gives a record's offset and its value of `field`.
    fn repeats<R: Display>(
        &mut self,
        records: &[R],
        field: &Field,
        read: impl Fn(&R) -> (usize, u16),
    ) {
        let place =
            |record, label| self.source.excerpt(read(record).0 + field.offset, field.len, label);
        for (index, record) in records.iter().enumerate() {
            let value = read(record).1;
            // A value out of range has its error already.
            if value <= field.max
                && let Some(first) = records[..index].iter().find(|first| read(first).1 == value)
            {
                let message = format!("{record} shares {} {value} with {first}", field.name);
                let finding =
                    Finding::warning("repeated", message).at(place(record, "used again here"));
                self.findings.push(finding.at(place(first, "first used here")));
            }
        }
    }

    fn one_sided(&mut self, country: &Country, other: &Country) {
        let (ours, theirs) = (&country.relations[other.index], &other.relations[country.index]);
        let ties = [
            ("an alliance", ours.alliance > 0 && theirs.alliance == 0),
            ("a marriage", ours.marriage == 1 && theirs.marriage == 0),
        ];
        // Both share two bytes, so one forgotten edit is one finding.
        let ties: Vec<_> =
            ties.iter().filter(|(_, one_sided)| *one_sided).map(|(tie, _)| *tie).collect();
        if !ties.is_empty() {
            let message = format!("only {country} records {} with {other}", ties.join(" and "));
            let finding = Finding::warning("one-sided", message)
                .at(self.source.excerpt(country.relation_offset(other.index), 2, "recorded here"))
                .at(self.source.excerpt(other.relation_offset(country.index), 2, "but not here"));
            self.findings.push(finding);
        }
    }
}
