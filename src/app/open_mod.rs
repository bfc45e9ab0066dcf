//! The mod that the page shows, checked again after every save.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;

use super::board::{Board, Part};
use super::tally::Tally;
use super::view;
use crate::config::{Game, Options};
use crate::engine::{Checked, Project};
use crate::finding::Error;
use crate::formats::FileError;
use crate::host::events::Wake;
use crate::host::{self, Buffers, Local, OtherGame};
use crate::output::html::live::{Sent, SentPicture};
use crate::output::html::{MapData, ReportData};
use crate::output::printable::printable;
use crate::parallel;
use crate::session::Session;
use crate::session::live::Live;

/// The parts of the board that tell of an open mod.
pub(super) const PARTS: [&str; 10] = [
    "mod",
    "map",
    "shapes",
    "owners",
    "rivers",
    "heights",
    "report",
    "saved",
    "changes",
    "isChecking",
];

/// Freeing the last report would take a core from the browser while that draws the new one.
const TIME_TO_DRAW: Duration = Duration::from_millis(200);

pub(super) struct OpenMod {
    pub session: Session,
    pub live: Live,
    tally: Tally,
    /// The check that the report was made of.
    shown: Option<Arc<Checked>>,
    report: Sent<ReportData>,
    map: Sent<MapData>,
    picture: SentPicture,
    saves: u64,
}

/// With a problem, nothing else is known but its path.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ModStatus {
    path: String,
    problem: Option<view::Problem>,
    is_half_changed: bool,
    is_zip: bool,
    lacks_game: bool,
    other_game: Option<UnchosenGame>,
    /// The names of the dependencies that were not found.
    missing_parents: Vec<String>,
    /// Whether the config's `parents` takes the place of the dependencies.
    has_listed_parents: bool,
    layers: Vec<view::LowerLayer>,
    unreadable: BTreeSet<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Saved {
    number: u64,
    files: Vec<String>,
}

/// The config or the variable names another game than the one which the user has chosen.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct UnchosenGame {
    chosen: String,
    named: String,
    is_in_config: bool,
    /// A choice holds until the app ends, whatever is named.
    is_in_use: bool,
}

impl OpenMod {
    pub fn start(options: Options, wake: Wake, board: &Board) -> Self {
        board.post([Part::new("isChecking", true)]);
        let progress = board.clone();
        let show = move |step: &str| progress.post([Part::new("step", printable(step))]);
        let machine = Local { show_progress: Some(Arc::new(show)) };
        let session = Session { machine, ..Session::new(options) };
        let live = Live::start(session.clone(), Buffers::new(), wake);
        let mut open = Self {
            session,
            live,
            tally: Tally::default(),
            shown: None,
            report: Sent::default(),
            map: Sent::default(),
            picture: SentPicture::default(),
            saves: 0,
        };
        let cleared = ["list", "saved", "changes"].map(|name| Part::new(name, Value::Null));
        open.post(board, cleared.into(), &[]);
        open
    }

    pub fn path(&self) -> &Path {
        &self.session.options.path
    }

    /// The last check.
    pub fn checked(&self) -> Result<&Checked, Error> {
        self.live.latest().map_err(Error::clone)
    }

    /// When to call [`Self::follow`], unless woken before.
    pub fn due(&self) -> Instant {
        self.live.due()
    }

    pub fn follow(&mut self, board: &Board) {
        match self.live.poll() {
            Some(saved) => self.post(board, Vec::new(), &saved),
            None => board.post([Part::new("isChecking", self.live.is_behind())]),
        }
    }

    /// Posts `parts`, with all that there is to show of the last check, after these files were saved.
    fn post(&mut self, board: &Board, mut parts: Vec<Part>, saved: &[PathBuf]) {
        parts.push(Part::new("mod", self.status()));
        let earlier = (self.shown.clone(), self.report.share(), self.map.share());
        if let Ok(checked) = &self.live.share_latest() {
            let before = self.shown.replace(Arc::clone(checked));
            let can_count = !self.live.awaits_files();
            let describe = || {
                parallel::join(
                    || self.report.update(checked, before.as_deref()),
                    || (self.map.update(&checked.map), self.picture.update(&checked.map)),
                )
            };
            let count = || can_count.then(|| self.tally.count(checked)).flatten();
            let ((report, (map, layers)), changes) = parallel::join(describe, count);
            parts.extend(report.map(|report| Part::large("report", report)));
            parts.extend(map.map(|map| Part::large("map", map)));
            parts.extend(layers.into_iter().map(|(name, json)| Part::of_json(name, json)));
            parts.extend(changes.map(|changes| Part::new("changes", changes)));
        }
        if !saved.is_empty() && self.checked().is_ok() {
            self.saves += 1;
            let names = saved.iter().filter_map(|path| path.file_name());
            let names: Vec<_> = names.map(|name| printable(&name.to_string_lossy())).collect();
            parts.push(Part::new("saved", Saved { number: self.saves, files: names }));
        }
        parts.push(Part::new("isChecking", false));
        board.post(parts);
        std::thread::spawn(move || {
            std::thread::sleep(TIME_TO_DRAW);
            drop(earlier);
        });
    }

    fn status(&self) -> ModStatus {
        let path = view::path(self.path());
        let checked = match self.live.latest() {
            Ok(checked) => checked,
            Err(error) => {
                return ModStatus {
                    path,
                    problem: Some(view::problem(error)),
                    ..ModStatus::default()
                };
            }
        };
        let Project { stack, settings, .. } = &checked.project;
        let options = &self.session.options;
        let unchosen = |OtherGame { chosen, named, is_in_config }| UnchosenGame {
            chosen: view::path(&chosen),
            named: view::path(&named),
            is_in_config,
            is_in_use: options.game == Game::Find,
        };
        let has_listed_parents = options.parents.is_empty() && !settings.options.parents.is_empty();
        let missing_parents = if has_listed_parents {
            host::unlisted_dependencies(stack)
        } else {
            stack.missing_parents.iter().map(|it| it.value.clone()).collect()
        };
        ModStatus {
            path,
            problem: None,
            has_listed_parents,
            other_game: OtherGame::find(options, settings).map(unchosen),
            missing_parents: missing_parents.iter().map(|name| printable(name)).collect(),
            is_half_changed: checked.report.is_half_changed(),
            is_zip: !stack.top().is_folder(),
            lacks_game: !stack.has_game() && settings.options.game == Game::Find,
            layers: checked.report.layers.iter().filter_map(view::lower_layer).collect(),
            unreadable: unreadable_files(checked),
        }
    }
}

/// Why files cannot be read. A save that is under way, or that failed, looks like this.
fn unreadable_files(checked: &Checked) -> BTreeSet<String> {
    let files = checked.map.files_read();
    let errors = files.iter().flat_map(|file| file.errors.iter().map(move |error| (file, error)));
    errors
        .filter(|(_, error)| matches!(error, FileError::Unreadable(_)))
        .map(|(file, error)| printable(&error.unavailable(&file.source.path).reason))
        .collect()
}
