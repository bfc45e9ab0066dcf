//! Reads the values of `edit`'s arguments.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::finding::Error;
use crate::game::{Id, Kind};
use crate::source::Pixel;
use crate::wording::count;

const KINDS: [Kind; 4] = [Kind::Land, Kind::Sea, Kind::Lake, Kind::Wasteland];

pub(super) fn kind() -> impl TypedValueParser<Value = Kind> {
    let by_name = |name: String| KINDS.into_iter().find(|kind| kind.name() == name);
    PossibleValuesParser::new(KINDS.map(Kind::name))
        .try_map(move |name| by_name(name).ok_or("there is no such kind"))
}

/// `2846,556`.
pub(super) fn pixel(text: &str) -> Result<Pixel, &'static str> {
    let numbers = text.split(',').map(|part| part.trim().parse());
    match Vec::from_iter(numbers)[..] {
        [Ok(x), Ok(y)] => Ok(Pixel { x, y }),
        _ => Err("give two whole numbers, such as 2846,556"),
    }
}

/// `4942`, or `4942-4944`.
pub(super) fn ids(text: &str) -> Result<RangeInclusive<Id>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match [first, last].map(|id| id.trim().parse::<u32>()) {
        [Ok(first), Ok(last)] if first <= last => Ok(first.into()..=last.into()),
        _ => Err("give an id, or a range from low to high, such as 4942-4944"),
    }
}

pub(super) fn first_new_id(
    old: &RangeInclusive<Id>,
    new: &RangeInclusive<Id>,
) -> Result<Id, Error> {
    let [old_length, new_length] = [old, new].map(|ids| ids.end() - ids.start() + 1);
    if new_length == 1 || new_length == old_length {
        return Ok(*new.start());
    }
    let message =
        format!("the old range has {}, but the new one has {new_length}", count(old_length, "id"));
    Err(Error::new(message).advise("give only the first of the new ids"))
}
