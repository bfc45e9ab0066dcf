//! Two maps compared.

mod files;
mod headers;
mod links;
mod places;
mod provinces;
mod rivers;
mod shapes;

use std::path::PathBuf;

use serde::Serialize;

use crate::finding::{Cause, Unavailable};
use crate::formats::Size;
use crate::game::Id;
use crate::layers::Stack;
use crate::map::{Input, Map, ProvinceNames};
use places::PlaceGrid;

pub(crate) use files::{ChangedFile, FileFate};
pub(crate) use headers::HeaderChange;
pub(crate) use links::ComparedCrossing;
pub(crate) use places::{ChangedArea, PixelChanges};
pub(crate) use provinces::{Absence, LoneProvince, Property, PropertyChange};
pub(crate) use shapes::{Owner, Reshaped, Shares, owner_of};

/// One of the two things to compare.
pub(crate) struct Side {
    /// The mod's folder or zip.
    pub root: PathBuf,
    pub revision: Option<String>,
    pub stack: Stack,
}

/// A side, with its map loaded.
pub(crate) struct Version<'a> {
    pub side: &'a Side,
    pub map: &'a Map,
    pub names: &'a ProvinceNames,
}

pub(crate) struct Diff<'a> {
    pub old: Version<'a>,
    pub new: Version<'a>,
    pub changes: Changes,
}

/// Lists of provinces are by rising id.
#[derive(Default)]
pub(crate) struct Changes {
    pub added: Vec<LoneProvince>,
    pub removed: Vec<LoneProvince>,
    pub reshaped: Vec<Reshaped>,
    /// Only between provinces that both maps have, as for `coasts`.
    pub borders: AddedAndRemoved<[Id; 2]>,
    pub coasts: AddedAndRemoved<Id>,
    pub crossings: AddedAndRemoved<ComparedCrossing>,
    pub properties: Vec<PropertyChange>,
    pub rivers: Vec<ChangedArea>,
    pub headers: Vec<HeaderChange>,
    /// Every file that differs, so that a change which nothing above describes still shows.
    pub files: Vec<ChangedFile>,
    /// Where there is something to see, the largest change first.
    pub places: Vec<ChangedArea>,
    pub not_compared: Vec<NotCompared>,
}

/// What only the new map has, and what only the old one had.
pub(crate) struct AddedAndRemoved<T> {
    pub gained: Vec<T>,
    pub lost: Vec<T>,
}

impl<T> Default for AddedAndRemoved<T> {
    fn default() -> Self {
        Self { gained: Vec::new(), lost: Vec::new() }
    }
}

#[derive(Serialize)]
pub(crate) struct NotCompared {
    pub subject: &'static str,
    pub side: WhichSide,
    #[serde(flatten)]
    pub unavailable: Unavailable,
}

/// The map whose file is missing or broken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum WhichSide {
    Old,
    New,
    Both,
}

impl<'a> Diff<'a> {
    pub fn between(sides: &'a [Side; 2], maps: &'a [Map; 2]) -> Self {
        let [old, new] = [0, 1].map(|index| Version {
            side: &sides[index],
            map: &maps[index],
            names: maps[index].province_names(),
        });
        let mut comparison = Comparison {
            versions: [&old, &new],
            changes: Changes::default(),
            grid: PlaceGrid::default(),
        };
        comparison.compare_provinces();
        comparison.compare_crossings();
        comparison.compare_rivers();
        comparison.compare_headers();
        comparison.compare_files();
        let changes = Changes { places: comparison.grid.into_close_ups(), ..comparison.changes };
        Self { old, new, changes }
    }

    /// The newer name, if the province still has one.
    pub fn name(&self, id: Id) -> Option<String> {
        self.new.names.get(id).or_else(|| self.old.names.get(id))
    }

    /// "183 (Paris)".
    pub fn title(&self, id: Id) -> String {
        if self.new.names.get(id).is_some() { &self.new } else { &self.old }.names.title(id)
    }
}

/// The work in progress. Each file of this folder adds its part.
struct Comparison<'a> {
    /// Old and new, as in every pair here.
    versions: [&'a Version<'a>; 2],
    changes: Changes,
    grid: PlaceGrid,
}

impl<'a> Comparison<'a> {
    /// A part of both maps. If either lacks it, the subjects are noted as not compared.
    fn both<T>(
        &mut self,
        subjects: &[&'static str],
        part: impl Fn(&'a Map) -> &'a Input<T>,
    ) -> Option<[&'a T; 2]> {
        let lacking = match self.versions.map(|version| part(version.map).as_deref()) {
            [Ok(old), Ok(new)] => return Some([old, new]),
            [Err(old), Err(new)] if old == new => vec![(WhichSide::Both, old)],
            [Err(old), Err(new)] => vec![(WhichSide::Old, old), (WhichSide::New, new)],
            [Err(old), _] => vec![(WhichSide::Old, old)],
            [_, Err(new)] => vec![(WhichSide::New, new)],
        };
        for (side, unavailable) in lacking {
            self.give_up(subjects, side, unavailable);
        }
        None
    }

    /// Pictures of different sizes have no common corner that pixels could be matched from.
    fn have_one_size(&mut self, subject: &'static str, file: &str, [old, new]: [Size; 2]) -> bool {
        if old != new {
            let unavailable =
                Unavailable::new(Cause::Limit, file, &format!("went from {old} to {new} pixels"));
            self.give_up(&[subject], WhichSide::Both, &unavailable);
        }
        old == new
    }

    fn give_up(&mut self, subjects: &[&'static str], side: WhichSide, unavailable: &Unavailable) {
        let entries = subjects.iter().map(|&subject| NotCompared {
            subject,
            side,
            unavailable: unavailable.clone(),
        });
        self.changes.not_compared.extend(entries);
    }
}
