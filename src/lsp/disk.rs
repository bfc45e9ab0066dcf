//! Writes the changes that an editor cannot make, and tells the user what was written.

use super::checker::Setup;
use super::{client, help};
use crate::edit::{ChangeSet, FileChange};
use crate::engine::Project;
use crate::host::{self, Undo};
use crate::layers::Stack;
use crate::output::printable::printable;
use crate::source::LayerId;
use crate::wording::{count, list};

/// The mod as it is on disk.
pub(super) fn saved_project(setup: &Setup) -> Result<Project, String> {
    require_saved(setup)?;
    host::open(&setup.options).map_err(|error| help::of_error(&error))
}

/// Fails if a file is not saved. The user would have to choose between their unsaved text and our change.
fn require_saved(setup: &Setup) -> Result<(), String> {
    let unsaved = setup.files.unsaved_in(&setup.options.path);
    if unsaved.is_empty() {
        return Ok(());
    }
    let files = printable(&list(unsaved.iter().map(|path| path.display())));
    Err(format!("This changes files on disk. Save {files} first, and try again."))
}

/// `title` names the change, as in "Fix 2 findings".
pub(super) fn write(stack: &Stack, changes: &ChangeSet, title: &str) -> Result<(), String> {
    let warning = host::commit(stack, changes, title).map_err(|error| help::of_error(&error))?;
    let news = format!("{title}: done. It changed {}.", describe(changes));
    client::inform(printable(&Vec::from_iter([news].into_iter().chain(warning)).join(" ")));
    Ok(())
}

/// The editor's own Undo knows nothing of what was written here.
pub(super) fn offer_undo(setup: &Setup) -> Result<(), String> {
    require_saved(setup)?;
    let root = setup.options.path.clone();
    let undo = host::next_undo(&root).map_err(|error| help::of_error(&error))?;
    let Undo { title, changes } = undo.ok_or("There is no change on disk to undo")?;
    let question = format!("Undo \"{title}\"? This changes {}.", describe(&changes));
    client::confirm(printable(&question), "Undo", move || {
        if let Err(error) = host::undo(&root) {
            client::alert(help::of_error(&error));
        }
    });
    Ok(())
}

/// "2 files: a.txt and b.txt (copied from the game)".
pub(super) fn describe(changes: &ChangeSet) -> String {
    let name = |change: &FileChange| match change.inherited_from() {
        Some(LayerId::Game) => format!("{} (copied from the game)", change.path),
        Some(_) => format!("{} (copied from the parent mod)", change.path),
        None => change.path.clone(),
    };
    // The copies come first, so that a long list does not hide them.
    let mut files: Vec<_> = changes.files().collect();
    files.sort_by_key(|change| change.inherited_from().is_none());
    format!("{}: {}", count(files.len(), "file"), list(files.into_iter().map(name)))
}
