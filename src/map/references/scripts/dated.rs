//! Values that a history file sets at the start, or on a date.

use std::fmt;

use crate::formats::number;

/// The default is before every date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date(Option<[i32; 3]>);

/// A country's three letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tag([u8; 3]);

#[derive(Clone, Copy)]
pub(crate) struct Dated<T> {
    pub date: Date,
    pub value: T,
}

impl Date {
    /// That of the base game's default bookmark.
    pub const USUAL_START: Self = Self(Some([1444, 11, 11]));

    pub fn parse(text: &[u8]) -> Option<Self> {
        let number = |part| number::integer(part)?.try_into().ok();
        let mut parts = text.split(|&byte| byte == b'.').map(number);
        Some(Self(Some([parts.next()??, parts.next()??, parts.next()??])))
    }

    /// The entry that holds on this day. Of two with one date, the later counts.
    pub fn pick<T>(self, entries: impl Iterator<Item = Dated<T>>) -> Option<Dated<T>> {
        entries.filter(|entry| entry.date <= self).max_by_key(|entry| entry.date)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some([year, month, day]) => write!(f, "on {year}.{month}.{day}"),
            None => f.write_str("at the start"),
        }
    }
}

impl Tag {
    /// `---` and `XXX` are the tags of no country.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let letters = <[u8; 3]>::try_from(text).ok()?.map(|letter| letter.to_ascii_uppercase());
        (letters.iter().all(u8::is_ascii_alphanumeric) && &letters != b"XXX")
            .then_some(Self(letters))
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}
