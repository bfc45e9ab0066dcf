//! Reads `eu4-maplint.toml`. Rule names are checked later, by `filter`, which knows the rules.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use crate::finding::wording::{choice, nearest, quote};
use crate::finding::{Error, Id, LayerId, PixelBox, Severity, Source, Span, Spanned};
use crate::formats::{Flaw, limits, text};

pub(crate) const FILE_NAME: &str = "eu4-maplint.toml";

#[derive(Clone)]
pub(crate) struct ConfigFile {
    pub source: Arc<Source>,
    pub game: Option<PathBuf>,
    pub parents: Vec<PathBuf>,
    pub baseline: Option<PathBuf>,
    pub fail_on: Option<Severity>,
    pub require_complete: bool,
    /// Rules and groups with their severity, or `None` for off.
    pub rules: Vec<(Spanned<String>, Option<Severity>)>,
    pub ignores: Vec<Ignore>,
}

/// Hides the findings of a rule or group that meet every condition given.
#[derive(Clone)]
pub(crate) struct Ignore {
    pub rule: Spanned<String>,
    pub provinces: Option<Vec<Id>>,
    pub names: Option<Vec<String>>,
    pub files: Option<Vec<String>>,
    pub pixels: Option<PixelBox>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Document {
    game: Option<toml::Spanned<String>>,
    #[serde(default)]
    parents: Vec<toml::Spanned<String>>,
    baseline: Option<toml::Spanned<String>>,
    fail_on: Option<Severity>,
    #[serde(default)]
    require_complete: bool,
    #[serde(default)]
    rules: BTreeMap<toml::Spanned<String>, Level>,
    #[serde(default)]
    ignore: Vec<IgnoreTable>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Off,
    Note,
    Warning,
    Error,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct IgnoreTable {
    rule: toml::Spanned<String>,
    provinces: Option<Vec<Id>>,
    names: Option<Vec<String>>,
    files: Option<Vec<String>>,
    #[serde(rename = "box")]
    pixels: Option<toml::Spanned<Vec<u32>>>,
    /// For the people who read the file.
    #[serde(rename = "reason")]
    _reason: Option<String>,
}

impl ConfigFile {
    pub fn read(path: &Path, mod_folder: &Path) -> Result<Self, Error> {
        let path = dunce::canonicalize(path).map_err(|error| Error::cannot("read", path, error))?;
        let source = read_source(&path, mod_folder)?;
        let text = String::from_utf8_lossy(&source.bytes);
        let document: Document = toml::from_str(&text).map_err(|error| explain(&source, &error))?;

        let folder = path.parent().unwrap_or(&path);
        let resolve = |written: toml::Spanned<String>| {
            if written.get_ref().contains(char::is_control) {
                let error =
                    Error::new("a backslash in this path was read as an escape, such as \\t");
                return Err(error.at(source.at(span_of(&written))).advise(BACKSLASH_HELP));
            }
            // Teams share one config between Windows and other systems.
            Ok(folder.join(written.get_ref().replace('\\', "/")))
        };
        let rules =
            document.rules.into_iter().map(|(name, level)| (spanned(name), level.severity()));
        Ok(Self {
            game: document.game.map(resolve).transpose()?,
            parents: document.parents.into_iter().map(resolve).collect::<Result<_, _>>()?,
            baseline: document.baseline.map(resolve).transpose()?,
            fail_on: document.fail_on,
            require_complete: document.require_complete,
            rules: rules.collect(),
            ignores: document
                .ignore
                .into_iter()
                .map(|table| table.resolve(&source))
                .collect::<Result<_, _>>()?,
            source,
        })
    }
}

const BACKSLASH_HELP: &str =
    "write the path with forward slashes, or in single quotes: 'D:\\Games\\Europa Universalis IV'";

fn read_source(path: &Path, mod_folder: &Path) -> Result<Arc<Source>, Error> {
    let cannot_read = |cause: &str| Error::cannot("read", path, cause);
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() <= limits::TEXT_BYTES) {
        return Err(cannot_read("it is not a text file of a sensible size"));
    }
    let bytes = std::fs::read(path).map_err(|error| Error::cannot("read", path, error))?;
    // Older Notepads save Windows-1252, and PowerShell's `>` saves UTF-16.
    let utf8 = match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0,
        None => crate::finding::decode(&bytes),
    };
    let levels_up = mod_folder.ancestors().position(|above| Some(above) == path.parent());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let relative = format!("{}{name}", "../".repeat(levels_up.unwrap_or(0)));
    let source = Source::new(LayerId::Mod, &relative, Some(path.to_owned()));
    let source = Arc::new(source.with_text(utf8.into_owned().into_bytes()));
    match text::inspect(&source) {
        Ok(()) => Ok(source),
        Err(Flaw::MergeConflict(lines)) => {
            Err(cannot_read("it has a merge conflict").at(source.at(lines[0])))
        }
        Err(_) => Err(cannot_read("it is not plain text")),
    }
}

/// Puts serde's "unknown field `a`, expected one of `b`, `c`" and the like into a user's words.
fn explain(source: &Arc<Source>, error: &toml::de::Error) -> Error {
    let said = error.message();
    let mut quoted = said.split('`').skip(1).step_by(2);
    let unknown = [("unknown field", "key"), ("unknown variant", "value")];
    let explained = match (unknown.iter().find(|(start, _)| said.starts_with(start)), quoted.next())
    {
        (Some((_, what)), Some(word)) => {
            let help = match nearest(word, quoted.clone()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("use {}", choice(quoted.map(quote))),
            };
            Error::new(format!("the config has an unknown {what}, {}", quote(word))).advise(help)
        }
        _ if said.contains("escape") || said.contains("unicode") => {
            Error::new("a backslash in the config was read as an escape").advise(BACKSLASH_HELP)
        }
        _ => Error::new(format!("the config is not valid: {said}")),
    };
    let place = error.span().map(|range| source.at(Span::new(range.start, range.end)));
    explained.at(place.unwrap_or_else(|| source.whole()))
}

impl Level {
    fn severity(self) -> Option<Severity> {
        match self {
            Self::Off => None,
            Self::Note => Some(Severity::Note),
            Self::Warning => Some(Severity::Warning),
            Self::Error => Some(Severity::Error),
        }
    }
}

impl IgnoreTable {
    fn resolve(self, source: &Arc<Source>) -> Result<Ignore, Error> {
        let pixels = self.pixels.map(|numbers| match numbers.get_ref()[..] {
            [left, top, width, height] if width > 0 && height > 0 => {
                let (right, bottom) =
                    (left.saturating_add(width - 1), top.saturating_add(height - 1));
                Ok(PixelBox { left, top, right, bottom })
            }
            _ => Err(Error::new("a box is four numbers: [x, y, width, height]")
                .at(source.at(span_of(&numbers)))
                .advise("x and y are its top left pixel, as an image editor shows it")),
        });
        let Self { provinces, names, files, .. } = self;
        Ok(Ignore {
            rule: spanned(self.rule),
            provinces,
            names,
            files,
            pixels: pixels.transpose()?,
        })
    }
}

fn span_of<T>(value: &toml::Spanned<T>) -> Span {
    Span::new(value.span().start, value.span().end)
}

fn spanned<T>(value: toml::Spanned<T>) -> Spanned<T> {
    Spanned { span: span_of(&value), value: value.into_inner() }
}
