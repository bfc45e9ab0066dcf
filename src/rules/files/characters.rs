//! Characters that an editor or the clipboard left in a text file.

use std::sync::Arc;

use crate::finding::{Finding, Fingerprint, Repair, Safety};
use crate::formats::invisible::Invisible;
use crate::formats::{localisation, script, table};
use crate::layers::{HISTORY, Stack, folder_of, is_map_file};
use crate::map::MapView;
use crate::rules::Check;
use crate::source::{LayerId, Source, Span, Spanned};
use crate::wording::count;

pub(in crate::rules) fn invisible_character(check: &mut Check) {
    let map = check.map;
    let texts = map.files().iter().filter(|file| file.source.layer != LayerId::Game);
    for file in texts.filter(|file| !file.source.is_ascii()) {
        let source = &file.source;
        if let Some(error) = file.errors.first() {
            check.could_not_check(&error.unavailable(&source.path));
            continue;
        }
        let columns = columns_before_name(map, source);
        let search = || match columns {
            Some(columns) => table::invisible_characters(source, columns),
            None if source.key.ends_with(".yml") => localisation::invisible_characters(source),
            None => script::invisible_characters(source),
        };
        // A mod has megabytes of localisation, which a save of another file leaves as it was.
        if !source.has_invisible.get_or_init(|| !search().is_empty()) {
            continue;
        }
        for run in search().chunk_by(|one, next| share_a_finding(source, one, next)) {
            let fault = Fingerprint::of(source).value(run[0].value.name);
            check.report(fault, || describe_invisible(source, run, columns.is_some()));
        }
    }
}

/// `None` for a file that is no table.
fn columns_before_name(map: MapView, source: &Source) -> Option<usize> {
    if map.definitions().as_ref().is_ok_and(|table| table.source.key == source.key) {
        return Some(4);
    }
    map.adjacencies().as_ref().is_ok_and(|table| table.source.key == source.key).then_some(8)
}

/// The fix writes what lies between them again, so that must be the same in any encoding.
fn share_a_finding(source: &Source, one: &Spanned<Invisible>, next: &Spanned<Invisible>) -> bool {
    let between = source.slice(Span { start: one.span.end, end: next.span.start });
    one.value == next.value && between.iter().all(|byte| matches!(byte, b'\t' | b' '..=b'~'))
}

fn describe_invisible(source: &Arc<Source>, run: &[Spanned<Invisible>], in_table: bool) -> Finding {
    let Invisible { name, is_space } = run[0].value;
    let span = run[0].span.to(run[run.len() - 1].span);
    let ends_key = source.bytes.get(span.end as usize) == Some(&b':');
    let (filler, help) = if is_space && !in_table && !ends_key {
        (" ", "type an ordinary space in its place")
    } else {
        ("", "delete it, or type that part of the line again")
    };
    let between = run.array_windows().map(|[one, next]| {
        source.text(Span { start: one.span.end, end: next.span.start }).into_owned() + filler
    });
    let fixed = filler.to_owned() + &between.collect::<String>();
    // A descriptor may be the launcher's, which is not the mod's to change.
    let is_descriptor = !source.key.contains('/');
    Finding::new(
        source.at(span).label("invisible in most editors"),
        format!("a line of {} holds {}", source.name(), count(run.len(), name)),
    )
    .advise(help)
    .repair((!is_descriptor).then(|| Repair::replace(source, span, fixed, Safety::Safe)))
}

/// Some of the game's scripts ship with lost letters, and an edit may copy one into the mod.
fn is_script_with_as_many_below(stack: &Stack, copy: &Source, lost: usize) -> bool {
    let Some(lower) = stack.lower() else { return false };
    let originals = if folder_of(&copy.key) == HISTORY {
        // A history file is renamed when its province gets another id.
        let after_id =
            |name: &str| name.trim_start_matches(|it: char| it.is_ascii_digit()).to_owned();
        let mut files = lower.list(HISTORY, &after_id(copy.name()).to_lowercase());
        files.retain(|file| after_id(file.name()) == after_id(copy.name()));
        files
    } else {
        Vec::from_iter(lower.find(&copy.path).filter(|_| !is_map_file(&copy.key)))
    };
    originals.iter().flat_map(|it| it.read_text()).any(|it| it.lost_letters().count() >= lost)
}

/// With a focus, only its files are read. Of the scripts, the mod's own alone count.
fn texts_to_search(check: &Check) -> Vec<Arc<Source>> {
    let Some(focus) = check.focus() else {
        return check.map.files().iter().map(|file| Arc::clone(&file.source)).collect();
    };
    let is_script =
        |key: &str| folder_of(key) == HISTORY || (key.contains('/') && !is_map_file(key));
    let keys = focus.files.iter().filter(|key| !is_script(key));
    keys.filter_map(|key| check.map.stack.find(key)?.read_text().ok()).collect()
}

pub(in crate::rules) fn text_letters_lost(check: &mut Check) {
    let map = check.map;
    for source in texts_to_search(check).iter().filter(|it| it.layer == map.stack.top().id) {
        let mut lost = source.lost_letters();
        let Some(first) = lost.next() else { continue };
        let lost = lost.count() + 1;
        if is_script_with_as_many_below(map.stack, source, lost) {
            continue;
        }
        let letters = count(lost, "letter");
        let is_one_byte = first.range().len() == 1;
        let sign = if is_one_byte { "the byte 0x9D" } else { "the replacement sign U+FFFD" };
        check.report(Fingerprint::of(source), || {
            Finding::new(
                source.at(first).label("a letter stood here"),
                format!("{} has lost {letters} to {sign}", source.path),
            )
            .advise(
                "type the letters again, or take them from an older copy; open Windows-1252 \
                 files as Windows-1252, not as UTF-8",
            )
        });
    }
}
