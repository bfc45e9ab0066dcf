//! The words of a mod that a script can use: the names of its places and of its macros.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::macros::{self, Arguments, Word};
use super::{history, keywords};
use crate::formats::limits;
use crate::formats::script::words::{ending, tail};
use crate::map::loader::Loader;
use crate::map::totals::Refusal;

pub(in crate::map) struct Vocabulary {
    /// Each as it is spelled where it is defined. The lower layers' are here too, as a script may
    /// still use a name that the mod has dropped.
    pub(super) places: FxHashMap<Word, Arc<str>>,
    pub(super) macros: FxHashMap<Word, Arguments>,
    /// Without the game, a block that looks like no other may be a call of one of its macros.
    pub(super) has_all_macros: bool,
    /// The macros are past a limit, so no script can be read.
    pub(super) refusal: Option<Refusal>,
    /// The keys whose value may matter.
    pub(super) value_keys: Sieve,
    /// Those of them whose value may matter if it starts with a letter.
    pub(super) name_keys: Sieve,
    pub(super) block_keys: Sieve,
    /// The same for the same words, so that a script is skimmed again only when they change.
    pub(super) digest: u64,
}

impl Vocabulary {
    /// Of two spellings of a name, the later in `places` counts.
    pub fn new<'a>(places: impl Iterator<Item = &'a str>, loader: &Loader) -> Self {
        let places: FxHashMap<Word, Arc<str>> =
            places.map(|name| (name.as_bytes().to_ascii_lowercase().into(), name.into())).collect();
        let entries =
            keywords::MACRO_FOLDERS.map(|folder| loader.stack.list_deep(folder, ".txt")).concat();
        let files = loader.read_each(&entries, &limits::SCRIPTS, |loader, entry| {
            let file = loader.skim(entry, "macros", 0, macros::read).ok();
            file.inspect(|file| loader.count_entries(macros::entry_count(file)))
        });
        let macros = macros::resolve(files.iter().flatten().flatten().flat_map(|file| file.iter()));
        let has_all_macros = keywords::MACRO_FOLDERS.iter().all(|it| loader.stack.knows_all_of(it));

        let with_arguments = macros.iter().filter(|(_, arguments)| !arguments.is_empty());
        let block_keys = places.keys().chain(with_arguments.map(|(name, _)| name)).map(|it| &**it);
        let special =
            history::SUBSTANCE_KEYS.into_iter().chain([keywords::SWITCH_ON]).map(str::as_bytes);

        let arguments = macros.iter().flat_map(|(name, all)| all.iter().map(move |it| (name, it)));
        // A script reads the same with or without such a name, so a new area costs no new skim.
        let is_evident = |lower: &[u8], name: &str| {
            has_all_macros && lower == name.as_bytes() && keywords::looks_like_place(lower)
        };
        let telling = places.iter().filter(|(lower, name)| !is_evident(lower, name));
        let hashes = (telling.map(|(_, name)| FxBuildHasher.hash_one(name)))
            .chain(macros.keys().map(|name| FxBuildHasher.hash_one((name, 0))))
            .chain(arguments.map(|argument| FxBuildHasher.hash_one(argument)));
        Self {
            digest: hashes.fold(u64::from(has_all_macros), u64::wrapping_add),
            value_keys: Sieve::of(keywords::all().chain(special.clone())),
            name_keys: Sieve::of(keywords::of_places().chain(special)),
            block_keys: Sieve::of(block_keys.chain([keywords::PROVINCE_LIST.as_bytes()])),
            places,
            macros,
            has_all_macros,
            refusal: files.err(),
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.digest == other.digest && self.refusal.is_some() == other.refusal.is_some()
    }
}

/// Turns away nearly every word that is not in a set, by its tail or its ending alone.
pub(super) struct Sieve(Box<[u64; 1024]>);

impl Sieve {
    fn of<'a>(words: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut bits = Box::new([0; 1024]);
        for index in words.flat_map(|word| [tail(word), ending(word)]).map(Self::index) {
            bits[index / 64] |= 1 << (index % 64);
        }
        Self(bits)
    }

    #[inline]
    pub fn may_hold(&self, tail: u64) -> bool {
        let index = Self::index(tail);
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    fn index(tail: u64) -> usize {
        ((tail ^ tail >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize
    }
}
