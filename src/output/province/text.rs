//! A table of facts, each with the place that it comes from.

use crate::finding::Severity;
use crate::lookup::{Fact, FreeProvince, ProvinceInfo, Topic};
use crate::output::printable::printable;
use crate::output::style::{BOLD, FRAME, style_of};
use crate::output::{COORDINATES, describe_pixels, file_and_line};
use crate::source::{LayerId, Location};
use crate::wording::list;

const LABELS: &[(Topic, &str)] = &[
    (Topic::Name, "name"),
    (Topic::Color, "color"),
    (Topic::Kind, "kind"),
    (Topic::Shape, "shape"),
    (Topic::Area, "area"),
    (Topic::Region, "region"),
    (Topic::Superregion, "superregion"),
    (Topic::Continent, "continent"),
    (Topic::Climate, "climate"),
    (Topic::PickedTerrain, "terrain"),
    (Topic::Terrain, "terrain override"),
    (Topic::Group, "province group"),
    (Topic::TradeNode, "trade node"),
    (Topic::TradeCompany, "trade company"),
    (Topic::ColonialRegion, "colonial region"),
    (Topic::Neighbor, "neighbors"),
    (Topic::Crossing, "crossings"),
    (Topic::Position, "positions"),
    (Topic::History, "history"),
    (Topic::Script, "in scripts"),
    (Topic::Mention, "also listed in"),
];
const LABEL_WIDTH: usize = 16;
/// A longer value pushes its own place to the right, and not the whole column.
const WIDEST_VALUE: usize = 44;

pub(super) fn info(info: &ProvinceInfo) -> String {
    let name = info.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let mut text = format!("{BOLD}Province {}{}{BOLD:#}\n\n", info.id, printable(&name));
    let widths = info.facts.iter().map(|fact| fact.value.chars().count());
    let width = widths.filter(|&width| width <= WIDEST_VALUE).max().unwrap_or(0);
    let warning = style_of(Severity::Warning);

    for &(topic, mut label) in LABELS {
        let facts = info.facts.iter().filter(|fact| fact.topic == topic);
        let lacking = info.lacking.iter().filter(|(about, _)| *about == topic);
        let mut lines: Vec<_> = facts
            .map(|Fact { value, place, .. }| {
                format!("{:width$}  {FRAME}{}{FRAME:#}", printable(value), describe(place))
            })
            .chain(lacking.map(|(_, unavailable)| {
                format!(
                    "{warning}not looked up{warning:#}, because {}",
                    printable(&unavailable.reason)
                )
            }))
            .collect();
        if lines.is_empty() && topic != Topic::Mention {
            lines.push("none".to_owned());
        }
        for line in lines {
            text +=
                &format!("{BOLD}{:>LABEL_WIDTH$}{BOLD:#}  {line}\n", std::mem::take(&mut label));
        }
    }
    format!("{text}\n{COORDINATES}\n")
}

pub(super) fn free_province(free: &FreeProvince) -> String {
    let FreeProvince { id, color, max_provinces, .. } = free;
    let [red, green, blue] = color.channels();
    let warning = style_of(Severity::Warning);
    let mut text = format!(
        "{BOLD}   Free id{BOLD:#}  {id}\n{BOLD}Free color{BOLD:#}  {color} ({})\n\n\
         Add this row to {}:\n    {id};{red};{green};{blue};Name;x\n",
        color.hex(),
        describe(&free.definitions),
    );
    let place = describe(&free.max_provinces_place);
    text += &match free.raised_max_provinces() {
        Some(raised) => format!(
            "{warning}Raise max_provinces{warning:#} from {max_provinces} to {raised} in {place}.\n"
        ),
        None => format!("max_provinces is {max_provinces} in {place}, which is high enough.\n"),
    };
    let places = [&free.definitions, &free.max_provinces_place];
    if places.iter().any(|place| place.source.layer != LayerId::Mod) {
        text += "Before you edit a file of the game or a parent mod, copy it into your mod.\n";
    }
    if !free.passed_over.is_empty() {
        let ids = list(&free.passed_over);
        text += &format!("These ids have no row, but other files use them: {ids}.\n");
    }
    if !free.lacking.is_empty() {
        text += &format!(
            "\n{warning}Not looked up{warning:#}, so the id or color may be in use there\n"
        );
        text.extend(
            free.lacking
                .iter()
                .map(|unavailable| format!("  {}\n", printable(&unavailable.reason))),
        );
    }
    text
}

/// "map/area.txt:341", with the layer if it is not the mod.
fn describe(place: &Location) -> String {
    let mut text = file_and_line(place);
    if place.source.layer != LayerId::Mod {
        text += &format!(" ({})", place.source.layer);
    }
    if let Some(pixels) = describe_pixels(place) {
        text += &format!(", within {pixels}");
    }
    printable(&text)
}
