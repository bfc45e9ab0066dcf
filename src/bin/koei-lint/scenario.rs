//! The layout of a Genghis Khan IV scenario.

use std::fmt;

use nom::bytes::complete::take;
use nom::multi::count;
use nom::number::complete::{le_u8, le_u16};
use nom::{IResult, Parser};

use crate::text::TextField;

const TITLE_LEN: usize = 17;
const INTRODUCTION_LEN: usize = 500;
const REGIONS_OFFSET: usize = 0x207;
const REGION_COUNT: usize = 56;
const REGION_LEN: usize = 19;
const REGION_NAME_LEN: usize = 15;
pub const LANDMASS_IN_REGION: usize = 16;
pub const CLIMATE_IN_REGION: usize = 18;
pub const COUNTRIES_OFFSET: usize = 0x62F;
pub const MAX_COUNTRIES: usize = 80;
const COUNTRY_NAME_LEN: usize = 19;
pub const ID_IN_COUNTRY: usize = 19;
pub const RULER_IN_COUNTRY: usize = 20;
const RELATIONS_IN_COUNTRY: usize = 22;
pub const MAX_DOCUMENTED_LEN: usize = country_offset(MAX_COUNTRIES, MAX_COUNTRIES);

/// Where country `index` starts in a table of `countries`; each has a relation with them all.
pub const fn country_offset(index: usize, countries: usize) -> usize {
    COUNTRIES_OFFSET + index * (RELATIONS_IN_COUNTRY + 2 * countries)
}

pub struct Scenario<'a> {
    pub start_year: u32,
    pub title: TextField<'a>,
    pub introduction: TextField<'a>,
    pub regions: Vec<Region<'a>>,
    pub countries: Vec<Country<'a>>,
}

pub struct Region<'a> {
    pub index: usize,
    pub offset: usize,
    pub id: u8,
    pub name: TextField<'a>,
    pub landmass: u8,
    pub culture: u8,
    pub climate: u8,
}

pub struct Country<'a> {
    pub index: usize,
    pub offset: usize,
    pub name: TextField<'a>,
    pub id: u8,
    pub ruler: u16,
    pub relations: Vec<Relation>,
}

pub struct Relation {
    pub friendship: u8,
    pub alliance: u8,
    pub marriage: u8,
}

impl Country<'_> {
    pub fn relation_offset(&self, toward: usize) -> usize {
        self.offset + RELATIONS_IN_COUNTRY + 2 * toward
    }
}

impl fmt::Display for Region<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "region {} ({})", self.index, self.name.decoded())
    }
}

impl fmt::Display for Country<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "country {} ({})", self.index, self.name.decoded())
    }
}

type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

/// Everything before the countries, whose layout depends on a count that the file lacks.
pub fn parse_fixed_part(file: &[u8]) -> Option<Scenario<'_>> {
    let mut header = (le_u16, text(2, TITLE_LEN), text(2 + TITLE_LEN, INTRODUCTION_LEN));
    let (_, (year, title, introduction)) = header.parse(file).ok()?;
    let regions = (0..REGION_COUNT).map(|index| region(file, index)).collect::<Option<_>>()?;
    let start_year = u32::from(year) + 1;
    Some(Scenario { start_year, title, introduction, regions, countries: Vec::new() })
}

/// The countries that the file holds whole, out of `countries`.
pub fn parse_countries(file: &[u8], countries: usize) -> Vec<Country<'_>> {
    (0..countries).map_while(|index| country(file, index, countries)).collect()
}

fn region(file: &[u8], index: usize) -> Option<Region<'_>> {
    let offset = REGIONS_OFFSET + index * REGION_LEN;
    let mut record = (le_u8, text(offset + 1, REGION_NAME_LEN), le_u8, le_u8, le_u8);
    let (_, (id, name, landmass, culture, climate)) = record.parse(file.get(offset..)?).ok()?;
    Some(Region { index, offset, id, name, landmass, culture, climate })
}

fn country(file: &[u8], index: usize, countries: usize) -> Option<Country<'_>> {
    let offset = country_offset(index, countries);
    let mut record = (text(offset, COUNTRY_NAME_LEN), le_u8, le_u16, count(relation, countries));
    let (_, (name, id, ruler, relations)) = record.parse(file.get(offset..)?).ok()?;
    Some(Country { index, offset, name, id, ruler, relations })
}

/// Read as one little-endian word, the alliance's two digits fall side by side.
fn relation(input: &[u8]) -> Parsed<'_, Relation> {
    let unpack = |word: u16| Relation {
        friendship: (word & 0xF) as u8,
        alliance: (word >> 4 & 0xFF) as u8,
        marriage: (word >> 12) as u8,
    };
    le_u16.map(unpack).parse(input)
}

fn text<'a>(offset: usize, len: usize) -> impl Fn(&'a [u8]) -> Parsed<'a, TextField<'a>> {
    move |input| take(len).map(|bytes| TextField { offset, bytes }).parse(input)
}
