//! `--open`

use super::check;
use crate::engine::Checked;
use crate::finding::Error;

pub(super) fn run(_args: &check::Args, _checked: &Checked) -> Result<(), Error> {
    Err(Error::new("this command is not built yet"))
}
