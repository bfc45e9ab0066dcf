//! Scripted effects and triggers are macros. The keys in a call are its arguments, and mean what
//! the body makes of `$name$`, whatever they are called.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::keywords::{self, Meaning};
use crate::formats::script::Quotes;
use crate::formats::script::steps::{Step, Steps};
use crate::formats::script::words::{Key, word_at};
use crate::formats::{FileError, limits};
use crate::source::{Source, Span};

/// A word in lower case.
pub(super) type Word = Box<[u8]>;

/// The arguments of one macro that are provinces or places.
pub(super) type Arguments = FxHashMap<Word, Meaning>;

pub(super) struct Definition {
    name: Word,
    uses: Vec<Use>,
}

/// One `$argument$` in a body.
struct Use {
    argument: Word,
    /// The key of the block that it is in, which may be another macro.
    block: Word,
    /// The key that it is the value of. `None` where it is the key of a block itself.
    key: Option<Word>,
    /// What it is, unless `block` is a macro.
    meaning: Option<Meaning>,
}

/// For the limit on all scripts.
pub(super) fn entry_count(definitions: &[Definition]) -> usize {
    definitions.iter().map(|definition| 1 + definition.uses.len()).sum()
}

/// The macros of one file.
pub(super) fn read(source: &Arc<Source>) -> Result<Vec<Definition>, FileError> {
    let bytes = &source.bytes[..];
    let lower = |span: Span| Word::from(source.slice(span).to_ascii_lowercase());
    let argument = |span: Span| Some(lower(span).strip_prefix(b"$")?.strip_suffix(b"$")?.into());
    let mut definitions: Vec<Definition> = Vec::new();
    let mut blocks: Vec<Key> = Vec::new();
    for step in Steps::new(bytes, source.text_start(), Quotes::OnTheirLine) {
        let block = || blocks.last().map(|&key| lower(key.span(bytes))).unwrap_or_default();
        let found = match step {
            Step::Open(key) if blocks.is_empty() => {
                definitions.push(Definition { name: lower(key.span(bytes)), uses: Vec::new() });
                None
            }
            Step::Open(key) if key.tail(bytes) as u8 == b'$' => {
                let block = block();
                let has_numbers = [keywords::WEIGHTED, keywords::SWITCH]
                    .iter()
                    .any(|it| *block == *it.as_bytes());
                let meaning = (!has_numbers).then_some(Meaning::Scope);
                argument(key.span(bytes)).map(|argument| Use {
                    argument,
                    block,
                    key: None,
                    meaning,
                })
            }
            Step::Value(key, at) if matches!(bytes.get(at), Some(b'$' | b'"')) => {
                argument(word_at(bytes, at)).map(|argument| {
                    let block = block();
                    let key = lower(key.span(bytes));
                    let meaning = keywords::meaning(&key, &block, &source.key);
                    Use { argument, block, key: Some(key), meaning }
                })
            }
            _ => None,
        };
        if let Some(definition) = definitions.last_mut() {
            definition.uses.extend(found);
        }
        match step {
            Step::Open(key) => {
                limits::check_script_depth(blocks.len())?;
                blocks.push(key);
            }
            Step::Close => _ = blocks.pop(),
            Step::Value(..) | Step::Quoted { .. } => {}
        }
    }
    Ok(definitions)
}

/// Each macro by name. Of two with one name, the later counts.
pub(super) fn resolve<'a>(
    definitions: impl Iterator<Item = &'a Definition>,
) -> FxHashMap<Word, Arguments> {
    let by_name: FxHashMap<_, _> = definitions.map(|it| (&*it.name, it)).collect();
    // For each argument of a macro, the arguments of other macros that are handed on to it.
    let mut callers: FxHashMap<_, Vec<_>> = FxHashMap::default();
    let mut known = Vec::new();
    for (&name, definition) in &by_name {
        for Use { argument, block, key, meaning } in &definition.uses {
            match key {
                Some(key) if by_name.contains_key(&**block) && **block != *name => {
                    callers.entry((&**block, &**key)).or_default().push((name, &**argument));
                }
                _ => known.extend(meaning.map(|meaning| ((name, &**argument), meaning))),
            }
        }
    }
    // A body that uses an argument as an area and as a scope means an area, so those come first.
    known.sort_by_key(|&(argument, meaning)| (meaning != Meaning::Scope, argument));

    let mut meanings = FxHashMap::default();
    while let Some((argument, meaning)) = known.pop() {
        let meant = meanings.entry(argument).or_insert(meaning);
        // An argument with two meanings is one of them, by a condition that is not ours to read.
        if *meant != meaning && meaning != Meaning::Scope {
            *meant = Meaning::Scope;
        }
        known.extend(
            callers.remove(&argument).into_iter().flatten().map(|caller| (caller, meaning)),
        );
    }
    let mut macros: FxHashMap<Word, Arguments> =
        by_name.keys().map(|&name| (name.into(), Arguments::default())).collect();
    for ((name, argument), meaning) in meanings {
        macros.entry(name.into()).or_default().insert(argument.into(), meaning);
    }
    macros
}
