//! A validator and linter for Europa Universalis IV map mods.
//!
//! ```
//! use eu4_maplint::{Game, Options, check};
//!
//! let mut options = Options::new("sample_mods/broken");
//! options.game = Game::Without;
//! let report = check(&options)?;
//! assert!(report.findings().iter().any(|finding| finding.rule() == "duplicate-color"));
//! # Ok::<(), eu4_maplint::Error>(())
//! ```

#![warn(missing_docs, clippy::disallowed_methods)]
// Parts of the model serve only the commands.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// docs/design.md gives the order in which data flows through these.
#[cfg(feature = "cli")]
mod app;
#[cfg(feature = "cli")]
mod cli;
mod config;
#[cfg(feature = "cli")]
mod diff;
#[cfg(feature = "cli")]
mod edit;
mod engine;
mod filter;
mod finding;
#[cfg(feature = "cli")]
mod fix;
mod formats;
#[cfg(fuzzing)]
pub mod fuzzing;
mod game;
mod host;
mod layers;
#[cfg(feature = "cli")]
mod lookup;
#[cfg(feature = "cli")]
mod lsp;
mod map;
#[cfg(feature = "cli")]
mod merge;
#[cfg(feature = "cli")]
mod ops;
#[cfg(feature = "cli")]
mod output;
mod parallel;
mod rules;
#[cfg(feature = "cli")]
mod session;
mod snapshot;
mod source;
mod wording;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use config::{Game, Options};
pub use finding::{Error, Finding, NotChecked, Report, Severity, Summary};
pub use source::Location;

/// Checks a mod's map. It reads files, and writes and prints nothing.
///
/// # Errors
///
/// Only when the check cannot run at all. A faulty map gives a [`Report`].
pub fn check(options: &Options) -> Result<Report, Error> {
    let project = host::open(options)?;
    Ok(engine::Engine::for_one_check(&project).check(&project)?.report)
}
