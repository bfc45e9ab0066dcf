//! What the rules about scripts share: which uses they judge, and how a flood of them is folded.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::finding::{Effect, Finding, Fingerprint, Hint, Means, Severity};
use crate::layers::{Entry, folder_of, script_folders};
use crate::map::references::scripts::{ScriptFile, Scripts};
use crate::map::references::{FileReferences, Reference, Target};
use crate::parallel;
use crate::rules::{Check, Focus};
use crate::source::{LayerId, Location, Source, Span};
use crate::wording::{count, list};

/// Past this many findings about inherited files alone, each folder gets one.
const MAX_INHERITED: usize = 20;

/// The first place in a script where it uses a province or a place in a faulty way.
pub(super) struct FirstUse<'a, T> {
    pub script: &'a FileReferences,
    pub span: Span,
    pub subject: T,
}

impl<T> FirstUse<'_, T> {
    pub fn file(&self) -> &Arc<Source> {
        &self.script.file
    }

    pub fn is_own(&self) -> bool {
        self.file().layer == LayerId::Mod
    }

    pub fn place(&self) -> Location {
        self.script.locate(self.span)
    }

    /// This use, and the later ones of the same target in its script.
    pub fn with_repeats(&self) -> impl Iterator<Item = Span> {
        let mut rest = self.script.all.iter().skip_while(|it| it.span != self.span).peekable();
        let target = rest.peek().map(|it| &it.target);
        rest.filter(move |it| Some(&it.target) == target && it.role.needs_target())
            .map(|it| it.span)
    }
}

/// The scripts that there are. Those that are broken or left to the game are listed as not checked.
pub(super) fn scripts<'a>(check: &mut Check<'a>) -> Cow<'a, Scripts> {
    for folder in script_folders() {
        check.sees_all_of(folder.path);
    }
    check.needs_current_snapshot();
    own_scripts(check)
}

/// Like [`scripts`], for a rule that the game's own scripts keep.
pub(super) fn own_scripts<'a>(check: &mut Check<'a>) -> Cow<'a, Scripts> {
    let stack = check.map.stack;
    needed(check, |focus| focus.files.iter().filter_map(|file| stack.find(file)).collect())
}

/// All scripts or, where the gate has a focus, those that the rule needs for it, sorted by path.
pub(super) fn needed<'a>(
    check: &mut Check<'a>,
    for_focus: impl FnOnce(&Focus) -> Vec<Arc<Entry>>,
) -> Cow<'a, Scripts> {
    let scripts = match check.focus() {
        Some(focus) => Cow::Owned(check.map.unlogged().some_scripts(&for_focus(focus))),
        None => Cow::Borrowed(check.map.scripts()),
    };
    scripts.lacking.iter().for_each(|unavailable| check.could_not_check(unavailable));
    scripts
}

/// Each faulty target once a script. `judge` gives what there is to say of it.
pub(super) fn faulty_uses<'a, T: Send>(
    scripts: &'a Scripts,
    judge: impl Fn(&FileReferences, &'a Target) -> Option<T> + Sync,
) -> Vec<FirstUse<'a, T>> {
    let in_script = |script: &'a Arc<FileReferences>| {
        let mut seen = FxHashSet::default();
        let sure = script.all.iter().filter(|it| it.role.needs_target());
        let faulty = sure.filter_map(|Reference { target, span, .. }| {
            let subject = judge(script, target).filter(|_| seen.insert(target))?;
            Some(FirstUse { script, span: *span, subject })
        });
        faulty.collect::<Vec<_>>()
    };
    parallel::map(&scripts.references, in_script).into_iter().flatten().collect()
}

/// How a rule's faults become findings.
pub(super) struct Wording<'w, 'a, T, K> {
    /// Uses with one key share a finding.
    pub key: fn(&FirstUse<'a, T>) -> K,
    pub describe: &'w dyn Fn(&[FirstUse<'a, T>]) -> Finding,
    /// One use, in the list of a whole folder's.
    pub label: &'w dyn Fn(&T) -> String,
    /// What the files of a folder do, as in "name places that are not defined".
    pub predicate: &'w str,
    /// A way out for a whole folder besides hiding it, as a clause.
    pub other_cure: &'w str,
}

pub(super) fn report<'a, T, K: Ord>(
    check: &mut Check,
    uses: impl IntoIterator<Item = (Fingerprint, FirstUse<'a, T>)>,
    wording: &Wording<'_, 'a, T, K>,
) {
    report_at_most(check, (Severity::Error, Effect::Load), uses, wording);
}

/// Like [`report`], for faults that are milder than their rule.
pub(super) fn report_at_most<'a, T, K: Ord>(
    check: &mut Check,
    (severity, effect): (Severity, Effect),
    uses: impl IntoIterator<Item = (Fingerprint, FirstUse<'a, T>)>,
    wording: &Wording<'_, 'a, T, K>,
) {
    let (key, map) = (wording.key, check.map);
    let describe = |uses: &[FirstUse<'a, T>]| (wording.describe)(uses).at_worst(effect);
    let mut admitted =
        check.admit_at_most(severity, uses, |one| describe(std::slice::from_ref(one)));
    let keys = |is_own| -> BTreeSet<_> {
        admitted.iter().map(|it| &it.member).filter(|it| it.is_own() == is_own).map(key).collect()
    };
    if keys(false).difference(&keys(true)).count() > MAX_INHERITED {
        let mut inherited: Vec<_> = admitted.extract_if(.., |it| !it.member.is_own()).collect();
        inherited.sort_by(|a, b| folder(&a.member).cmp(folder(&b.member)));
        check.report_admitted(
            inherited,
            |a, b| folder(a) == folder(b),
            |uses| describe_folder(map.scripts(), uses, wording).at_worst(effect),
        );
    }
    admitted.sort_by_cached_key(|it| (key(&it.member), !it.member.is_own()));
    check.report_admitted(admitted, |a, b| key(a) == key(b), describe);
}

fn folder<'u, T>(one: &'u FirstUse<T>) -> &'u str {
    folder_of(&one.file().key)
}

fn describe_folder<'a, T, K>(
    scripts: &Scripts,
    uses: &[FirstUse<'a, T>],
    wording: &Wording<'_, 'a, T, K>,
) -> Finding {
    let folder = folder(&uses[0]);
    let files = uses.chunk_by(|a, b| a.file().key == b.file().key).count();
    let mut seen = FxHashSet::default();
    let labels =
        uses.iter().map(|it| (wording.label)(&it.subject)).filter(|it| seen.insert(it.clone()));
    let message = format!(
        "in {folder}/, your mod inherits {} with {}: {}",
        count(files, "file"),
        wording.predicate,
        list(labels)
    );
    let cure = if is_worth_hiding(scripts, folder, files) {
        format!(
            "hide them with `replace_path = \"{folder}\"` in your .mod files, and copy those that \
             you need into your mod"
        )
    } else if files == 1 {
        format!("copy {} into your mod, and correct it there", uses[0].file().path)
    } else {
        "copy each of these files into your mod, and correct it there".to_owned()
    };
    Finding::new(uses[0].place().label("the first of them"), message)
        .advise(Hint::new(cure + wording.other_cure, Means::Copy(uses[0].file().path.clone())))
}

/// Whether `replace_path` is good advice for a folder with so many faulty files. It hides the sound
/// ones too.
fn is_worth_hiding(scripts: &Scripts, folder: &str, faulty: usize) -> bool {
    let files = scripts.in_folder(folder).map(ScriptFile::source);
    let inherited = files.filter(|it| it.layer != LayerId::Mod && folder_of(&it.key) == folder);
    // On common/ it would hide defines.lua, and on a subfolder of events/ it does not work.
    let can_be_hidden = folder != "common" && !folder.starts_with("events/");
    can_be_hidden && faulty > 1 && faulty * 2 > inherited.count()
}

/// The last hint, where one of the files is not the mod's to edit.
pub(super) fn copy_first<T>(uses: &[FirstUse<T>]) -> Option<Hint> {
    uses.iter().find_map(|it| Hint::copy_first(it.file()))
}
