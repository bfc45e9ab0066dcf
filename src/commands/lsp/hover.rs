//! What the editor shows when the pointer rests on a province's id.

use std::path::Path;

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position, Range};

use super::positions;
use crate::finding::wording::{count, list};
use crate::finding::{Id, Source, Span};
use crate::map::Map;
use crate::map::files::{Group, Groups};
use crate::output::printable::printable;

pub(super) fn at(map: &Map, path: &Path, position: Position) -> Option<Hover> {
    let (id, range) = id_at(map, path, position)?;
    let lines: Vec<_> = describe(map, id)?.iter().map(|line| printable(line)).collect();
    // Plain text, so that no name in a mod's files is taken for Markdown.
    let content = MarkupContent { kind: MarkupKind::PlainText, value: lines.join("\n") };
    Some(Hover { contents: HoverContents::Markup(content), range: Some(range) })
}

fn id_at(map: &Map, path: &Path, position: Position) -> Option<(Id, Range)> {
    let is_here = |source: &Source| source.disk_path.as_deref() == Some(path);
    let hit = |source: &Source, id: Id, span: Span| {
        let is_on_the_line = source.line_index(span.start) == position.line as usize;
        let range = is_on_the_line.then(|| positions::range(source, span))?;
        (range.start..=range.end).contains(&position).then_some((id, range))
    };
    if let Some(table) = map.definitions.as_ref().ok().filter(|table| is_here(&table.source)) {
        return table.rows.iter().find_map(|row| {
            let length = memchr::memchr(b';', table.source.slice(row.span))? as u32;
            hit(&table.source, row.id, Span { end: row.span.start + length, ..row.span })
        });
    }
    let (lists, _) = map.id_lists();
    let mut lists = lists.iter().filter(|list| is_here(list.source));
    lists.find_map(|list| list.ids.iter().find_map(|id| hit(list.source, id.value, id.span)))
}

fn describe(map: &Map, id: Id) -> Option<Vec<String>> {
    let provinces = map.roster.as_ref().ok()?;
    let Some(province) = provinces.get(id) else {
        return Some(vec![format!(
            "Province {id} has no valid row in {}",
            provinces.source.name()
        )]);
    };
    let size = match provinces.patch(province) {
        Some(patch) => format!(", {}", count(patch.pixels, "pixel")),
        None if map.geometry.is_ok() => ", not painted".to_owned(),
        None => String::new(),
    };
    let mut lines = vec![
        format!("Province {}", provinces.title(id)),
        format!("Kind: {}{size}", province.kind.name()),
        format!("Color: {}", province.color),
    ];
    // A file that cannot be read gives no line, since "none" would be a guess.
    let Ok(areas) = &map.areas else { return Some(lines) };
    let areas = holders(areas, |member| *member == id);
    lines.push(membership("Area", &areas));
    if let Ok(regions) = &map.regions {
        let regions = holders(regions, |member| areas.contains(&member.as_str()));
        lines.push(membership("Region", &regions));
    }
    Some(lines)
}

fn holders<T>(groups: &Groups<T>, is_wanted: impl Fn(&T) -> bool) -> Vec<&str> {
    let holds = |group: &&Group<T>| group.members.iter().any(|member| is_wanted(&member.value));
    groups.all.iter().filter(holds).map(Group::name).collect()
}

fn membership(label: &str, names: &[&str]) -> String {
    format!("{label}: {}", if names.is_empty() { "none".to_owned() } else { list(names) })
}
