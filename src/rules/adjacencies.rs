//! rules/adjacencies.md

use rustc_hash::FxHashMap;

use super::{Check, positions, provinces};
use crate::finding::wording::{choice, count, list, nearest, quote};
use crate::finding::{Cause, Finding, Fingerprint, Repair, Safety, Source, Span};
use crate::formats::{Size, number};
use crate::map::files::{Adjacency, AdjacencyFault, Point};
use crate::map::{Kind, Map, Province};

const TYPES: [&str; 5] = ["sea", "land", "lake", "canal", "river"];
/// How far from both its ends a crossing's line may be drawn.
const LINE_REACH: u32 = 20;
/// The game ships their bitmaps.
const GAME_CANALS: [&str; 3] = ["kiel_canal", "panama_canal", "suez_canal"];

fn fault_in(source: &Source, row: &Adjacency) -> Fingerprint {
    Fingerprint::of(source).provinces([row.from.value, row.to.value])
}

/// "from 6 (Skåne) to 12 (Sjælland)".
fn route(check: &Check, row: &Adjacency) -> String {
    let title = check.titles();
    format!("from {} to {}", title(row.from.value), title(row.to.value))
}

/// Every later field of such a row is one column early, which is one slip.
fn lacks_type_column(row: &Adjacency) -> bool {
    row.kind.value.parse::<i64>().is_ok()
}

pub(super) fn no_adjacency(check: &mut Check) {
    needs!(check: adjacencies);
    let source = &adjacencies.source;
    if adjacencies.rows.is_empty() && adjacencies.broken.is_empty() {
        check.report(Fingerprint::of(source), || {
            let place = adjacencies.closing_row.map_or_else(|| source.whole(), |row| source.at(row).label("the game stops reading here"));
            Finding::new(place, format!("{} has no adjacency, and the game needs at least one", source.name()))
                .advise("add a strait above the closing row: `FROM;TO;sea;SEA;-1;-1;-1;-1;name`, with two coasts and the sea between")
        });
    }
}

pub(super) fn adjacency_row_invalid(check: &mut Check) {
    if provinces::report_dialect(check, check.map.adjacencies.as_ref().err()) {
        return;
    }
    needs!(check: adjacencies);
    let (source, title) = (&adjacencies.source, check.titles());
    for fault in &adjacencies.broken {
        let found = quote(source.text(fault.span));
        let (id, message) = match fault.value {
            AdjacencyFault::FewFields(fields) => {
                (None, format!("an adjacency has only {}", count(fields, "field")))
            }
            AdjacencyFault::NoId(column) if fault.span.is_empty() => {
                (None, format!("an adjacency has no {column}"))
            }
            AdjacencyFault::NoId(column) => (
                None,
                format!("an adjacency has {found} for {column}, where a province id belongs"),
            ),
            AdjacencyFault::SecondHeader => {
                (None, "a row of headings stands among the data".to_owned())
            }
            AdjacencyFault::ToItself(id) => {
                (Some(id), format!("an adjacency leads from province {} to itself", title(id)))
            }
        };
        check.report(Fingerprint::of(source).provinces(id).value(found), || {
            Finding::new(source.at(fault.span), &message)
                .advise("write `From;To;Type;Through;-1;-1;-1;-1;Comment`, with two different ids; only line 1 may be a heading")
        });
    }
}

pub(super) fn adjacency_terminator(check: &mut Check) {
    needs!(check: adjacencies);
    let source = &adjacencies.source;
    match (adjacencies.closing_row, &adjacencies.unread_rows[..]) {
        (None, _) => check.report(Fingerprint::of(source), || {
            let place = adjacencies
                .rows
                .last()
                .map_or_else(|| source.whole(), |row| source.at(row.span).label("the last row"));
            Finding::new(place, format!("{} has no closing row", source.name()))
                .advise("end the file with the line `-1;-1;;-1;-1;-1;-1;-1;-1;`")
                .repair(Repair::CloseAdjacencies)
        }),
        (Some(closing_row), unread) => {
            let faults = unread
                .iter()
                .map(|&row| (Fingerprint::of(source).value(quote(source.text(row))), row));
            check.report_together(faults, |unread| {
                Finding::new(
                    source.at(unread[0]).label("never read"),
                    format!(
                        "{} has {} after its closing row",
                        source.name(),
                        count(unread.len(), "row")
                    ),
                )
                .also([source.at(closing_row).label("the closing row")])
                .advise("move the closing row to the end of the file")
                .repair(Repair::CloseAdjacencies)
            });
        }
    }
}

pub(super) fn adjacency_type(check: &mut Check) {
    needs!(check: adjacencies);
    let source = &adjacencies.source;
    for row in adjacencies
        .rows
        .iter()
        .filter(|row| !row.kind.value.is_empty() && !TYPES.contains(&&*row.kind.value))
    {
        let route = route(check, row);
        check.report(fault_in(source, row).value(&row.kind.value), || {
            let meant = nearest(&row.kind.value, TYPES);
            let help = match meant {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if lacks_type_column(row) => {
                    "the Type column seems to be left out: add `sea;` before this id".to_owned()
                }
                None => format!("use {}, or leave it empty", choice(TYPES)),
            };
            Finding::new(
                source.at(row.kind.span),
                format!("the adjacency {route} has the unknown type {}", quote(&row.kind.value)),
            )
            .advise(help)
            .repair(
                meant.map(|meant| Repair::replace(source, row.kind.span, meant, Safety::Unsafe)),
            )
        });
    }
}

pub(super) fn adjacency_through(check: &mut Check) {
    needs!(check: adjacencies, roster; geometry);
    let source = &adjacencies.source;
    for row in &adjacencies.rows {
        let (water, Some(through)) = (row.kind.value.as_str(), row.through) else { continue };
        let [Some(from), Some(to), Some(crossed)] =
            [row.from, row.to, through].map(|id| roster.get_judged(id.value))
        else {
            continue;
        };
        let untouched: Vec<_> =
            [from, to].into_iter().filter(|end| !roster.touch(crossed, end)).collect();
        if !matches!(water, "sea" | "lake") || untouched.is_empty() {
            continue;
        }
        let route = route(check, row);
        check.report(fault_in(source, row).province(through.value), || {
            let mut fitting: Vec<_> = roster
                .neighbors(from)
                .map(|(other, _)| other)
                .filter(|other| roster.touch(other, to))
                .collect();
            // Offer the row's own kind of water if there is any, and land last of all.
let rank = |other: &&Province| (other.kind.name() != water, other.kind == Kind::Land);
let best = fitting.iter().map(rank).min();
fitting.retain(|other| Some(rank(other)) == best);
            fitting.sort_by_key(|other| other.id);
            let help = match fitting[..] {
                [] => "no one province touches both ends: see whether From and To are right, or redraw the water between them".to_owned(),
                _ => format!(
                    "what does touch both ends is {}",
                    choice(fitting.iter().map(|other| roster.title(other.id)))
                ),
            };
            let only =
                fitting.first().filter(|only| fitting.len() == 1 && only.kind.name() == water);
            let label = format!("does not touch {}", choice(untouched.iter().map(|end| end.id)));
            let message = format!(
                "the strait {route} goes through {}, which does not touch both ends",
                roster.title(through.value)
            );
            Finding::new(source.at(through.span).label(label), message).advise(help).repair(
                only.map(|only| Repair::replace(source, through.span, only.id, Safety::Safe)),
            )
        });
    }
}

pub(super) fn adjacency_coordinates(check: &mut Check) {
    needs!(check: adjacencies, size);
    let (map, source) = (check.map, &adjacencies.source);
    check.input(&map.roster);
    check.input(&map.geometry);
    for row in adjacencies.rows.iter().filter(|row| !lacks_type_column(row)) {
        let [x1, y1, x2, y2] = row.coordinates;
        let problems = [(x1, y1), (x2, y2)]
            .into_iter()
            .filter_map(|(x, y)| point_problem(map, source, *size, row, [x, y]));
        let faults =
            problems.map(|problem| (fault_in(source, row).value(source.text(problem.0)), problem));
        let title = check.titles();
        check.report_together(faults, |problems| {
            let place = |(span, problem, _): &(Span, String, &str)| source.at(*span).label(problem);
            let (from, to) = (title(row.from.value), title(row.to.value));
            Finding::new(
                place(&problems[0]),
                format!(
                    "the line of the crossing from {from} to {to} has a point that is {}",
                    problems[0].1
                ),
            )
            .also(problems[1..].iter().map(place))
            .advise(problems[0].2)
        });
    }
}

/// The span of a faulty point, what is wrong with it, and advice.
fn point_problem(
    map: &Map,
    source: &Source,
    size: Size,
    row: &Adjacency,
    [x, y]: [Span; 2],
) -> Option<(Span, String, &'static str)> {
    const AUTOMATIC: &str =
        "write -1 for all four coordinates, and the game draws the line by itself";
    if let Some(field) = [x, y]
        .into_iter()
        .find(|&field| !field.is_empty() && !number::is_decimal(source.slice(field)))
    {
        return Some((field, "not a number".to_owned(), AUTOMATIC));
    }
    let point =
        Point::read(source, x, y).filter(|point| (point.x.value, point.y.value) != (-1.0, -1.0))?;
    if point.spot(size).on_map(size).is_none() {
        return Some((point.span(), "off the map".to_owned(), AUTOMATIC));
    }
    let (roster, geometry) = (map.roster.as_ref().ok()?, map.geometry.as_ref().ok()?);
    let ends = [roster.get_judged(row.from.value)?, roster.get_judged(row.to.value)?];
    let is_near =
        |point| ends.iter().any(|end| positions::is_near(geometry, point, LINE_REACH, end));
    let help = match is_near(point.upside_down(size)) {
        true => {
            "this y fits if counted from the top, but the game counts from the bottom: write the map's height minus it"
        }
        false => AUTOMATIC,
    };
    (!is_near(point)).then(|| {
        (
            point.span(),
            format!("far from both, {}", positions::whereabouts(roster, geometry, point)),
            help,
        )
    })
}

pub(super) fn adjacency_redundant(check: &mut Check) {
    needs!(check: adjacencies);
    let source = &adjacencies.source;
    let roster = check.input(&check.map.roster);
    check.input(&check.map.geometry);
    let mut firsts = FxHashMap::default();
    for row in &adjacencies.rows {
        let (from, to) = (row.from.value, row.to.value);
        let first = *firsts.entry((from.min(to), from.max(to))).or_insert(row.span);
        let touch = roster.and_then(|roster| {
            Some(roster.touch(roster.get_judged(from)?, roster.get_judged(to)?))
        });
        let problem = match touch {
            _ if first != row.span => "is listed twice",
            Some(true) => "joins provinces that touch already",
            _ => continue,
        };
        let route = route(check, row);
        check.report(fault_in(source, row), || {
            Finding::new(source.at(row.span), format!("the adjacency {route} {problem}"))
                .also((first != row.span).then(|| source.at(first).label("first here")))
                .advise("delete the row, unless it is there for a crossing penalty")
        });
    }
}

pub(super) fn canal_between_land(check: &mut Check) {
    needs!(check: adjacencies, provinces);
    let is_land = |id| provinces.get_judged(id).is_some_and(|province| province.kind == Kind::Land);
    for row in adjacencies
        .rows
        .iter()
        .filter(|row| row.kind.value == "canal" && is_land(row.from.value) && is_land(row.to.value))
    {
        let route = route(check, row);
        check.report(fault_in(&adjacencies.source, row), || {
            Finding::new(adjacencies.source.at(row.span), format!("the canal {route} joins two land provinces"))
                .advise("a canal's From and To are the seas that it joins, and Through is the land that it crosses")
        });
    }
}

pub(super) fn canal_image_missing(check: &mut Check) {
    needs!(check: default_map);
    for (canal, image) in default_map.canals.iter().zip(&check.map.canal_images) {
        let Some(gap) = image.as_ref().err().filter(|gap| gap.cause == Cause::Absent) else {
            continue;
        };
        if GAME_CANALS.contains(&&*canal.name.value) && !check.map.stack.knows_all_of("map") {
            check.could_not_check(gap);
            continue;
        }
        let wanted = check.path_in_mod(&gap.file);
        check.report(Fingerprint::of(&default_map.source).name(&canal.name.value), || {
            Finding::new(default_map.source.at(canal.name.span), format!("the canal {} has no bitmap {}", quote(&canal.name.value), gap.file))
                .also([wanted.whole().label("is missing")])
                .advise("draw the canal in a small bitmap with the palette of rivers.bmp, or remove its definition")
        });
    }
}

pub(super) fn canal_outside_map(check: &mut Check) {
    needs!(check: default_map, size);
    for (canal, image) in default_map.canals.iter().zip(&check.map.canal_images) {
        let (Some([x, y]), Some(image)) = (canal.corner, check.input(image)) else { continue };
        let extent = image.header.size;
        let sides = [("x", x, extent.width, size.width), ("y", y, extent.height, size.height)];
        let outside: Vec<_> = sides
            .iter()
            .filter(|(_, start, length, room)| {
                start.value < 0.0 || start.value + f64::from(*length) > f64::from(*room)
            })
            .collect();
        let Some(&&(_, first, ..)) = outside.first() else { continue };
        check.report(
            Fingerprint::of(&default_map.source)
                .name(&canal.name.value)
                .value(x.value)
                .value(y.value),
            || {
                let ranges = outside.iter().map(|(key, _, length, room)| {
                    format!("{key} from 0 to {}", room.saturating_sub(*length))
                });
                let message = format!(
                    "the canal {}, {extent} pixels at {},{}, reaches off the map",
                    quote(&canal.name.value),
                    x.value,
                    y.value
                );
                Finding::new(default_map.source.at(first.span), message).advise(format!(
                    "x and y are its bottom left corner, with y counted from the bottom: keep {}",
                    list(ranges)
                ))
            },
        );
    }
}

pub(super) fn canal_without_object(check: &mut Check) {
    needs!(check: default_map, ambient_objects);
    for canal in
        default_map.canals.iter().filter(|canal| !ambient_objects.names.contains(&canal.name.value))
    {
        check.report(Fingerprint::of(&default_map.source).name(&canal.name.value), || {
            Finding::new(default_map.source.at(canal.name.span), format!("no ambient object is named after the canal {}", quote(&canal.name.value)))
                .also([ambient_objects.source.whole().label("should hold it")])
                .advise("add an object of that name with `hidden_on_start = yes`, to show the canal once it is built")
        });
    }
}
