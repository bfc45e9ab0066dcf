//! `init`

use super::Exit;
use crate::finding::Error;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: &Args) -> Result<Exit, Error> {
    Err(Error::new("this command is not built yet"))
}
