//! Finds the provinces and places in one script.

use std::borrow::Cow;

use super::Vocabulary;
use super::dated::Date;
use super::history::{HistoryFacts, Setting};
use super::keywords::{self, Meaning};
use super::macros::Arguments;
use crate::formats::script::Quotes;
use crate::formats::script::steps::{Step, Steps};
use crate::formats::script::words::{Key, list_at, tail, word_at};
use crate::formats::{FileError, limits, number};
use crate::map::references::{Reference, Role, Target};
use crate::source::{Span, Spanned, decode};

#[derive(Default)]
pub(super) struct Scanned {
    pub references: Vec<Reference>,
    pub history: HistoryFacts,
    /// Its braces or quotes do not add up.
    pub is_unsound: bool,
}

/// An open block.
#[derive(Clone, Copy)]
struct Block<'a> {
    key: Key,
    /// If it calls a macro that takes provinces or places.
    arguments: Option<&'a Arguments>,
    /// If it is a `trigger_switch` whose cases are provinces.
    has_province_cases: bool,
}

struct Scan<'a> {
    bytes: &'a [u8],
    path: &'a str,
    vocabulary: &'a Vocabulary,
    blocks: Vec<Block<'a>>,
    /// How many blocks deep the triggers and effects start.
    depth: usize,
    has_id_keys: bool,
    found: Scanned,
}

/// `path` is the file's, in lower case, and its text starts at `start`.
pub(super) fn scan(
    bytes: &[u8],
    start: usize,
    path: &str,
    vocabulary: &Vocabulary,
) -> Result<Scanned, FileError> {
    let with = |quotes| Scan::new(bytes, path, vocabulary).run(start, quotes);
    let over_lines = with(Quotes::OnAnyLine)?;
    // After a lost quote, all that is quoted would pass for script, and the reverse.
    if over_lines.is_unsound {
        Ok(Scanned { is_unsound: true, ..with(Quotes::OnTheirLine)? })
    } else {
        Ok(over_lines)
    }
}

impl<'a> Scan<'a> {
    fn new(bytes: &'a [u8], path: &'a str, vocabulary: &'a Vocabulary) -> Self {
        Self {
            bytes,
            path,
            vocabulary,
            blocks: Vec::new(),
            depth: keywords::depth_of_script(path),
            has_id_keys: keywords::is_in(path, keywords::PROVINCE_NAMES),
            found: Scanned { history: HistoryFacts::of_path(path), ..Scanned::default() },
        }
    }

    fn run(mut self, start: usize, quotes: Quotes) -> Result<Scanned, FileError> {
        let Self { bytes, vocabulary, .. } = self;
        let mut steps = Steps::new(bytes, start, quotes);
        while let Some(step) = steps.next() {
            match step {
                Step::Value(key, at) => {
                    let is_argument = self.blocks.last().is_some_and(|it| it.arguments.is_some());
                    // Most uses of the keys for provinces have a tag or a scope.
                    let is_name = bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
                    let Vocabulary { name_keys, value_keys, .. } = vocabulary;
                    let keys = if is_name { name_keys } else { value_keys };
                    let may_count =
                        || keys.may_hold(key.ending(bytes)) && keys.may_hold(key.tail(bytes));
                    if is_argument || self.has_id_keys || may_count() {
                        self.value(key, at);
                    }
                }
                Step::Open(key) => {
                    limits::check_script_depth(self.blocks.len())?;
                    let tail = key.tail(bytes);
                    let may_count = vocabulary.block_keys.may_hold(tail) || looks_like_scope(tail);
                    let arguments = if may_count { self.open(key, steps.offset()) } else { None };
                    self.blocks.push(Block { key, arguments, has_province_cases: false });
                }
                Step::Close => self.found.is_unsound |= self.blocks.pop().is_none(),
                Step::Quoted { text, has_equals: true } => self.quoted(text)?,
                Step::Quoted { .. } => {}
            }
        }
        if self.found.references.len() > limits::SCRIPT_VALUES {
            return Err(FileError::Limit(format!(
                "it holds over {} values",
                limits::SCRIPT_VALUES
            )));
        }
        self.found.is_unsound |= steps.has_lost_quote || !self.blocks.is_empty();
        Ok(self.found)
    }

    fn value(&mut self, key: Key, at: usize) {
        let key = key.span(self.bytes);
        if self.has_id_keys && self.blocks.is_empty() {
            return self.add(key, Meaning::Province, Role::Key);
        }
        let name = self.lower(key);
        let word = word_at(self.bytes, at);
        if let Some(arguments) = self.blocks.last().and_then(|block| block.arguments) {
            if let Some(&meaning) = arguments.get(&*name) {
                self.add(word, meaning, Role::Value);
            }
            return;
        }
        let block = self.block_key();
        if *name == *keywords::SWITCH_ON.as_bytes() {
            let is_on_provinces =
                keywords::meaning(&self.lower(word), b"", self.path) == Some(Meaning::Province);
            self.blocks
                .last_mut()
                .into_iter()
                .for_each(|it| it.has_province_cases = is_on_provinces);
        }
        if self.depth == 0 {
            self.note_history(Spanned { value: &name, span: key }, &block, word);
        }
        if let Some(meaning) =
            keywords::meaning(&name, &block, self.path).filter(|_| !self.is_call(&block))
        {
            let role = if self.may_be_call(&block) { Role::Unsure } else { Role::Value };
            self.add(word, meaning, role);
        }
    }

    /// Gives the arguments, if the block calls a macro that takes provinces or places. Its contents
    /// start at `inside`.
    fn open(&mut self, key: Key, inside: usize) -> Option<&'a Arguments> {
        let span = key.span(self.bytes);
        let name = self.lower(span);
        if *name == *keywords::PROVINCE_LIST.as_bytes() {
            list_at(self.bytes, inside)
                .for_each(|word| self.add(word, Meaning::Province, Role::Member));
        }
        if self.has_id_keys && self.blocks.is_empty() {
            self.add(span, Meaning::Province, Role::Key);
        }
        if self.blocks.len() < self.depth {
            return None;
        }
        if let Some(arguments) = self.vocabulary.macros.get(&*name) {
            return Some(arguments);
        }
        if number::integer(&name).is_none() {
            let is_sure =
                self.vocabulary.has_all_macros || self.vocabulary.places.contains_key(&*name);
            self.add(span, Meaning::Scope, if is_sure { Role::Key } else { Role::Unsure });
        } else if self.has_province_blocks() {
            self.add(span, Meaning::Province, Role::Key);
        }
        None
    }

    /// Whether a numbered block in the open one is a province.
    fn has_province_blocks(&self) -> bool {
        let block = self.block_key();
        let has_cases = *block == *keywords::SWITCH.as_bytes();
        *block != *keywords::WEIGHTED.as_bytes()
            && (!has_cases || self.blocks.last().is_some_and(|it| it.has_province_cases))
    }

    /// A macro's argument in quotes may be script itself.
    fn quoted(&mut self, text: Span) -> Result<(), FileError> {
        let block = self.block_key();
        let is_nested = self.bytes[..text.start as usize - 1].ends_with(b"\\");
        if !is_nested && (self.is_call(&block) || self.may_be_call(&block)) {
            let bytes = &self.bytes[..text.end as usize];
            let inner = Scan { depth: 0, ..Scan::new(bytes, self.path, self.vocabulary) };
            let found = inner.run(text.start as usize, Quotes::OnTheirLine)?;
            self.found.references.extend(found.references);
        }
        Ok(())
    }

    fn note_history(&mut self, key: Spanned<&[u8]>, block: &[u8], word: Span) {
        let date = match self.blocks.len() {
            0 => Some(Date::default()),
            1 => Date::parse(block),
            _ => None,
        };
        if let Some(date) = date {
            let word = Spanned { value: &self.bytes[word.range()], span: word };
            self.found.history.note(self.path, Setting { key, word, date });
        }
    }

    fn add(&mut self, span: Span, meaning: Meaning, role: Role) {
        let word = &self.bytes[span.range()];
        let target = match (number::integer(word), meaning) {
            (Some(id), Meaning::Province | Meaning::Scope) => Some(Target::Province(id)),
            (Some(_), Meaning::Place(_)) | (None, Meaning::Province) => None,
            (None, _) => self.place(span, meaning),
        };
        self.found.references.extend(target.map(|target| Reference { target, role, span }));
    }

    fn place(&self, span: Span, meaning: Meaning) -> Option<Target> {
        let word = &self.bytes[span.range()];
        let lower = self.lower(span);
        let kind = if let Meaning::Place(kind) = meaning { Some(kind) } else { None };
        if word.is_empty() || keywords::is_scope(word) {
            return None;
        }
        if let Some(name) = self.vocabulary.places.get(&*lower) {
            return Some(Target::Place { name: name.clone(), kind });
        }
        // In lower case, so that the result stays right when the place is defined later.
        if keywords::looks_like_place(&lower) {
            return Some(Target::Place { name: decode(&lower).into(), kind });
        }
        kind.map(|_| Target::Place { name: decode(word).into(), kind })
    }

    fn is_call(&self, block: &[u8]) -> bool {
        self.blocks.len() > self.depth && self.vocabulary.macros.contains_key(block)
    }

    /// Whether the open block may call a macro of the game's, which is not there to ask.
    fn may_be_call(&self, block: &[u8]) -> bool {
        !self.vocabulary.has_all_macros
            && self.blocks.len() > self.depth
            && !block.first().is_some_and(u8::is_ascii_digit)
            && !keywords::is_built_in(block)
            && !self
                .blocks
                .last()
                .is_some_and(|it| keywords::is_scope(&self.bytes[it.key.span(self.bytes).range()]))
            && !self.vocabulary.places.contains_key(block)
    }

    fn block_key(&self) -> Cow<'a, [u8]> {
        self.blocks.last().map(|block| self.lower(block.key.span(self.bytes))).unwrap_or_default()
    }

    fn lower(&self, span: Span) -> Cow<'a, [u8]> {
        let word = &self.bytes[span.range()];
        if word.iter().any(u8::is_ascii_uppercase) {
            word.to_ascii_lowercase().into()
        } else {
            word.into()
        }
    }
}

/// Whether a key with this tail may be a province, or ends like a place.
#[inline]
fn looks_like_scope(key_tail: u64) -> bool {
    let ends_with = |ending: &str| {
        let ending = &ending.as_bytes()[ending.len().saturating_sub(8)..];
        (key_tail ^ tail(ending)) << (64 - 8 * ending.len()) == 0
    };
    (key_tail as u8).is_ascii_digit()
        || keywords::PLACE_ENDINGS.iter().any(|(ending, _)| ends_with(ending))
}
