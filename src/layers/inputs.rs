//! The one table of what a check reads. Zips, git revisions, the watch, the language server and the
//! guard on `--output` all go by it.

use super::folder_of;

pub(crate) const DEFAULT_MAP: &str = "map/default.map";
pub(crate) const LAKES: &str = "map/lakes";
pub(crate) const TILES: &str = "map/random/tiles";
pub(crate) const TRADE_NODES: &str = "common/tradenodes";
pub(crate) const TRADE_COMPANIES: &str = "common/trade_companies";
pub(crate) const COLONIAL_REGIONS: &str = "common/colonial_regions";
pub(crate) const HISTORY: &str = "history/provinces";
pub(crate) const LOCALISATION: &str = "localisation";
/// Only the files in this folder can give a key another text.
pub(crate) const REPLACE_LOCALISATION: &str = "localisation/replace/";
pub(crate) const ENGLISH_ENDING: &str = "l_english.yml";

pub(crate) struct InputFolder {
    pub path: &'static str,
    /// How the names of the files that are read end.
    pub ending: &'static str,
    /// Whether its subfolders are read too.
    pub is_deep: bool,
    role: FolderRole,
}

#[derive(PartialEq)]
enum FolderRole {
    /// The model has a reader for its files.
    Map,
    /// Its files are searched for the ids and names of the map.
    Scripts,
}

pub(crate) static INPUT_FOLDERS: &[InputFolder] = &[
    flat("map", ""),
    flat(LAKES, ".txt"),
    flat("map/terrain", ".dds"),
    flat(TILES, ".txt"),
    flat(TRADE_NODES, ".txt"),
    flat(TRADE_COMPANIES, ".txt"),
    flat(COLONIAL_REGIONS, ".txt"),
    flat(HISTORY, ".txt"),
    InputFolder { is_deep: true, ..flat(LOCALISATION, ENGLISH_ENDING) },
    scripts("common"),
    InputFolder { is_deep: false, ..scripts("customizable_localization") },
    InputFolder { is_deep: false, ..scripts("decisions") },
    scripts("events"),
    scripts("history"),
    InputFolder { is_deep: false, ..scripts("missions") },
];

/// The game reads each of their subfolders by name, and nothing below those.
const TWO_LEVEL_FOLDERS: [&str; 2] = ["common", "history"];
/// Each of its files is read by the path that common/country_tags gives, at any depth.
const COUNTRIES: &str = "/countries/";

/// default.map may name any file in map/, so only these are left out: a mapper's work files.
const WORK_FILE_ENDINGS: &[&str] =
    &[".xcf", ".psd", ".pdn", ".png", ".jpg", ".zip", ".rar", ".7z", ".bak"];

const fn flat(path: &'static str, ending: &'static str) -> InputFolder {
    InputFolder { path, ending, is_deep: false, role: FolderRole::Map }
}

const fn scripts(path: &'static str) -> InputFolder {
    InputFolder { path, ending: ".txt", is_deep: true, role: FolderRole::Scripts }
}

impl InputFolder {
    pub fn is_for_the_map(&self) -> bool {
        self.role == FolderRole::Map
    }

    /// Whether it reads the file at a lower-case path.
    pub fn reads(&self, key: &str) -> bool {
        key.ends_with(self.ending) && self.reads_in(folder_of(key))
    }

    /// Whether it reads any file directly in a lower-case folder.
    pub(super) fn reads_in(&self, folder: &str) -> bool {
        let is_too_deep = |below: &str| {
            TWO_LEVEL_FOLDERS.contains(&self.path)
                && below[1..].contains('/')
                && !(self.path == "common" && below.starts_with(COUNTRIES))
        };
        let is_read = |below: &str| {
            below.is_empty() || (self.is_deep && below.starts_with('/') && !is_too_deep(below))
        };
        folder.strip_prefix(self.path).is_some_and(is_read)
    }
}

/// The folders that the game reads for its map.
pub(crate) fn map_folders() -> impl Iterator<Item = &'static str> {
    INPUT_FOLDERS.iter().filter(|folder| folder.is_for_the_map()).map(|folder| folder.path)
}

/// Whether a path is a folder that every map needs, or lies in one. A map can do without scripts,
/// trade companies and colonial regions.
pub(crate) fn is_needed_by_every_map(path: &str) -> bool {
    let key = path.to_lowercase();
    let mut needed = map_folders().filter(|it| ![TRADE_COMPANIES, COLONIAL_REGIONS].contains(it));
    needed.any(|folder| std::path::Path::new(&key).starts_with(folder))
}

/// Whether a check may read the file at this path in a layer. Mods hold gigabytes of other things.
pub(crate) fn is_input(path: &str) -> bool {
    let key = path.to_lowercase();
    match key.split_once('/') {
        None => key.ends_with(".mod"),
        Some(("map", _)) => !WORK_FILE_ENDINGS.iter().any(|ending| key.ends_with(ending)),
        Some(_) => INPUT_FOLDERS.iter().any(|folder| folder.reads(&key)),
    }
}

/// The folders of scripts, by name.
pub(crate) fn script_folders() -> impl Iterator<Item = &'static InputFolder> {
    INPUT_FOLDERS.iter().filter(|folder| folder.role == FolderRole::Scripts)
}

/// Whether the model has a reader for the file at a lower-case path, which a mere script has not.
pub(crate) fn is_map_file(key: &str) -> bool {
    key.starts_with("map/") || INPUT_FOLDERS.iter().any(|it| it.is_for_the_map() && it.reads(key))
}
