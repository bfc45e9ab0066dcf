//! The descriptor, and what else decides which files the game loads.

use std::sync::Arc;

use crate::finding::wording::quote;
use crate::finding::{Finding, Fingerprint};
use crate::rules::Check;

pub(in crate::rules) fn descriptor_invalid(check: &mut Check) {
    let Some(descriptor) = &check.map.stack.top().descriptor else { return };
    let source = &descriptor.source;
    if let Some((_, flaw)) = check.map.flaws().find(|(flawed, _)| flawed.key == source.key) {
        return check.could_not_check(&flaw.gap(&source.path));
    }
    if descriptor.name.is_none() {
        check.report(Fingerprint::of(source).name("name"), || {
            Finding::new(source.whole(), format!("{} gives the mod no name", source.path))
                .advise("add `name = \"My Mod\"`")
        });
    }
    for path in &descriptor.replace_paths {
        let problem = match path.value.as_bytes() {
            [b'/' | b'\\', ..] | [_, b':', ..] => "is an absolute path",
            _ if path.value.contains('\\') => "has a backslash",
            _ if path.value.split('/').any(|part| part == "..") => "has `..`",
            _ => continue,
        };
        check.report(Fingerprint::of(source).value(&path.value), || {
            Finding::new(
                source.at(path.span),
                format!("the replace_path {} {problem}", quote(&path.value)),
            )
            .advise("name a folder of the game with forward slashes, such as \"history/provinces\"")
        });
    }
}

pub(in crate::rules) fn nudge_file_overrides_mod(check: &mut Check) {
    let Some((_, entry)) = &check.map.stack.nudge_file else { return };
    let source = Arc::new(entry.source());
    check.report(Fingerprint::of(&source), || {
        Finding::new(
            source.whole(),
            "the game's user folder holds a positions.txt, which wins over the mod's",
        )
        .advise(
            "the Nudge tool saved it there: move it into the mod if it is the newer one, or else \
             delete it",
        )
    });
}

pub(in crate::rules) fn parent_mod_missing(check: &mut Check) {
    let stack = &check.map.stack;
    let Some(descriptor) = &stack.top().descriptor else { return };
    for name in &stack.missing_parents {
        check.report(Fingerprint::of(&descriptor.source).name(&name.value), || {
            let message = format!(
                "the mod depends on {}, which is not in the user folder or the Workshop",
                quote(&name.value)
            );
            Finding::new(descriptor.source.at(name.span), message).advise(
                "give its folder with --parent, or with `parents` in the config: without it, \
                 other findings may be wrong",
            )
        });
    }
}
