//! `--watch`

use super::{Exit, check};
use crate::finding::Error;

pub(super) fn run(_args: &check::Args) -> Result<Exit, Error> {
    Err(Error::new("this command is not built yet"))
}
