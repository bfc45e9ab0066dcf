//! Each province's name after its id, which shows an id that is valid but wrong.

use std::path::Path;

use lsp_types::{InlayHint, InlayHintLabel, Range};

use super::cursor;
use crate::map::Map;
use crate::map::references::{Reference, Role};
use crate::output::printable::printable;

pub(super) fn within(map: &Map, path: &Path, range: Range) -> Vec<InlayHint> {
    let names = map.province_names();
    let hint = |(reference, range): (&Reference, Range)| {
        let id = reference.target.province()?;
        let name = names.get(id)?;
        let is_needed = match reference.role {
            Role::Definition => names.noted(id).is_none_or(|(noted, _)| noted != name),
            // The first has the name on its line, and the second may be no province at all.
            Role::LocalisationKey | Role::Unsure => false,
            _ => true,
        };
        is_needed.then(|| InlayHint {
            position: range.end,
            label: InlayHintLabel::String(printable(&name)),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            tooltip: None,
            data: None,
        })
    };
    cursor::on_lines(map, path, range).into_iter().filter_map(hint).collect()
}
