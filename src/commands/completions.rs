//! `completions`

use clap::CommandFactory;
use clap_complete::Shell;

use super::CommandLine;
use crate::finding::Error;
use crate::output::terminal;

pub(super) fn run(shell: Shell) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut CommandLine::command(),
        env!("CARGO_PKG_NAME"),
        &mut script,
    );
    terminal::print(&String::from_utf8_lossy(&script))
}
