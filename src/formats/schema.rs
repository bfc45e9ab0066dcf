//! What a script file should hold, as data, and the one checker that walks it.

use super::script::{Item, Script};
use super::{FileError, limits, number};
use crate::source::Span;
use crate::wording::spelling;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WordKind {
    Any,
    Id,
    Integer,
    /// 0 to 255: a color's channel or a palette index.
    Byte,
    Number,
    YesNo,
    Date,
}

#[derive(Clone, Copy)]
pub(crate) enum Schema {
    Anything,
    Word(WordKind),
    Block(&'static Block),
}

pub(crate) struct Block {
    keys: &'static [(&'static str, Schema)],
    required: &'static [&'static str],
    /// Whether to lack all the required keys is one slip.
    required_as_one: bool,
    /// The form of keys that the author names, and the schema of their values.
    other_keys: Option<(WordKind, Schema)>,
    bare_words: Option<WordKind>,
    bare_count: Count,
}

#[derive(Clone, Copy)]
enum Count {
    Any,
    Exactly(usize),
    Even,
}

impl Block {
    /// A block that has these keys and nothing else.
    pub const fn keys(keys: &'static [(&'static str, Schema)]) -> Self {
        Self {
            keys,
            required: &[],
            required_as_one: false,
            other_keys: None,
            bare_words: None,
            bare_count: Count::Any,
        }
    }

    pub const fn list(word: WordKind) -> Self {
        Self::keys(&[]).and_words(word)
    }

    pub const fn exactly(count: usize, word: WordKind) -> Self {
        Self { bare_count: Count::Exactly(count), ..Self::list(word) }
    }

    /// A list of points, each an x and a y.
    pub const fn points() -> Self {
        Self { bare_count: Count::Even, ..Self::list(WordKind::Number) }
    }

    /// A block of `name = value`, whatever the names.
    pub const fn named(value: Schema) -> Self {
        Self::keys(&[]).and_keys(WordKind::Any, value)
    }

    pub const fn and_words(self, word: WordKind) -> Self {
        Self { bare_words: Some(word), ..self }
    }

    pub const fn and_keys(self, key: WordKind, value: Schema) -> Self {
        Self { other_keys: Some((key, value)), ..self }
    }

    /// Lets any other key stand, such as a modifier.
    pub const fn open(self) -> Self {
        self.and_keys(WordKind::Any, Schema::Anything)
    }

    pub const fn requiring(self, required: &'static [&'static str]) -> Self {
        Self { required, ..self }
    }

    /// Like [`Self::requiring`], with one error for a block that has none of them.
    pub const fn requiring_as_one(self, required: &'static [&'static str]) -> Self {
        Self { required, required_as_one: true, ..self }
    }

    /// A short cut for lists of so many numbers, of which positions.txt has 15,000.
    fn is_plainly_met_by(&self, item: Item) -> bool {
        matches!(
            (self.bare_words, self.bare_count, self.required),
            (Some(WordKind::Number), Count::Exactly(count), []) if item.count_plain_decimals() == Some(count)
        )
    }

    fn nearest_key(&self, item: Item) -> Option<&'static str> {
        if self.keys.is_empty() {
            return None;
        }
        spelling::nearest(&item.key_text().value, self.keys.iter().map(|&(name, _)| name))
    }
}

/// A place where a script departs from its schema.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SchemaError {
    pub kind: SchemaErrorKind,
    pub span: Span,
    /// The key whose value is at fault. Empty at the top of the file.
    pub key: Span,
    /// The key of the block around that, if there is one.
    pub entry: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SchemaErrorKind {
    WrongWord(WordKind),
    WrongListEntry(WordKind),
    WrongKey(WordKind),
    NoBlock,
    WrongCount {
        wanted: usize,
        found: usize,
    },
    /// A list of points has this many numbers.
    OddCount(usize),
    KeyAbsent(&'static str),
    KeysAbsent(&'static [&'static str]),
    UnknownKey {
        nearest: Option<&'static str>,
    },
    StrayText,
    /// A `}` too many ends the file.
    SpareBrace,
}

impl WordKind {
    #[inline(always)]
    fn fits_value(self, item: Item) -> bool {
        item.word().is_some_and(|word| self.fits(word))
    }

    #[inline(always)]
    fn fits(self, word: &[u8]) -> bool {
        match self {
            Self::Any => true,
            Self::Id | Self::Integer => number::integer(word).is_some(),
            Self::Byte => number::integer(word).is_some_and(|value| (0..=255).contains(&value)),
            Self::Number => number::is_decimal(word),
            Self::YesNo => word.eq_ignore_ascii_case(b"yes") || word.eq_ignore_ascii_case(b"no"),
            Self::Date => is_date(word),
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Any => "a word or a name",
            Self::Id => "a province id",
            Self::Integer => "a whole number",
            Self::Byte => "a whole number from 0 to 255",
            Self::Number => "a number",
            Self::YesNo => "yes or no",
            Self::Date => "a date such as 00.12.01 (year, month, day)",
        }
    }
}

/// Any day up to 31 will do: the game's own seasons end on the 31st of February.
fn is_date(word: &[u8]) -> bool {
    let parts: Vec<_> = word.split(|&byte| byte == b'.').map(number::integer).collect();
    matches!(parts[..], [Some(_), Some(1..=12), Some(1..=31)])
}

/// What a script is like, against its schema.
#[derive(Default)]
pub(crate) struct Conformity {
    pub schema_errors: Vec<SchemaError>,
    /// How many ids and names it holds, as the limits count them.
    pub entries: usize,
}

/// Fails past the limit on ids and names.
pub(crate) fn check(script: &Script, schema: &Block) -> Result<Conformity, FileError> {
    let mut checker = SchemaChecker::default();
    checker.block(script.root(), schema);
    limits::check_entries(checker.entries)?;
    if let Some(brace) = script.spare_brace {
        checker.note(SchemaErrorKind::SpareBrace, brace, script.root());
    }
    Ok(Conformity { schema_errors: checker.schema_errors, entries: checker.entries })
}

pub(crate) fn fits(item: Item, schema: Schema) -> bool {
    let mut checker = SchemaChecker::default();
    checker.value(item, schema);
    checker.schema_errors.is_empty()
}

#[derive(Default)]
struct SchemaChecker {
    schema_errors: Vec<SchemaError>,
    /// The keys of the blocks that are being checked, outermost first.
    path: Vec<Span>,
    entries: usize,
}

/// The checker recurses as deep as the schema is, whatever the file holds.
impl SchemaChecker {
    fn value(&mut self, item: Item, schema: Schema) {
        match schema {
            Schema::Anything => {}
            Schema::Word(word) if word.fits_value(item) => {}
            Schema::Word(word) => self.note(SchemaErrorKind::WrongWord(word), item.span(), item),
            Schema::Block(block) if block.is_plainly_met_by(item) => {}
            Schema::Block(block) if item.is_block() => self.block(item, block),
            Schema::Block(_) => self.note(SchemaErrorKind::NoBlock, item.span(), item),
        }
    }

    fn block(&mut self, block: Item, schema: &Block) {
        let first_error = self.schema_errors.len();
        let mut found = 0_usize;
        self.path.push(block.key_span());
        let weight = self.weight_of_an_entry();
        for child in block.children() {
            // Numbers of a fixed count, such as a position's, are no ids.
            let is_entry = child.has_key() || !matches!(schema.bare_count, Count::Exactly(_));
            self.entries = self.entries.saturating_add(if is_entry { weight } else { 0 });
            if child.has_key() {
                self.keyed(child, block, schema);
                continue;
            }
            found += 1;
            match schema.bare_words {
                Some(word) if word.fits_value(child) => {}
                Some(word) => self.note_words(SchemaErrorKind::WrongListEntry(word), child, block),
                None => self.note_words(SchemaErrorKind::StrayText, child, block),
            }
        }
        self.path.pop();
        let is_sound = self.schema_errors.len() == first_error;
        match schema.bare_count {
            Count::Exactly(wanted) if is_sound && wanted != found => {
                self.note(SchemaErrorKind::WrongCount { wanted, found }, block.span(), block);
            }
            Count::Even if is_sound && !found.is_multiple_of(2) => {
                self.note(SchemaErrorKind::OddCount(found), block.span(), block);
            }
            _ => {}
        }
        self.required_keys(block, schema, first_error);
    }

    /// Each fault repeats the keys above it, so under a key of absurd length an entry counts more.
    fn weight_of_an_entry(&self) -> usize {
        1 + self.path.iter().map(|key| key.range().len()).sum::<usize>() / 100
    }

    /// The block's own errors start at `first_error`.
    fn required_keys(&mut self, block: Item, schema: &Block, first_error: usize) {
        let is_absent = |&key: &&'static str| {
            let misspelt = SchemaErrorKind::UnknownKey { nearest: Some(key) };
            block.all(key).next().is_none()
                && self.schema_errors[first_error..].iter().all(|error| error.kind != misspelt)
        };
        let absent: Vec<_> = schema.required.iter().copied().filter(is_absent).collect();
        if schema.required_as_one && absent == schema.required {
            return self.note(SchemaErrorKind::KeysAbsent(schema.required), block.head(), block);
        }
        for key in absent {
            self.note(SchemaErrorKind::KeyAbsent(key), block.head(), block);
        }
    }

    fn keyed(&mut self, child: Item, block: Item, schema: &Block) {
        match (schema.keys.iter().find(|(key, _)| child.key_is(key)), schema.other_keys) {
            (Some(&(_, value)), _) => self.value(child, value),
            (None, Some((key, value))) if key.fits(child.key()) => {
                match schema.nearest_key(child) {
                    None => self.value(child, value),
                    nearest => {
                        self.note(SchemaErrorKind::UnknownKey { nearest }, child.key_span(), block)
                    }
                }
            }
            (None, Some((key, _))) => {
                self.note(SchemaErrorKind::WrongKey(key), child.key_span(), block)
            }
            (None, None) => {
                let nearest = schema.nearest_key(child);
                self.note(SchemaErrorKind::UnknownKey { nearest }, child.key_span(), block);
            }
        }
    }

    fn note(&mut self, kind: SchemaErrorKind, span: Span, owner: Item) {
        let key = owner.key_span();
        let entry = self.path.iter().copied().rfind(|&outer| outer != key).unwrap_or_default();
        self.schema_errors.push(SchemaError { kind, span, key, entry });
    }

    /// Words on one line are one slip, usually a comment without its `#`.
    fn note_words(&mut self, kind: SchemaErrorKind, word: Item, owner: Item) {
        let line = |span: Span| word.source().line_index(span.start);
        match self.schema_errors.last_mut() {
            Some(last) if last.kind == kind && line(last.span) == line(word.head()) => {
                last.span = last.span.to(word.head());
            }
            _ => self.note(kind, word.head(), owner),
        }
    }
}
