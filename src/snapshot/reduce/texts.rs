//! What is kept of each kind of text file.

use super::sparse_text::SparseText;
use crate::formats::localisation::{self, NoText};
use crate::formats::script::{self, Item, Script};
use crate::formats::{FileError, invisible, number, table};
use crate::map::references::scripts::Outliner;
use crate::source::Span;

/// The ids and names of the map, in the braces that they stand in.
pub(super) fn script(sparse: &mut SparseText, outliner: &Outliner) {
    let source = sparse.source;
    let outline = outliner.outline(source);
    sparse.keep_all(outline.kept);
    for key in outline.idle_keys {
        sparse.replace(Span { end: key.start + 1, ..key }, "_");
    }
    if !source.bytes.is_ascii() {
        sparse.keep_all(script::invisible_characters(source).iter().map(|found| found.span));
    }
}

/// All but the comments.
pub(super) fn map_script(sparse: &mut SparseText) {
    sparse.keep_all_but(script::comments(sparse.source));
}

/// All but the comments.
pub(super) fn table(sparse: &mut SparseText) {
    sparse.keep_all_but(table::comments(sparse.source));
}

/// All but the comments, and the mod's place on this machine.
pub(super) fn descriptor(sparse: &mut SparseText) -> Result<(), FileError> {
    let script = Script::parse_leniently(sparse.source)?;
    let places = ["path", "archive"].into_iter().flat_map(|key| script.root().all(key));
    let whole =
        |item: Item| item.key_span().to(script::with_quotes(&sparse.source.bytes, item.span()));
    let mut holes: Vec<_> = places.map(whole).chain(script::comments(sparse.source)).collect();
    holes.sort_unstable();
    sparse.keep_all_but(holes);
    Ok(())
}

/// Every key, since a mod may give an area any name, and of the texts only the names of
/// provinces and places.
pub(super) fn localisation(sparse: &mut SparseText, outliner: &Outliner) {
    let source = sparse.source;
    for (index, key) in localisation::keys(source).enumerate() {
        // What stands before a colon in the second line of a long text is prose.
        if index > 0 && source.slice(key).contains(&b' ') {
            continue;
        }
        sparse.keep(key);
        let after_key = Span { start: key.end, end: key.end };
        match localisation::text(source, key) {
            Ok(name) if is_on_the_map(source.slice(key), outliner) => {
                sparse.keep(key.to(name));
                sparse.replace(Span { start: name.end, end: name.end }, "\"");
            }
            Ok(_) => sparse.replace(after_key, ": \"...\""),
            Err(NoText::CurlyQuotes) => sparse.replace(after_key, ": “...”"),
            Err(NoText::NoQuotes) => sparse.replace(after_key, ": ..."),
            Err(NoText::Empty) => sparse.replace(after_key, ":"),
        }
    }
    sparse.keep_all(localisation::invisible_characters(source).iter().map(|found| found.span));
}

fn is_on_the_map(key: &[u8], outliner: &Outliner) -> bool {
    let key = invisible::removed_from(key);
    key.strip_prefix(b"PROV").and_then(number::integer).is_some() || outliner.knows_place(&key)
}
