//! Turns the repair that a rule asks for into edits.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::edit::lists::ListEnds;
use crate::edit::repaint::Painter;
use crate::edit::text::{self, Edit};
use crate::edit::{
    Reason, adjacencies, bitmaps, blocks, lists, need, parse, positions, require_original,
};
use crate::engine::Checked;
use crate::finding::{Finding, Repair};
use crate::game::Placeholder::{Continent, Region, Superregion};
use crate::map::{FileRecord, Map};
use crate::source::Source;
use crate::wording::{list, quote};

/// A change to one text file.
pub(crate) struct TextFix {
    /// What it does, such as "Replace `4942` with `4943`".
    pub title: String,
    pub source: Arc<Source>,
    /// Spans that do not overlap, each with the bytes to put in its place.
    pub edits: Vec<Edit>,
}

/// The fix for one finding, unless it has none, or one that rewrites a bitmap.
pub(crate) fn text_fix(map: &Map, finding: &Finding) -> Option<TextFix> {
    Fixer::new(map).text_fix(finding.repair.as_ref()?).ok()
}

/// Takes the repair from each finding that `--fix` is sure to decline, so that none is promised.
pub(crate) fn withdraw_unworkable(Checked { map, report, .. }: &mut Checked) {
    let broken: FxHashSet<_> = broken_files(map).into_keys().collect();
    let mut painter = Painter::new(map);
    let mut is_workable = |repair: &Repair| match repair {
        Repair::Repaint(_, fault) => painter.can_repaint(*fault),
        Repair::Resave(source) => bitmaps::resave(map, source).is_ok(),
        _ => repair_target(map, repair).is_ok_and(|source| !broken.contains(&source.key)),
    };
    for finding in &mut report.findings {
        finding.repair.take_if(|repair| !is_workable(repair));
    }
}

/// Why each file that the check has read cannot be edited, by its lower-case path.
fn broken_files(map: &Map) -> FxHashMap<Arc<str>, Reason> {
    let broken = |FileRecord { source, errors, .. }| {
        Some((Arc::clone(&source.key), errors.first()?.unavailable(&source.path).reason))
    };
    map.files_read().into_iter().filter_map(broken).collect()
}

/// Turns repairs into edits, and keeps what thousands of them would each work out anew.
pub(super) struct Fixer<'a> {
    pub map: &'a Map,
    pub painter: Painter<'a>,
    broken: FxHashMap<Arc<str>, Reason>,
    list_ends: FxHashMap<Arc<str>, ListEnds>,
    positions: Option<positions::Editor<'a>>,
}

impl<'a> Fixer<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self {
            map,
            painter: Painter::new(map),
            broken: broken_files(map),
            list_ends: FxHashMap::default(),
            positions: None,
        }
    }

    pub fn text_fix(&mut self, repair: &Repair) -> Result<TextFix, Reason> {
        let map = self.map;
        let source = repair_target(map, repair)?;
        if let Some(reason) = self.broken.get(&source.key) {
            return Err(reason.clone());
        }
        let (title, edits) = match repair {
            Repair::Replace { span, text, .. } => {
                let title = if text.is_empty() && span.start == 0 {
                    "Remove the byte order mark".to_owned()
                } else {
                    format!("Replace {} with {}", quote(source.text(*span)), quote(text))
                };
                (title, vec![(*span, text::encode(source, text))])
            }
            Repair::Each(parts) => return self.text_fix(&parts[0]),
            Repair::Remove { entries, .. } => {
                let words = list(entries.iter().map(|&entry| quote(source.text(entry))));
                (format!("Remove the repeated {words}"), lists::remove(source, entries))
            }
            Repair::Enlist { province, list } => {
                let title = need(map.provinces())?.title(*province);
                self.list_ends(source)?.enlist(list.span(), *province, &title)?
            }
            Repair::AddPlaceholder(placeholder) => {
                lists::add_placeholder(&parse(source)?, *placeholder)
            }
            Repair::AddPosition(id) => self.positions()?.add_entry(*id)?,
            Repair::MovePoints { entry, slots } => self.positions()?.move_points(*entry, slots)?,
            Repair::CloseAdjacencies => adjacencies::close(source)?,
            Repair::SortNodes(_, order) => {
                ("Sort the trade nodes".to_owned(), blocks::reorder(&parse(source)?, order)?)
            }
            Repair::Resave(_) | Repair::Repaint(..) => {
                return Err(format!("{} is not text", source.path));
            }
        };
        Ok(TextFix { title, source: Arc::clone(source), edits })
    }

    fn list_ends(&mut self, source: &Arc<Source>) -> Result<&ListEnds, Reason> {
        if !self.list_ends.contains_key(&source.key) {
            self.list_ends.insert(Arc::clone(&source.key), ListEnds::of(&parse(source)?));
        }
        Ok(&self.list_ends[&source.key])
    }

    fn positions(&mut self) -> Result<&positions::Editor<'a>, Reason> {
        let editor = self.positions.take().map_or_else(|| positions::Editor::new(self.map), Ok)?;
        Ok(self.positions.insert(editor))
    }
}

/// The file that a repair changes.
pub(super) fn repair_target<'a>(
    map: &'a Map,
    repair: &'a Repair,
) -> Result<&'a Arc<Source>, Reason> {
    let source = match repair {
        Repair::Replace { source, .. }
        | Repair::Remove { source, .. }
        | Repair::Resave(source)
        | Repair::Repaint(source, _)
        | Repair::SortNodes(source, _) => source,
        Repair::Each(parts) => return repair_target(map, &parts[0]),
        Repair::Enlist { list, .. } => &list.source,
        Repair::AddPosition(_) | Repair::MovePoints { .. } => &need(map.positions())?.source,
        Repair::CloseAdjacencies => &need(map.adjacencies())?.source,
        Repair::AddPlaceholder(Region) => &need(map.regions())?.source,
        Repair::AddPlaceholder(Superregion) => &need(map.superregions())?.source,
        Repair::AddPlaceholder(Continent) => &need(map.continents())?.source,
    };
    require_original(source).map(|()| source)
}
