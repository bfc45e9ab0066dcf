//! The one reader of scripts. It skims many megabytes, and keeps what its vocabulary asks for.

use super::extract::{Extract, Part, PartShape};
use super::keywords::{self, PROVINCE_NAMES, in_lower_case, is_in};
use super::macros::Arguments;
use super::meaning::*;
use super::vocabulary::{Purpose, Vocabulary};
use crate::formats::script::Quotes;
use crate::formats::script::steps::{Step, Steps};
use crate::formats::script::words::{SkimmedKey, list_at, word_at};
use crate::formats::{FileError, limits, number};
use crate::map::references::province_key;
use crate::source::Span;

struct ScriptReader<'a> {
    bytes: &'a [u8],
    path: &'a str,
    vocabulary: &'a Vocabulary,
    /// The keys at the top of the file are provinces.
    has_id_keys: bool,
    /// The file defines macros, and each `$name$` in their bodies is wanted.
    wants_parameters: bool,
    blocks: Vec<OpenBlock<'a>>,
    /// The indices in the extract of the outermost of `blocks`. The others hold no part so far.
    kept: Vec<u32>,
    has_lost_quote: bool,
    extract: Extract,
}

#[derive(Clone, Copy)]
struct OpenBlock<'a> {
    key: SkimmedKey,
    /// The offset after its brace.
    inside: usize,
    /// It calls a macro that takes these.
    arguments: Option<&'a Arguments>,
}

/// `path` is the file's, in lower case, and its text starts at `start`.
pub(super) fn read(
    bytes: &[u8],
    start: usize,
    path: &str,
    vocabulary: &Vocabulary,
) -> Result<Extract, FileError> {
    let with = |quotes| {
        let mut reader = ScriptReader {
            bytes,
            path,
            vocabulary,
            has_id_keys: is_in(path, PROVINCE_NAMES),
            wants_parameters: vocabulary.purpose != Purpose::Check && keywords::holds_macros(path),
            blocks: Vec::new(),
            kept: Vec::new(),
            has_lost_quote: false,
            extract: Extract::default(),
        };
        reader.run(start, quotes, 0)?;
        reader.extract.is_unsound |= reader.has_lost_quote || !reader.blocks.is_empty();
        Ok::<_, FileError>(reader)
    };
    let over_lines = with(Quotes::OnAnyLine)?;
    if !over_lines.extract.is_unsound {
        return Ok(over_lines.extract);
    }
    // After a lost quote, all that is quoted would pass for script, and the reverse.
    let by_line = with(Quotes::OnTheirLine)?;
    let has_even_braces = by_line.blocks.is_empty() && by_line.extract.spare_braces.is_empty();
    let best = if over_lines.has_lost_quote || has_even_braces { by_line } else { over_lines };
    Ok(Extract { is_unsound: true, ..best.extract })
}

impl<'a> ScriptReader<'a> {
    /// Reads to the end of `self.bytes`. No brace closes one of the first `floor` blocks.
    fn run(&mut self, start: usize, quotes: Quotes, floor: usize) -> Result<(), FileError> {
        let Self { bytes, vocabulary, .. } = *self;
        let mut steps = Steps::new(bytes, start, quotes);
        while let Some(step) = steps.next() {
            match step {
                Step::Value(key, at) => {
                    if self.has_id_keys
                        || self.blocks.last().is_some_and(|it| it.arguments.is_some())
                        || vocabulary.may_want_setting(bytes, key, at)
                        || (self.wants_parameters && self.may_have_parameter(key, at))
                    {
                        self.setting(key, at)?;
                    }
                }
                Step::Open(key) => {
                    limits::check_script_depth(self.blocks.len())?;
                    self.blocks.push(OpenBlock { key, inside: steps.offset(), arguments: None });
                    if self.has_id_keys
                        || vocabulary.may_want_block(key.tail(bytes))
                        || (self.wants_parameters && self.is_macro_or_parameter(key))
                    {
                        self.block(key, steps.offset())?;
                    }
                }
                Step::Close if self.blocks.len() > floor => self.close(steps.offset()),
                Step::Close if floor == 0 => self.spare_brace(steps.offset())?,
                Step::Quoted { text, has_equals: true } if floor == 0 => self.quote(text)?,
                Step::Close | Step::Quoted { .. } => {}
            }
        }
        self.has_lost_quote |= floor == 0 && steps.has_lost_quote;
        Ok(())
    }

    fn setting(&mut self, key: SkimmedKey, at: usize) -> Result<(), FileError> {
        let key = key.span(self.bytes);
        if self.has_id_keys && self.blocks.is_empty() {
            return self.add(PartShape::Key, key, Span::new(at, at), PROVINCE);
        }
        let value = word_at(self.bytes, at);
        let word = self.slice(value);
        let name = in_lower_case(self.slice(key));
        let meaning = self.meaning(&name, self.blocks.last());
        let as_argument = self.blocks.last().and_then(|it| it.arguments).map(|arguments| {
            // A mod may define the macro anew, and make a province or a place of any argument.
            let is_open = self.vocabulary.purpose == Purpose::Snapshot;
            if is_open { OF_THE_MAP } else { arguments.get(&*name).copied().unwrap_or_default() }
        });
        let is_wanted = self.fits(word, meaning.or(as_argument.unwrap_or_default()))
            || province_key(word).is_some()
            || self.has_parameter(word)
            || self.has_parameter(&name);
        if is_wanted { self.add(PartShape::Setting, key, value, meaning) } else { Ok(()) }
    }

    /// Whether a word can be what its key takes.
    fn fits(&self, word: &[u8], meaning: Meaning) -> bool {
        if meaning.has(HISTORY_FACT.or(OTHER_FACT).or(NEEDS_NODE)) {
            true
        } else if meaning.has(SWITCH_ON) {
            self.meaning(&in_lower_case(word), None).has(OF_THE_MAP)
        } else if number::integer(word).is_some() {
            meaning.has(PROVINCE)
        } else if meaning.has(SOME_PLACE) {
            keywords::may_be_name(word) && !word.contains(&b'=')
        } else {
            meaning.has(TEXT_KEY) && self.vocabulary.place_of_text_key(word).is_some()
        }
    }

    /// Looks at the block that has just been opened.
    fn block(&mut self, key: SkimmedKey, inside: usize) -> Result<(), FileError> {
        let name = in_lower_case(self.slice(key.span(self.bytes)));
        let depth = self.blocks.len() - 1;
        let outer = depth.checked_sub(1).map(|index| &self.blocks[index]);
        let (meaning, is_wanted) = if number::integer(&name).is_some() {
            (Meaning::NONE, !keywords::is(self.key_of(outer), keywords::WEIGHTED))
        } else {
            let meaning = self.meaning(&name, outer).within(PROVINCE_LIST.or(NEEDS_NODE));
            let is_wanted = meaning != Meaning::NONE
                || self.vocabulary.may_be_place(&name)
                || self.has_parameter(&name)
                || (self.wants_parameters && depth == 0);
            self.blocks[depth].arguments = self.vocabulary.macros.get(&*name);
            (meaning, is_wanted)
        };
        if is_wanted {
            self.keep_open_blocks();
            let block = &mut self.extract.parts[self.kept[depth] as usize];
            (block.shape, block.meaning) = (PartShape::Block, meaning);
        }
        if meaning.has(PROVINCE_LIST) {
            for word in list_at(self.bytes, inside) {
                self.add(PartShape::Member, Span::default(), word, PROVINCE)?;
            }
        }
        self.check_size()
    }

    /// A macro's argument in quotes may be script itself.
    fn quote(&mut self, text: Span) -> Result<(), FileError> {
        let Self { bytes, .. } = *self;
        let (start, depth) = (text.range().start, self.blocks.len());
        if depth == 0 || bytes[..start - 1].ends_with(b"\\") {
            return Ok(());
        }
        self.blocks.push(OpenBlock {
            key: SkimmedKey::empty(start),
            inside: start,
            arguments: None,
        });
        self.bytes = &bytes[..text.range().end];
        self.run(start, Quotes::OnTheirLine, depth + 1)?;
        self.bytes = bytes;
        if let Some(&index) = self.kept.get(depth) {
            let quote = &mut self.extract.parts[index as usize];
            (quote.shape, quote.value) = (PartShape::Quote, text);
        }
        self.blocks.truncate(depth);
        self.kept.truncate(depth);
        Ok(())
    }

    #[inline(always)]
    fn close(&mut self, end: usize) {
        if self.kept.len() == self.blocks.len()
            && let Some(index) = self.kept.pop()
        {
            self.extract.parts[index as usize].value.end = end as u32;
        }
        self.blocks.pop();
    }

    fn spare_brace(&mut self, end: usize) -> Result<(), FileError> {
        self.extract.spare_braces.push(Span::new(end - 1, end));
        self.extract.is_unsound = true;
        self.check_size()
    }

    fn add(
        &mut self,
        shape: PartShape,
        key: Span,
        value: Span,
        meaning: Meaning,
    ) -> Result<(), FileError> {
        self.keep_open_blocks();
        self.push(shape, key, value, meaning);
        self.check_size()
    }

    fn keep_open_blocks(&mut self) {
        while let Some(&OpenBlock { key, inside, .. }) = self.blocks.get(self.kept.len()) {
            let brace = Span::new(inside - 1, inside);
            self.push(PartShape::Frame, key.span(self.bytes), brace, Meaning::NONE);
            self.kept.push(self.extract.parts.len() as u32 - 1);
        }
    }

    fn push(&mut self, shape: PartShape, key: Span, value: Span, meaning: Meaning) {
        let (parent, depth) = (self.kept.last().copied(), self.kept.len() as u16);
        self.extract.parts.push(Part { shape, key, value, meaning, parent, depth });
    }

    fn check_size(&self) -> Result<(), FileError> {
        let most = limits::SCRIPT_VALUES;
        if self.extract.parts.len() + self.extract.spare_braces.len() > most {
            return Err(FileError::Limit(format!("it holds over {most} values")));
        }
        Ok(())
    }

    fn meaning(&self, key: &[u8], block: Option<&OpenBlock>) -> Meaning {
        self.vocabulary.meaning(key, || self.key_of(block), self.path)
    }

    /// A quick test of `key = word`, where the word starts at `at`.
    fn may_have_parameter(&self, key: SkimmedKey, at: usize) -> bool {
        let setting = key.span(self.bytes).to(word_at(self.bytes, at));
        memchr::memchr(b'$', self.slice(setting)).is_some()
    }

    /// Of the block that has just been opened.
    fn is_macro_or_parameter(&self, key: SkimmedKey) -> bool {
        self.blocks.len() == 1 || self.slice(key.span(self.bytes)).contains(&b'$')
    }

    /// A text with an `=` is script, which is read by itself.
    fn has_parameter(&self, word: &[u8]) -> bool {
        self.wants_parameters && word.contains(&b'$') && !word.contains(&b'=')
    }

    fn key_of(&self, block: Option<&OpenBlock>) -> &'a [u8] {
        block.map_or(&[], |block| self.slice(block.key.span(self.bytes)))
    }

    fn slice(&self, span: Span) -> &'a [u8] {
        &self.bytes[span.range()]
    }
}
