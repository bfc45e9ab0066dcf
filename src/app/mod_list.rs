//! The first screen: the game, and the user's mods with their verdicts.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::board::{Board, Part};
use super::{open_mod, view};
use crate::config::{Game, Options};
use crate::engine::Engine;
use crate::host::{self, UserMods};
use crate::output::printable::printable;
use crate::output::verdict::Verdict;

#[derive(Default)]
pub(super) struct ModList {
    /// What the page is told, which gains a verdict at a time.
    shown: Value,
    paths: Vec<PathBuf>,
    checked: usize,
    /// One for all, so that the game's files are read once.
    engine: Engine,
}

impl ModList {
    pub fn start(options: &Options, board: &Board) -> Self {
        let UserMods { game, folder, mods } = UserMods::find(options);
        let row = |(name, path): &(String, PathBuf)| {
            let path = view::path(path);
            json!({ "name": printable(name), "path": path })
        };
        let shown = json!({
            "game": game.as_ref().and_then(view::lower_layer),
            "wantsGame": options.game != Game::Without,
            "folder": folder.as_deref().map(view::path),
            "mods": Value::from_iter(mods.iter().map(row)),
        });
        let cleared = open_mod::PARTS.map(|name| Part::new(name, Value::Null));
        board.post(cleared.into_iter().chain([Part::new("list", &shown)]));
        Self { shown, paths: mods.into_iter().map(|(_, path)| path).collect(), ..Self::default() }
    }

    pub fn is_checked(&self) -> bool {
        self.checked == self.paths.len()
    }

    /// Only one, so that a click need not wait for all.
    pub fn check_next(&mut self, options: &Options, board: &Board) {
        let Some(path) = self.paths.get(self.checked) else { return };
        let project = host::open(&Options { path: path.clone(), ..options.clone() });
        let row = &mut self.shown["mods"][self.checked];
        match project.and_then(|project| self.engine.check(&project)) {
            Ok(checked) => {
                let Verdict { label, totals, .. } = Verdict::of(&checked.report);
                let worst = checked.report.worst();
                row["verdict"] = json!({ "label": label, "totals": totals, "worst": worst });
            }
            Err(error) => row["problem"] = view::problem(&error),
        }
        self.checked += 1;
        board.post([Part::new("list", &self.shown)]);
    }
}
