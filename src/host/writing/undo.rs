//! Takes back the last change to a mod, or one that was stopped half way.

use std::fs;
use std::path::{Path, PathBuf};

use super::destination::require_writable;
use super::record::{Record, Swap};
use super::transaction::{self, NOTHING_CHANGED};
use crate::edit::ChangeSet;
use crate::finding::Error;
use crate::host::ModHome;
use crate::host::journal::{self, Journal};
use crate::wording::list;

/// The taking back of a mod's last change.
pub(crate) struct Undo {
    /// What made that change, such as "--fix".
    pub title: String,
    /// What the undo does to the files.
    pub changes: ChangeSet,
}

/// What [`undo`] would do, or why it would refuse. `None` if there is nothing to undo.
pub(crate) fn next_undo(root: &Path) -> Result<Option<Undo>, Error> {
    Ok(LastChange::find(root)?.map(|last| last.describe()))
}

/// Takes back the last change, byte for byte, unless one of its files has changed since.
pub(crate) fn undo(root: &Path) -> Result<Option<Undo>, Error> {
    let Some(last) = LastChange::find(root)? else { return Ok(None) };
    transaction::run(&last.journal, &last.reversal)?;
    last.journal.discard_pending()?;
    last.record.remove_new_folders();
    fs::remove_file(&last.path).map_err(|error| Error::cannot("remove", &last.path, error))?;
    Ok(Some(last.describe()))
}

/// Takes back a change whose run was killed, and gives the words to tell of it. `path` is any that
/// leads to the mod.
pub(crate) fn recover(path: &Path) -> Result<Option<String>, Error> {
    let root = ModHome::locate(path)?.root;
    let Some(journal) = Journal::if_pending(&root)? else { return Ok(None) };
    transaction::clear_leftovers(&root);
    let news = if journal.is_half_changed() {
        take_back_half(&root, &Record::read(&journal.pending())?)?
    } else {
        "The last run was stopped before it changed any file.".to_owned()
    };
    journal.discard_pending()?;
    Ok(Some(news))
}

fn take_back_half(root: &Path, record: &Record) -> Result<String, Error> {
    let touched = record.files.iter().filter(|swap| !swap.can_be_made());
    let (made, edited): (Vec<_>, Vec<_>) = touched.partition(|swap| swap.reversed().can_be_made());
    let stopped = format!("`{}` was stopped half way", record.title);
    require_all_writable(root, made.iter().copied())
        .and_then(|()| transaction::take_back(made))
        .map_err(|error| {
            error.advise(format!(
                "{stopped}: let this file be written, so that it can be taken back"
            ))
        })?;
    record.remove_new_folders();
    let mut news = format!("{stopped}, so it was taken back.");
    if !edited.is_empty() {
        let names = list(edited.iter().map(|swap| &swap.name));
        news += &format!(" Check what was changed later, and so was left as it is: {names}.");
    }
    Ok(news)
}

fn require_all_writable<'a>(
    root: &Path,
    swaps: impl IntoIterator<Item = &'a Swap>,
) -> Result<(), Error> {
    swaps.into_iter().try_for_each(|swap| {
        require_writable(root, &[], swap.path())
            .map_err(|reason| Error::cannot("write", Path::new(&swap.name), reason))
    })
}

struct LastChange {
    journal: Journal,
    /// Of its record.
    path: PathBuf,
    record: Record,
    reversal: Record,
}

impl LastChange {
    /// Fails if it cannot be undone.
    fn find(root: &Path) -> Result<Option<Self>, Error> {
        let Some(folder) = journal::folder().filter(|it| it.is_dir()) else { return Ok(None) };
        let journal = Journal::open(&folder, root)?;
        journal.require_whole(root)?;
        let Some(path) = journal.latest() else { return Ok(None) };
        let record = Record::read(&path)?;
        let reversal = Record::new("edit undo", record.files.iter().map(Swap::reversed).collect());
        let edited: Vec<_> = reversal.files.iter().filter(|swap| !swap.can_be_made()).collect();
        if !edited.is_empty() {
            let names = list(edited.iter().map(|swap| &swap.name));
            let message = format!("cannot undo `{}`: {names} changed after it", record.title);
            return Err(Error::new(message).advise(format!(
                "{NOTHING_CHANGED}, so that your later work is not lost; the old files are in {}",
                path.display()
            )));
        }
        require_all_writable(root, &reversal.files).map_err(|it| it.advise(NOTHING_CHANGED))?;
        Ok(Some(Self { journal, path, record, reversal }))
    }

    fn describe(&self) -> Undo {
        let mut changes = ChangeSet::default();
        for swap in &self.reversal.files {
            changes.put(&swap.name, swap.before.clone(), swap.after.clone());
        }
        Undo { title: self.record.title.clone(), changes }
    }
}
