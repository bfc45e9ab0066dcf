//! The parts of a script that a check may read, under any mod that is laid over it. A snapshot
//! keeps only these, so whatever the model learns to read in a script must be added here.

use rustc_hash::FxHashSet;

use super::all::BOOKMARKS;
use super::keywords::{self, Meaning, is_in};
use super::macros::Word;
use super::script_file::without_invisible;
use crate::formats::number;
use crate::formats::script::steps::{Step, Steps};
use crate::formats::script::words::{list_at, word_at};
use crate::formats::script::{self, Quotes};
use crate::layers::HISTORY;
use crate::map::Map;
use crate::map::files::HISTORY_KEYS;
use crate::source::{Source, Span};

/// The keys that count whatever their values are, with their folders.
const FACTS: &[(&str, &[&str])] = &[(HISTORY, &HISTORY_KEYS), (BOOKMARKS, &["date", "default"])];

/// Knows each place and macro that some of its maps define.
#[derive(Default)]
pub(crate) struct Outliner {
    places: FxHashSet<Word>,
    macros: FxHashSet<Word>,
}

#[derive(Default)]
pub(crate) struct Outline {
    /// In no order. They may overlap.
    pub kept: Vec<Span>,
    /// The keys of the blocks that count only for their braces.
    pub idle_keys: Vec<Span>,
    is_unsound: bool,
}

struct Block {
    key: Span,
    name: Vec<u8>,
    brace: usize,
    need: Need,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Nothing,
    Braces,
    Key,
}

struct Walk<'a> {
    outliner: &'a Outliner,
    bytes: &'a [u8],
    path: &'a str,
    steps: Steps<'a>,
    blocks: Vec<Block>,
    /// Whether this is the text of a quoted argument.
    is_quoted: bool,
    outline: Outline,
}

impl Outliner {
    pub fn learn(&mut self, map: &Map) {
        let vocabulary = map.vocabulary();
        self.places.extend(vocabulary.places.keys().cloned());
        self.macros.extend(vocabulary.macros.keys().cloned());
    }

    pub fn knows_place(&self, name: &[u8]) -> bool {
        self.places.contains(&*name.to_ascii_lowercase())
    }

    pub fn outline(&self, source: &Source) -> Outline {
        let bytes = without_invisible(source);
        let with = |quotes| self.walk(&bytes, source.text_start(), quotes, &source.key).run();
        let over_lines = with(Quotes::OnAnyLine);
        if over_lines.is_unsound { with(Quotes::OnTheirLine) } else { over_lines }
    }

    fn walk<'a>(
        &'a self,
        bytes: &'a [u8],
        start: usize,
        quotes: Quotes,
        path: &'a str,
    ) -> Walk<'a> {
        Walk {
            outliner: self,
            bytes,
            path,
            steps: Steps::new(bytes, start, quotes),
            blocks: Vec::new(),
            is_quoted: false,
            outline: Outline::default(),
        }
    }
}

impl Walk<'_> {
    fn run(mut self) -> Outline {
        while let Some(step) = self.steps.next() {
            let mark = self.steps.offset() - 1;
            match step {
                Step::Value(key, at) => self.value(key.span(self.bytes), mark, at),
                Step::Open(key) => self.open(key.span(self.bytes), mark),
                Step::Close => self.close(Some(mark)),
                Step::Quoted { text, has_equals } => self.quoted(text, has_equals),
            }
        }
        self.outline.is_unsound |= self.steps.has_lost_quote || !self.blocks.is_empty();
        while !self.blocks.is_empty() {
            self.close(None);
        }
        self.outline
    }

    fn value(&mut self, key: Span, equals: usize, at: usize) {
        let word = word_at(self.bytes, at);
        let is_name = self.has_id_keys() && self.blocks.is_empty();
        if !is_name && !self.is_wanted(&self.lower(key), word) {
            return;
        }
        self.keep_word(key);
        self.keep_byte(equals);
        if !(is_name && self.is_in_quotes(word)) {
            self.keep_word(word);
        }
        // A key that lacks its value must not seem to have the next key for one.
        let after = self.bytes[word.range().end..].trim_ascii_start();
        if after.starts_with(b"=") {
            self.keep_byte(self.bytes.len() - after.len());
        }
    }

    fn is_wanted(&self, key: &[u8], word: Span) -> bool {
        let text = &self.bytes[word.range()];
        let block = self.block_name();
        let is_fact = |(folder, keys): &(&str, &[&str])| {
            is_in(self.path, folder) && keys.iter().any(|fact| fact.as_bytes() == key)
        };
        if FACTS.iter().any(is_fact) {
            return true;
        }
        if key == keywords::SWITCH_ON.as_bytes() {
            return keywords::meaning(&self.lower(word), b"", self.path).is_some();
        }
        // A mod may define the macro anew, and make a province or a place of any argument.
        let is_argument = self.outliner.macros.contains(block) && self.is_in_script(1);
        let meaning = keywords::meaning(key, block, self.path);
        match meaning {
            None if !is_argument => false,
            _ if may_be_number(text) => true,
            Some(Meaning::Province) if !is_argument => false,
            _ => !text.is_empty() && !text.contains(&b'=') && !keywords::is_scope(text),
        }
    }

    fn open(&mut self, key: Span, brace: usize) {
        let name = self.lower(key);
        let is_list = name == keywords::PROVINCE_LIST.as_bytes();
        let is_definition = self.blocks.is_empty()
            && !self.is_quoted
            && (self.has_id_keys()
                || keywords::MACRO_FOLDERS.iter().any(|it| is_in(self.path, it)));
        let is_scope = self.is_in_script(0) && self.may_be_scope(&name);
        let need = if is_list || is_definition || is_scope { Need::Key } else { Need::Nothing };
        self.blocks.push(Block { key, name, brace, need });
        if is_list {
            list_at(self.bytes, brace + 1).for_each(|word| self.keep_word(word));
        }
    }

    fn may_be_scope(&self, name: &[u8]) -> bool {
        let is_weight = self.block_name() == keywords::WEIGHTED.as_bytes();
        (may_be_number(name) && !is_weight)
            || self.outliner.places.contains(name)
            || (keywords::kind_by_ending(name).is_some() && !keywords::is_built_in(name))
    }

    /// `closer` is `None` at the end of the text.
    fn close(&mut self, closer: Option<usize>) {
        let Some(Block { key, name, brace, need }) = self.blocks.pop() else {
            self.outline.is_unsound = true;
            return;
        };
        match need {
            Need::Nothing => return,
            Need::Braces => self.outline.idle_keys.extend((!key.is_empty()).then_some(key)),
            Need::Key => self.outline.kept.push(self.with_quotes(key)),
        }
        let equals = memchr::memchr(b'=', &self.bytes[key.range().end..brace]);
        let marks = [equals.map(|at| key.range().end + at), Some(brace), closer];
        self.outline.kept.extend(marks.into_iter().flatten().map(|at| Span::new(at, at + 1)));
        // Whether a number is a province depends on the block that it is in.
        let is_number = need == Need::Key && may_be_number(&name);
        if let Some(outer) = self.blocks.last_mut() {
            outer.need = outer.need.max(if is_number { Need::Key } else { Need::Braces });
        }
    }

    fn quoted(&mut self, text: Span, has_equals: bool) {
        let bytes = &self.bytes[text.range()];
        if self.has_id_keys() {
            // Of a province's name, only the encoding counts.
            if !bytes.is_ascii() && str::from_utf8(bytes).is_ok() {
                self.outline.kept.push(text);
            }
        } else if has_equals && !self.is_quoted {
            let up_to_its_end = &self.bytes[..text.range().end];
            let inner = self.outliner.walk(
                up_to_its_end,
                text.range().start,
                Quotes::OnTheirLine,
                self.path,
            );
            let inner = Walk { is_quoted: true, ..inner }.run();
            if inner.kept.is_empty() {
                return;
            }
            self.outline.kept.extend(inner.kept);
            self.outline.idle_keys.extend(inner.idle_keys);
        } else {
            return;
        }
        self.keep_byte(text.range().start - 1);
        self.keep_byte(text.range().end);
    }

    /// Whether the open blocks are so many more than those above the triggers and effects.
    fn is_in_script(&self, more: usize) -> bool {
        let depth = if self.is_quoted { 0 } else { keywords::depth_of_script(self.path) };
        self.blocks.len() >= depth + more
    }

    fn has_id_keys(&self) -> bool {
        is_in(self.path, keywords::PROVINCE_NAMES)
    }

    fn keep_word(&mut self, word: Span) {
        self.outline.kept.push(self.with_quotes(word));
        self.need_key();
    }

    fn keep_byte(&mut self, at: usize) {
        self.outline.kept.push(Span::new(at, at + 1));
        self.need_key();
    }

    fn need_key(&mut self) {
        if let Some(block) = self.blocks.last_mut() {
            block.need = Need::Key;
        }
    }

    fn block_name(&self) -> &[u8] {
        self.blocks.last().map_or(&[], |block| &block.name)
    }

    fn is_in_quotes(&self, word: Span) -> bool {
        self.with_quotes(word) != word
    }

    fn with_quotes(&self, word: Span) -> Span {
        script::with_quotes(self.bytes, word)
    }

    fn lower(&self, word: Span) -> Vec<u8> {
        self.bytes[word.range()].to_ascii_lowercase()
    }
}

/// A whole number, or `$name$` in the body of a macro.
fn may_be_number(word: &[u8]) -> bool {
    matches!(word, [b'$', .., b'$']) || number::integer(word).is_some()
}
