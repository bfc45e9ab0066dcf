//! The words that the reader looks for: the table's keys, and a mod's places, macros and units.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::forms::{self, UNIT_TYPE};
use super::keywords::{self, in_lower_case};
use super::macros::{self, Arguments, KeyPattern, Word};
use super::meaning::*;
use super::sieve::{Sieve, looks_like_scope};
use crate::formats::limits;
use crate::formats::script::words::SkimmedKey;
use crate::map::files::KeyDigests;
use crate::map::loader::Loader;
use crate::map::references::PLACE_KEY_ENDINGS;
use crate::map::totals::Refusal;
use crate::source::decode;

const UNITS: &str = "common/units";

#[derive(Default)]
pub(crate) struct Vocabulary {
    pub(super) purpose: Purpose,
    /// Each as it is spelled where it is defined. The lower layers' are here too, as a script may
    /// still use a name that the mod has dropped.
    pub(super) places: FxHashMap<Word, Arc<str>>,
    /// The localisation keys that give the places their names.
    pub place_keys: KeyDigests,
    pub(super) macros: FxHashMap<Word, Arguments>,
    pub key_patterns: Vec<KeyPattern>,
    units: FxHashSet<Word>,
    /// Without the game, a block that looks like no other may be a call of one of its macros.
    pub(super) has_all_macros: bool,
    /// The macros are past a limit, so no script can be read.
    pub(super) refusal: Option<Refusal>,
    /// The keys whose value may matter.
    value_keys: Sieve,
    /// Those of them whose value may matter if it starts with a letter. Most do, and are tags.
    name_keys: Sieve,
    block_keys: Sieve,
    /// The same for the same words, so that a script is read again only when they change.
    pub(super) digest: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Purpose {
    #[default]
    Check,
    /// To learn what the macros make of their arguments.
    Macros,
    /// To keep all that a check may want, whatever mod is laid over the script.
    Snapshot,
}

impl Vocabulary {
    /// Of two spellings of a name, the later in `places` counts.
    pub(in crate::map) fn new<'a>(places: impl Iterator<Item = &'a str>, loader: &Loader) -> Self {
        let stack = &loader.stack;
        let entries = keywords::MACRO_FOLDERS.map(|folder| stack.list(folder, ".txt")).concat();
        let files = loader.read_each(&entries, &limits::SCRIPTS, |loader, entry| {
            let file = loader.skim(entry, "macros", 0, macros::read).ok();
            file.inspect(|file| loader.count_entries(macros::entry_count(file)))
        });
        let word = |name: &str| Word::from(name.as_bytes().to_ascii_lowercase());
        let units = stack.list(UNITS, ".txt");
        let definitions = || files.iter().flatten().flatten().flat_map(|file| file.iter());
        let places = Vec::from_iter(places);
        Self {
            place_keys: places.iter().collect(),
            places: places.iter().map(|&name| (word(name), name.into())).collect(),
            macros: macros::resolve(definitions()),
            key_patterns: macros::key_patterns(definitions()),
            units: units
                .iter()
                .filter_map(|it| Some(word(it.name().rsplit_once('.')?.0)))
                .collect(),
            has_all_macros: keywords::MACRO_FOLDERS.iter().all(|it| stack.knows_all_of(it)),
            refusal: files.err(),
            ..Self::default()
        }
        .prepared()
    }

    pub(super) fn for_macros() -> Self {
        Self { purpose: Purpose::Macros, ..Self::default() }.prepared()
    }

    /// Knows each word that one of the others does.
    pub fn for_snapshot<'a>(others: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self { purpose: Purpose::Snapshot, ..Self::default() };
        for other in others {
            all.places.extend(other.places.clone());
            all.macros.extend(other.macros.clone());
            all.units.extend(other.units.clone());
        }
        all.prepared()
    }

    fn prepared(self) -> Self {
        let Self { places, macros, units, has_all_macros, .. } = &self;
        let is_for_snapshot = self.purpose == Purpose::Snapshot;
        let any_word = SOME_PLACE.or(TEXT_KEY).or(NEEDS_NODE).or(SWITCH_ON).or(HISTORY_FACT);
        let any_word = if is_for_snapshot { any_word.or(OTHER_FACT) } else { any_word };
        let calls = macros.iter().filter(|(_, arguments)| is_for_snapshot || !arguments.is_empty());
        let blocks = places.keys().chain(calls.map(|(name, _)| name)).map(|it| &**it);

        // A script reads the same with or without such a name, so a new area costs no new reading.
        let is_evident = |lower: &[u8], name: &str| {
            *has_all_macros && lower == name.as_bytes() && keywords::looks_like_place(lower)
        };
        let telling = places.iter().filter(|(lower, name)| !is_evident(lower, name));
        let arguments = macros.iter().flat_map(|(name, all)| all.iter().map(move |it| (name, it)));
        let hashes = (telling.map(|(_, name)| FxBuildHasher.hash_one(name)))
            .chain(macros.keys().map(|name| FxBuildHasher.hash_one((name, 0))))
            .chain(units.iter().map(|name| FxBuildHasher.hash_one((name, 1))))
            .chain(arguments.map(|argument| FxBuildHasher.hash_one(argument)));
        let keys = |wanted| forms::keys(wanted).map(|key| -> &[u8] { key });
        Self {
            digest: hashes.fold(u64::from(*has_all_macros), u64::wrapping_add),
            value_keys: Sieve::of(keys(any_word.or(PROVINCE)).chain(units.iter().map(|it| &**it))),
            name_keys: Sieve::of(keys(any_word)),
            block_keys: Sieve::of(blocks.chain(keys(PROVINCE_LIST.or(NEEDS_NODE)))),
            ..self
        }
    }

    pub(in crate::map) fn is_same_as(&self, other: &Self) -> bool {
        self.digest == other.digest && self.refusal.is_some() == other.refusal.is_some()
    }

    /// A quick test of `key = word`, where the word starts at `at`.
    #[inline(always)]
    pub(super) fn may_want_setting(&self, bytes: &[u8], key: SkimmedKey, at: usize) -> bool {
        // No branch depends on the word, as nothing could predict it.
        let first = bytes.get(at).copied().unwrap_or_default();
        let is_name = first.is_ascii_alphabetic();
        let keys = std::hint::select_unpredictable(is_name, &self.name_keys, &self.value_keys);
        let word = &bytes[at + usize::from(first == b'"')..];
        keys.may_hold(key.tail(bytes)) | word.starts_with(b"PROV")
    }

    /// A quick test of the key of a block, by its tail.
    #[inline(always)]
    pub(super) fn may_want_block(&self, tail: u64) -> bool {
        self.block_keys.may_hold(tail) | looks_like_scope(tail)
    }

    /// Like [`forms::meaning`], and it knows the types of unit.
    pub(super) fn meaning<'a>(
        &self,
        key: &[u8],
        block: impl Fn() -> &'a [u8],
        path: &str,
    ) -> Meaning {
        match forms::meaning(key, &block, path) {
            Meaning::NONE if self.units.contains(key) => {
                forms::meaning(UNIT_TYPE.as_bytes(), block, path)
            }
            meaning => meaning,
        }
    }

    pub fn has_place(&self, name: &[u8]) -> bool {
        self.places.contains_key(&*in_lower_case(name))
    }

    /// Whether a word in lower case is the name of a place, or ends like one.
    pub(super) fn may_be_place(&self, lower: &[u8]) -> bool {
        self.places.contains_key(lower) || keywords::looks_like_place(lower)
    }

    /// The name of the place that a word is, or looks like.
    pub(super) fn place(&self, word: &[u8]) -> Option<Arc<str>> {
        let lower = in_lower_case(word);
        // In lower case, so that the result stays right when the place is defined later.
        let undefined = || keywords::looks_like_place(&lower).then(|| decode(&lower).into());
        self.places.get(&*lower).cloned().or_else(undefined)
    }

    /// The part of a localisation key that is the name of a place. Letter case counts in such keys.
    pub(super) fn place_of_text_key<'a>(&self, key: &'a [u8]) -> Option<&'a [u8]> {
        let mut names = PLACE_KEY_ENDINGS.iter().filter_map(|ending| key.strip_suffix(*ending));
        names.find(|name| self.place(name).is_some_and(|place| place.as_bytes() == *name))
    }
}
