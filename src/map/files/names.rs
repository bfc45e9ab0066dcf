//! The keys of an English localisation file.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::formats::{invisible, localisation, number};
use crate::game::Id;
use crate::layers::REPLACE_LOCALISATION;
use crate::source::{Location, Source, Span, Spanned};

/// How a file's lines fare against those of the same key. The greatest wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Rank {
    /// The game skips it. Its names still serve in messages, where there are no others.
    Unread,
    /// The first line of a key stays.
    Plain,
    /// In localisation/replace, each line takes the place of the one before.
    Replacing,
}

/// A line that gives a key a text.
#[derive(Clone)]
pub(crate) struct NameLine {
    pub source: Arc<Source>,

    /// Without its quotes.
    pub text: Span,
    pub rank: Rank,
}

impl NameLine {
    pub fn place(&self) -> Location {
        self.source.at(self.text)
    }
}

/// The line that players see, for each key that `keys_of` picks. `files` are in the game's order.
pub(crate) fn shown_lines<'a, K: Hash + Eq, Keys: Iterator<Item = (K, Span)>>(
    files: impl IntoIterator<Item = &'a Arc<Names>>,
    keys_of: impl Fn(&'a Names) -> Keys,
) -> FxHashMap<K, NameLine> {
    let mut shown = FxHashMap::<K, NameLine>::default();
    for file in files {
        for (key, line) in keys_of(file).filter_map(|(key, span)| Some((key, file.line(span)?))) {
            match shown.entry(key) {
                Entry::Vacant(free) => drop(free.insert(line)),
                Entry::Occupied(mut earlier) => {
                    if line.rank > earlier.get().rank || line.rank == Rank::Replacing {
                        earlier.insert(line);
                    }
                }
            }
        }
    }
    shown
}

/// A few keys to look for among the hundred thousand that the game has.
pub(crate) struct WantedKeys<'a> {
    keys: FxHashSet<&'a [u8]>,
    digests: KeyDigests,
}

/// Tells of nearly every other key that it is none of some keys.
#[derive(Default)]
pub(crate) struct KeyDigests(FxHashSet<u32>);

impl<Key: AsRef<[u8]>> FromIterator<Key> for KeyDigests {
    fn from_iter<Keys: IntoIterator<Item = Key>>(keys: Keys) -> Self {
        Self(keys.into_iter().map(|key| digest(key.as_ref())).collect())
    }
}

impl<'a> FromIterator<&'a str> for WantedKeys<'a> {
    fn from_iter<Keys: IntoIterator<Item = &'a str>>(keys: Keys) -> Self {
        let keys = FxHashSet::from_iter(keys.into_iter().map(str::as_bytes));
        Self { digests: keys.iter().collect(), keys }
    }
}

fn digest(key: &[u8]) -> u32 {
    FxBuildHasher.hash_one(key) as u32
}

pub(crate) struct Names {
    pub source: Arc<Source>,
    /// The first key, which must be the language.
    pub first_key: Option<Span>,
    /// Each `PROV` key, with its id.
    pub provinces: Vec<Spanned<Id>>,
    /// Each `PROV_ADJ` key, with its id.
    pub adjectives: Vec<Spanned<Id>>,
    /// Each with its [`digest`], so that a search need not go through the file's text again.
    other_keys: Vec<Spanned<u32>>,
    /// A backslash that starts no escape. The game reads nothing from its line on.
    pub bad_escape: Option<Span>,
    /// How many the file has, for the limit on all.
    pub key_count: usize,
}

impl Names {
    pub fn keys(&self) -> impl Iterator<Item = Span> {
        let of_provinces = self.provinces.iter().chain(&self.adjectives).map(|key| key.span);
        of_provinces.chain(self.other_keys.iter().map(|key| key.span))
    }

    /// Its keys for places that are among the wanted ones, each without invisible characters.
    pub fn keys_among<'a>(
        &'a self,
        wanted: &'a WantedKeys<'a>,
    ) -> impl Iterator<Item = (&'a [u8], Span)> {
        self.other_keys.iter().filter(|key| wanted.digests.0.contains(&key.value)).filter_map(
            |key| {
                let word = invisible::removed_from(self.source.slice(key.span));
                Some((*wanted.keys.get(&*word)?, key.span))
            },
        )
    }

    pub fn starts_with_language(&self) -> bool {
        self.first_key.is_some_and(|key| self.source.slice(key) == b"l_english")
    }

    /// That of a line which would be added at its end.
    pub fn rank_at_end(&self) -> Rank {
        self.rank_at(u32::MAX)
    }

    /// `None` for a key without a text.
    pub fn line(&self, key: Span) -> Option<NameLine> {
        let text = localisation::text(&self.source, key).ok()?;
        Some(NameLine { source: Arc::clone(&self.source), text, rank: self.rank_at(text.end) })
    }

    fn rank_at(&self, offset: u32) -> Rank {
        let is_read = self.source.has_byte_order_mark()
            && self.starts_with_language()
            && self.bad_escape.is_none_or(|escape| offset <= escape.start);
        match is_read {
            false => Rank::Unread,
            true if self.source.key.starts_with(REPLACE_LOCALISATION) => Rank::Replacing,
            true => Rank::Plain,
        }
    }

    /// Whether it names no province and none of the places, and has no fault to point at.
    pub(in crate::map) fn is_of_no_use(&self, places: &KeyDigests) -> bool {
        self.provinces.is_empty()
            && self.adjectives.is_empty()
            && self.rank_at_end() != Rank::Unread
            && self.source.has_invisible.get() == Some(&false)
            && self.source.lost_letters().next().is_none()
            && !self.other_keys.iter().any(|key| places.0.contains(&key.value))
    }

    /// As if the file were empty. Most of the game's 13 MB need not stay in memory.
    pub(in crate::map) fn emptied(self) -> Self {
        Self { key_count: self.key_count, ..Self::read(&Arc::new(self.source.without_text())) }
    }

    pub(in crate::map) fn read(source: &Arc<Source>) -> Self {
        let mut first_key = None;
        let mut provinces = Vec::new();
        let mut adjectives = Vec::new();
        let mut other_keys = Vec::new();
        for key in localisation::keys(source) {
            first_key.get_or_insert(key);
            let word = invisible::removed_from(source.slice(key));
            let id_after = |start: &[u8]| word.strip_prefix(start).and_then(number::integer);
            match (id_after(b"PROV"), id_after(b"PROV_ADJ")) {
                (Some(value), _) => provinces.push(Spanned { value, span: key }),
                (_, Some(value)) => adjectives.push(Spanned { value, span: key }),
                _ => other_keys.push(Spanned { value: digest(&word), span: key }),
            }
        }
        let bad_escape = localisation::bad_escapes(source).next();
        // Rules ask for both later, when these megabytes have left the processor's cache.
        source.has_invisible.get_or_init(|| !localisation::invisible_characters(source).is_empty());
        let _ = source.lost_letters();
        Self {
            key_count: provinces.len() + adjectives.len() + other_keys.len(),
            source: Arc::clone(source),
            first_key,
            provinces,
            adjectives,
            other_keys,
            bad_escape,
        }
    }
}
