//! Which files a report may not replace.

use std::collections::BTreeSet;
use std::fs::{File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::write::follow_links;
use crate::config::{self, Settings};
use crate::finding::Error;
use crate::layers::{DEFAULT_MAP, normalize};
use crate::map::Map;
use crate::map::files::MapFile;

/// The folders that the game loads from a mod.
#[rustfmt::skip]
const GAME_FOLDERS: &[&str] = &[
    "common", "customizable_localization", "decisions", "dlc", "events", "gfx", "hints", "history",
    "interface", "localisation", "map", "missions", "music", "sound", "tutorial",
];
/// The files beside those folders that tell of the game's version and its user folder.
const GAME_FILES: &[&str] = &["launcher-settings.json", "userdir.txt"];
/// The game loads no file with one of these endings, in whichever folder.
const REPORT_ENDINGS: &[&str] = &["htm", "html", "json", "log", "md", "sarif"];
#[rustfmt::skip]
const ARCHIVE_AND_IMAGE_ENDINGS: &[&str] = &[
    "7z", "bmp", "dds", "gif", "gz", "jpeg", "jpg", "kra", "pdn", "png", "psd", "rar", "svg", "tar",
    "tga", "tif", "tiff", "webp", "xcf", "zip",
];

const READ: &str = "a file that the check reads";

/// Knows the user's work, so that a mistake on the command line cannot put a report in its place.
#[derive(Default)]
pub(crate) struct Guard {
    /// The folders of the mod, its parents and the game.
    roots: BTreeSet<PathBuf>,
    /// The paths that the map has or looks for in any of them, in lower case.
    map_paths: BTreeSet<String>,
    /// Single files, each with what it is to the user.
    files: Vec<(PathBuf, &'static str)>,
}

impl Guard {
    /// Protects a map's mod, with its parents and the game.
    pub fn map(mut self, map: &Map) -> Self {
        self.roots.extend(map.stack.infos().into_iter().map(|layer| layer.path));
        for path in MapFile::ALL.map(|file| map.path_of(file)) {
            let place = map.stack.find(&path).and_then(|entry| Some(entry.disk_path()?.to_owned()));
            self = self.file(place.as_deref(), READ);
            self.map_paths.insert(path.to_lowercase());
        }
        let read = map
            .files_read()
            .into_iter()
            .filter_map(|file| Some(file.source.disk_path.as_ref()?.to_path_buf()));
        self.files.extend(read.map(|path| (path, READ)));
        self
    }

    pub fn config(self, settings: &Settings) -> Self {
        let path = settings.file.as_ref().and_then(|file| file.source.disk_path.as_deref());
        self.file(path, "the config").file(settings.options.config.as_deref(), "the config")
    }

    /// Protects the baseline in use, and the config's too if that is another.
    pub fn baselines(self, settings: &Settings) -> Self {
        let configured = settings.file.as_ref().and_then(|file| file.baseline.as_deref());
        self.file(configured, "the baseline")
            .file(settings.options.baseline.as_deref(), "the baseline")
    }

    pub fn file(mut self, path: Option<&Path>, what: &'static str) -> Self {
        self.files.extend(path.map(|path| (path.to_owned(), what)));
        self
    }

    /// Fails if writing to `target` would replace the user's work, or be loaded as part of it.
    pub fn allow(&self, target: &Path) -> Result<(), Error> {
        let Some(what) = self.objection(target) else { return Ok(()) };
        Err(Error::new(format!("will not write to {}: it is {what}", target.display()))
            .advise("nothing was written: give the new file a name and a place of its own"))
    }

    fn objection(&self, target: &Path) -> Option<String> {
        let existing = target.metadata().ok();
        if existing.as_ref().is_some_and(|file| !file.is_file()) {
            return None;
        }
        let real = follow_links(target).ok()?;
        let is_target = |path: &Path| match (&existing, path.metadata()) {
            (Some(existing), Ok(other)) => is_same_file(existing, &other),
            _ => {
                path.file_name() == real.file_name() && follow_links(path).is_ok_and(|p| p == real)
            }
        };
        if let Some((_, what)) = self.files.iter().find(|(path, _)| is_target(path)) {
            return Some((*what).to_owned());
        }
        let given = std::path::absolute(target).ok()?;
        if let Some(what) = [&given, &real].into_iter().find_map(|path| self.by_name(path)) {
            return Some(what.to_owned());
        }
        let existing = existing?;
        if existing.len() > 0 && is_archive_or_image(&real) {
            return Some("an archive, an image or another file that is not a report".to_owned());
        }
        let link = self.other_name_of(&existing)?;
        Some(format!("the same file as {}", link.display()))
    }

    fn by_name(&self, path: &Path) -> Option<&'static str> {
        if path.file_name()?.eq_ignore_ascii_case(config::FILE_NAME) {
            return Some("the config");
        }
        if has_ending(path, &["mod"]) {
            return Some("a mod's descriptor");
        }
        // Also a mod or a game that this run does not read.
        let is_root = |folder: &&Path| {
            self.roots.contains(*folder)
                || ["descriptor.mod", DEFAULT_MAP].iter().any(|sign| folder.join(sign).is_file())
        };
        let mut roots = path.ancestors().skip(1).filter(is_root);
        roots.any(|root| self.is_loaded(root, path)).then_some("a file that the game would load")
    }

    fn is_loaded(&self, root: &Path, path: &Path) -> bool {
        let Ok(relative) = path.strip_prefix(root) else { return false };
        let key = normalize(&relative.to_string_lossy()).to_lowercase();
        if self.map_paths.contains(&key) || GAME_FILES.contains(&&*key) {
            return true;
        }
        let Some((folder, rest)) = key.split_once('/') else { return false };
        // Directly in map/, the game loads only the text files that default.map names.
        let is_loose_text = folder == "map" && !rest.contains('/') && has_ending(path, &["txt"]);
        GAME_FOLDERS.contains(&folder) && !is_loose_text && !has_ending(path, REPORT_ENDINGS)
    }

    /// A loaded file that is a link to this one, be it a hard link or a symbolic one.
    fn other_name_of(&self, file: &Metadata) -> Option<PathBuf> {
        let is_game_folder = |name: &str| GAME_FOLDERS.contains(&&*name.to_lowercase());
        self.roots.iter().find_map(|root| {
            let entries = WalkDir::new(root).follow_links(true).into_iter().filter_entry(|entry| {
                entry.depth() != 1
                    || entry.file_type().is_file()
                    || is_game_folder(&entry.file_name().to_string_lossy())
            });
            entries
                .flatten()
                .filter(|entry| entry.metadata().is_ok_and(|other| is_same_file(file, &other)))
                .map(walkdir::DirEntry::into_path)
                .find(|path| self.by_name(path).is_some())
        })
    }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Text has no zero bytes, except in UTF-16, which PowerShell makes of a redirected report.
fn is_archive_or_image(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(512).read_to_end(&mut start)).is_ok();
    has_ending(path, ARCHIVE_AND_IMAGE_ENDINGS)
        || (is_read && start.contains(&0) && !start.starts_with(b"\xff\xfe"))
}

#[cfg(unix)]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    one.dev() == other.dev() && one.ino() == other.ino()
}

/// The standard library tells no file's identity on Windows, but its times are exact to 100 ns.
#[cfg(not(unix))]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    one.len() == other.len()
        && one.created().ok() == other.created().ok()
        && one.modified().ok() == other.modified().ok()
}
