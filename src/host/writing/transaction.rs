//! Changes all the files of a record, or none.

use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

use super::record::{Record, Swap};
use super::write::{Closed, Staged, remove_leftovers};
use crate::finding::Error;
use crate::host::journal::Journal;

pub(super) const NOTHING_CHANGED: &str = "no file was changed";

/// A swap whose new contents are on the disk in full, and only need their name.
struct Ready<'a> {
    swap: &'a Swap,
    /// `None` for a file to delete.
    new: Option<Closed>,
}

/// On success the record is left pending, for the caller to keep or to discard.
pub(super) fn run(journal: &Journal, record: &Record) -> Result<(), Error> {
    let pending = journal.pending();
    fs::write(&pending, "").map_err(|error| Error::cannot("write", &pending, error))?;
    let give_up = |error: Error, advice: &str| {
        record.remove_new_folders();
        journal.discard_pending().err().unwrap_or(error.advise(advice))
    };
    let ready =
        prepare(record, &pending).map_err(|error| give_up(error, NOTHING_CHANGED))?.into_iter();
    let Err((done, error)) = put_in_place(ready) else { return Ok(()) };
    let advice = "close any program that has the file open, and";
    if take_back(&record.files[..done]).is_err() {
        return Err(
            error.advise(format!("the mod is half changed: {advice} run `eu4-maplint edit undo`"))
        );
    }
    Err(give_up(error, &format!("{NOTHING_CHANGED}: {advice} try again")))
}

/// Reverses swaps that were made. It needs no record of its own: if it is stopped, the record of
/// those swaps is still pending.
pub(super) fn take_back<'a>(made: impl IntoIterator<Item = &'a Swap>) -> Result<(), Error> {
    made.into_iter().try_for_each(|swap| Ready::new(&swap.reversed())?.put_in_place())
}

/// Removes the temporary files that killed runs left anywhere in a mod.
pub(super) fn clear_leftovers(root: &Path) {
    let entries = WalkDir::new(root).into_iter();
    let folders = entries.filter_entry(|it| it.file_type().is_dir() && it.file_name() != ".git");
    folders.flatten().for_each(|folder| remove_leftovers(folder.path()));
}

/// Does all that takes time or disk space, and changes no file of the mod yet.
fn prepare<'a>(record: &'a Record, pending: &Path) -> Result<Vec<Ready<'a>>, Error> {
    let ready = record.files.iter().map(Ready::new).collect::<Result<_, _>>()?;
    let cannot_record = |error| Error::cannot("write", pending, error);
    let zip = record.to_zip().and_then(|zip| Staged::new(pending, &zip)).map_err(cannot_record)?;
    if let Some(stale) = record.files.iter().find(|swap| !swap.can_be_made()) {
        return Err(Error::new(format!("{} changed during the run", stale.path().display())));
    }
    zip.replace().map_err(cannot_record)?;
    Ok(ready)
}

/// A failure comes with the number of files that were done before it.
fn put_in_place<'a>(all: impl Iterator<Item = Ready<'a>>) -> Result<(), (usize, Error)> {
    all.enumerate().try_for_each(|(done, ready)| ready.put_in_place().map_err(|it| (done, it)))
}

impl<'a> Ready<'a> {
    fn new(swap: &'a Swap) -> Result<Self, Error> {
        let path = swap.path();
        let stage = |bytes: &[u8]| -> io::Result<_> {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            Closed::new(path, bytes)
        };
        let new = swap.after.as_ref().map(|after| stage(after.bytes())).transpose();
        Ok(Self { swap, new: new.map_err(|error| Error::cannot("write", path, error))? })
    }

    fn put_in_place(self) -> Result<(), Error> {
        let path = self.swap.path();
        let outcome = match self.new {
            Some(new) if self.swap.before.is_some() => new.replace(),
            Some(new) => new.create(),
            None => fs::remove_file(path),
        };
        outcome.map_err(|error| Error::cannot("replace", path, error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layers::Blob;

    /// The second swap finds its name taken by the first, which no look beforehand can tell.
    #[test]
    fn a_failure_half_way_takes_back_what_was_done() {
        let [root, data] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(root.path().join("own"), "old").unwrap();
        let swap = |name: &str, path: &str, before: Option<&str>| Swap {
            name: name.to_owned(),
            place: root.path().join(path).into(),
            before: before.map(|text| Blob::new(text.into())),
            after: Some(Blob::new("new".into())),
        };
        let swaps =
            [swap("a", "own", Some("old")), swap("b", "x/new", None), swap("c", "x/new", None)];
        let journal = Journal::open(data.path(), root.path()).unwrap();
        let error = run(&journal, &Record::new("test", swaps.into())).unwrap_err();
        assert!(error.message.starts_with("cannot replace"), "{error}");
        assert_eq!(fs::read(root.path().join("own")).unwrap(), b"old");
        assert_eq!(root.path().read_dir().unwrap().count(), 1);
        assert!(!journal.pending().exists());
    }
}
