//! `edit`: changes the map in every file at once.

mod summary;
mod undo;
mod values;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::layer_args::LayerArgs;
use super::terminal;
use crate::edit::add::Request;
use crate::edit::{self, Proposal};
use crate::engine::{Engine, Project};
use crate::finding::Error;
use crate::game::{Id, Kind};
use crate::host;
use crate::output::patch;
use crate::source::Pixel;

#[derive(clap::Args)]
#[command(after_help = "Exit codes: 0 done, 2 refused, and no file was changed.")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a newly painted color a complete province
    Add {
        /// A pixel of the new province, counted from the top left [default: every new color]
        #[arg(long, value_name = "X,Y", value_parser = values::pixel)]
        at: Option<Pixel>,
        /// The name that players see
        #[arg(long)]
        name: Option<String>,
        /// The kind of province [default: guessed from the map]
        #[arg(long, value_parser = values::kind())]
        kind: Option<Kind>,
        /// The province to base it on [default: the one that had these pixels before]
        #[arg(long, value_name = "ID")]
        from: Option<Id>,
        #[command(flatten)]
        target: Target,
    },
    /// Merge a province into a neighbor
    Remove {
        /// The province to remove
        id: Id,
        /// The neighbor that gets its pixels
        #[arg(long, value_name = "ID")]
        into: Id,
        #[command(flatten)]
        target: Target,
    },
    /// Change a province's id, or a range of ids, everywhere
    Renumber {
        /// An id, or a range such as 4942-4944
        #[arg(value_parser = values::ids)]
        old: RangeInclusive<Id>,
        /// The new id, or the new range or its first id
        #[arg(value_parser = values::ids)]
        new: RangeInclusive<Id>,
        #[command(flatten)]
        target: Target,
    },
    /// Rename an area, region, superregion, continent, province group or trade node everywhere
    Rename {
        /// The name in the map's files, such as normandy_area
        old: String,
        /// The new name
        new: String,
        #[command(flatten)]
        target: Target,
    },
    /// Take back the last edit or --fix
    Undo {
        #[command(flatten)]
        target: Target,
    },
}

/// The mod to change, and how.
#[derive(clap::Args)]
struct Target {
    /// The mod
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Show the changes as a diff, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    layers: LayerArgs,
}

pub(super) fn run(args: &Args) -> Result<(), Error> {
    match &args.action {
        Action::Add { at, name, kind, from, target } => {
            let request = Request { at: *at, name: name.clone(), kind: *kind, from: *from };
            target.apply(|engine, project| {
                let last_commit = host::last_commit(&project.stack).map(|it| engine.load(&it));
                edit::add(engine, project, last_commit.as_ref(), &request)
            })
        }
        Action::Remove { id, into, target } => {
            target.apply(|engine, project| edit::remove(engine, project, *id, *into))
        }
        Action::Renumber { old, new, target } => {
            let first = values::first_new_id(old, new)?;
            target.apply(|engine, project| edit::renumber(engine, project, old.clone(), first))
        }
        Action::Rename { old, new, target } => {
            target.apply(|engine, project| edit::rename(engine, project, old, new))
        }
        Action::Undo { target } => {
            undo::run(&target.path, target.dry_run)?.map_or(Ok(()), |undo| target.report(&undo))
        }
    }
}

impl Target {
    fn apply(
        &self,
        propose: impl FnOnce(&Engine, &Project) -> Result<Proposal, Error>,
    ) -> Result<(), Error> {
        if !self.dry_run {
            terminal::warn(host::recover(&self.path)?);
        }
        let project = host::open_map(&self.layers.options(&self.path))?;
        let proposal = propose(&Engine::default(), &project)?;
        if !self.dry_run {
            terminal::warn(host::commit(&project.stack, &proposal.changes, &proposal.title)?);
        }
        self.report(&proposal)
    }

    fn report(&self, proposal: &Proposal) -> Result<(), Error> {
        let summary = summary::render(proposal);
        if self.dry_run {
            terminal::print(&patch::render(&proposal.changes))?;
            terminal::tell(&format!("{summary}Nothing was written.\n"));
            return Ok(());
        }
        terminal::print(&format!("{summary}Done.\n"))
    }
}
