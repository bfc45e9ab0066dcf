//! `snapshot`: records the game and the parent mods in one file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::layer_args::LayerArgs;
use super::{Exit, terminal};
use crate::config::{FILE_NAME, relative_path};
use crate::engine::{Engine, Project};
use crate::finding::Error;
use crate::host::{self, Guard, write};
use crate::output::printable::printable;
use crate::snapshot::{Snapshot, is_snapshot};
use crate::source::LayerId;
use crate::wording::{count, list, quote};

pub(super) const DEFAULT_NAME: &str = "eu4-maplint.snapshot";

#[derive(clap::Args)]
#[command(
    mut_arg("no_game", |arg| arg.help("Record only the parent mods")),
    mut_arg("snapshot", |arg| arg.hide(true))
)]
pub(super) struct Args {
    /// The mod: its folder, anything inside it, or a folder above it
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The file to write [default: the config's `snapshot`, then eu4-maplint.snapshot]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    layers: LayerArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Error> {
    let project = host::open_without_snapshot(&args.layers.options(&args.path))?;
    let settings = &project.settings;
    let named = args.output.clone().or_else(|| settings.options.snapshot.clone());
    let path = named.unwrap_or_else(|| config_folder(&project).join(DEFAULT_NAME));
    guard(&project, &path)?;
    let bytes = take(&project)?;
    write::write(&path, &bytes)?;

    let mut text = format!("Wrote {}: {}.\n", shown(&path), describe(&project, &bytes));
    let missing = &project.stack.missing_parents;
    if !missing.is_empty() {
        let names = printable(&list(missing.iter().map(|name| quote(&name.value))));
        text += &format!(
            "Your mod depends on {names}, which is not in the snapshot. Add it with --parent.\n"
        );
    }
    let real = |path: &Path| write::follow_links(path).ok();
    let configured = settings.file.as_ref().and_then(|file| file.snapshot.as_deref());
    if let Some(path) = real(&path)
        && configured.and_then(real).as_ref() != Some(&path)
    {
        let path = printable(&relative_path(&config_folder(&project), &path));
        text += &format!(
            "Commit it, and add this line at the top of {FILE_NAME}:\n    snapshot = \"{path}\"\n"
        );
    }
    terminal::tell(&text);
    Ok(Exit::Passed)
}

/// The file of a snapshot of the layers below a project's mod.
pub(super) fn take(project: &Project) -> Result<Vec<u8>, Error> {
    let options = &project.settings.options;
    let snapshot = Snapshot::take(&project.stack, !options.parents.is_empty())?;
    snapshot.to_bytes().map_err(|error| Error::new(format!("cannot take the snapshot: {error}")))
}

/// "the game (1.37.5) and 1 parent mod, in 1.9 MB"
pub(super) fn describe(project: &Project, bytes: &[u8]) -> String {
    let stack = &project.stack;
    let version = stack.game_version.as_ref().map(|version| format!(" ({})", printable(version)));
    let game = stack.has_game().then(|| format!("the game{}", version.unwrap_or_default()));
    let parents = stack.infos().iter().filter(|it| matches!(it.id, LayerId::Parent(_))).count();
    let parents = (parents > 0).then(|| count(parents, "parent mod"));
    let megabytes = (bytes.len() as f64 / 1e6).max(0.1);
    format!("{}, in {megabytes:.1} MB", list(game.into_iter().chain(parents)))
}

/// Only a snapshot may be replaced by one.
fn guard(project: &Project, path: &Path) -> Result<(), Error> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
        read.map_err(|error| Error::cannot("read", path, error))?;
    }
    if is_snapshot(&start) {
        return Ok(());
    }
    let map = Engine::default().load(&project.stack);
    let settings = &project.settings;
    Guard::default().map(&map).config(settings).baselines(settings).allow(path)?;
    if start.is_empty() {
        return Ok(());
    }
    Err(Error::new(format!("will not write to {}: it is not a snapshot", path.display()))
        .advise("nothing was written: delete that file, or give another name with --output"))
}

/// Where the config is, or would be.
fn config_folder(project: &Project) -> PathBuf {
    let config = project.settings.file.as_ref().and_then(|file| file.source.disk_path.as_deref());
    let beside = config.unwrap_or(&project.stack.top().root);
    beside.parent().filter(|_| beside.is_file()).unwrap_or(beside).to_owned()
}

fn shown(path: &Path) -> String {
    printable(&terminal::look(false, None).path(path))
}
