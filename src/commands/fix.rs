//! `--fix`

use super::{Exit, check};
use crate::finding::Error;

#[derive(clap::Args)]
#[group(id = "fixing")]
#[command(next_help_heading = "Fixing")]
pub(super) struct Args {
    /// Mend what has one right answer
    #[arg(long, conflicts_with_all = ["watch", "write_baseline"])]
    pub fix: bool,
}

pub(super) fn run(_args: &check::Args) -> Result<Exit, Error> {
    Err(Error::new("this command is not built yet"))
}
