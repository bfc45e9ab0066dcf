//! Moves every coordinate in the map's text files, and rebuilds the frame.

use std::sync::Arc;

use super::judge::Judge;
use crate::edit::images::Canvas;
use crate::edit::text::Edit;
use crate::edit::{ChangeSet, Reason, frame, need, parse};
use crate::formats::Size;
use crate::formats::script::Item;
use crate::game::{Id, Kind};
use crate::map::files::Point;
use crate::map::{Input, Map};
use crate::ops::draft::Draft;
use crate::source::{Source, Spanned};
use crate::wording::{count, list};

/// What a point should lie near.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Home {
    Provinces([Id; 2]),
    Kind(Kind),
    Unknown,
}

/// The points of one kind in one file.
pub(super) struct Points {
    pub source: Arc<Source>,
    pub all: Vec<(Point, Home)>,
}

/// If the map `was_resized` by hand, some of its files may have been moved already.
pub(super) fn follow(
    draft: &mut Draft,
    map: &Map,
    canvas: Canvas,
    was_resized: bool,
) -> Result<(), Reason> {
    let files = gather(map)?;
    let below =
        map.lower().filter(|_| was_resized).and_then(|it| gather(it).ok()).unwrap_or_default();
    let judge = |file: &Points| Judge::new(map, file, &below, canvas.shift).filter(|_| was_resized);
    let verdict = |file: &Points| judge(file)?.of_file(file);
    // A file that tells nothing by itself goes with positions.txt, which comes first.
    let usual = files.first().and_then(verdict).unwrap_or(true);
    let mut changes = ChangeSet::default();
    let (mut total, mut done, mut cut_off) = (0, Vec::new(), Vec::new());
    for (number, file) in files.iter().enumerate().filter(|(_, it)| !it.all.is_empty()) {
        let (judge, as_a_whole) = (judge(file), verdict(file).unwrap_or(usual));
        let groups = file.all.chunk_by(|(_, one), (_, next)| one == next);
        let with_shift = groups.flat_map(|group| {
            let moves = judge.as_ref().and_then(|it| it.of_group(group)).unwrap_or(as_a_whole);
            group.iter().map(move |(point, _)| (point, if moves { canvas.shift } else { [0, 0] }))
        });
        let mut edits = Vec::new();
        for (point, shift) in with_shift {
            total += usize::from(shift != [0, 0]);
            let [x, y] = shifted(*point, shift, canvas);
            edits.extend(
                [(point.x, x), (point.y, y)]
                    .into_iter()
                    .filter_map(|(old, new)| rewrite(&file.source, old, new)),
            );
            let is_lost = !was_resized
                && number > 0
                && is_within([point.x.value, point.y.value], canvas.old)
                && !is_within([x, y], canvas.new);
            cut_off.extend(is_lost.then(|| file.source.at(point.span())));
        }
        changes.edit(&file.source, edits)?;
        done.extend((!as_a_whole && canvas.shift != [0, 0]).then(|| file.source.name()));
    }
    if let Some(climate) = present(map.climate())? {
        let equator = |source| {
            Some(parse(source).ok()?.root().get("equator_y_on_province_image")?.decimal()?.value)
        };
        let inherited = map.lower().and_then(|it| equator(&it.climate().as_ref().ok()?.source));
        let script = parse(&climate.source)?;
        let own = script.root().get("equator_y_on_province_image").and_then(Item::decimal);
        // It is counted from the bottom, as every y is.
        let north = canvas.shift[1] as f64;
        let own = own.filter(|it| !was_resized || (usual && inherited != Some(it.value - north)));
        changes.edit(
            &climate.source,
            Vec::from_iter(own.and_then(|it| rewrite(&climate.source, it, it.value + north))),
        )?;
    }
    if let Some(objects) = present(map.ambient_objects())? {
        let script = parse(&objects.source)?;
        if !(was_resized && frame::fits(&script, canvas.new)) {
            changes.edit(&objects.source, frame::rebuild(&script, canvas.new))?;
        }
    }
    draft.step(changes);
    let [east, north] = canvas.shift;
    draft.details.extend(
        (total > 0).then(|| {
            format!("It adds {east} to x and {north} to y, in {}.", count(total, "point"))
        }),
    );
    draft.details.extend(
        (!done.is_empty()).then(|| format!("The points of {} were moved already.", list(done))),
    );
    draft.decide("The crop leaves these points off the map.", cut_off);
    Ok(())
}

/// A picture that was only turned around the world keeps all its points, across the seam.
fn shifted(point: Point, [east, north]: [i64; 2], canvas: Canvas) -> [f64; 2] {
    let x = point.x.value + east as f64;
    let is_turned = east != 0 && canvas.old == canvas.new && canvas.shift[1] == 0;
    [
        if is_turned { x.rem_euclid(canvas.new.width.into()) } else { x },
        point.y.value + north as f64,
    ]
}

fn is_within([x, y]: [f64; 2], size: Size) -> bool {
    (0.0..=size.width.into()).contains(&x) && (0.0..=size.height.into()).contains(&y)
}

/// Writes the new number with as many decimals as the old one has.
fn rewrite(source: &Source, old: Spanned<f64>, new: f64) -> Option<Edit> {
    let after_point = source.slice(old.span).iter().skip_while(|&&byte| byte != b'.').skip(1);
    let decimals = after_point.take_while(|byte| byte.is_ascii_digit()).count().min(9);
    (new != old.value).then(|| (old.span, format!("{new:.decimals$}").into_bytes()))
}

/// A file that is there must be readable, or its points would stay behind.
fn present<T>(input: &Input<T>) -> Result<Option<&T>, Reason> {
    match input {
        Err(unavailable) if unavailable.cause.is_missing_file() => Ok(None),
        _ => need(input).map(Some),
    }
}

fn gather(map: &Map) -> Result<Vec<Points>, Reason> {
    let mut files = Vec::new();
    let mut add = |source: &Arc<Source>, all: Vec<(Point, Home)>| {
        files.push(Points { source: Arc::clone(source), all })
    };
    let pairs = |list: Item| {
        let spans: Vec<_> = list.words().map(Item::span).collect();
        Vec::from_iter(
            spans.as_chunks().0.iter().filter_map(|&[x, y]| Point::read(list.source(), x, y)),
        )
    };
    let script = parse(&need(map.positions())?.source)?;
    let entries = script
        .root()
        .blocks()
        .filter_map(|it| Some((it, Home::Provinces([it.key_integer()?.value; 2]))));
    let points = entries
        .flat_map(|(entry, home)| entry.all("position").flat_map(pairs).map(move |it| (it, home)));
    add(&script.source, points.filter(|(point, _)| point.is_placed()).collect());

    let default_map = need(map.default_map())?;
    let corners = default_map.canals.iter().filter_map(|canal| canal.corner);
    add(&default_map.source, corners.map(|[x, y]| (Point { x, y }, Home::Unknown)).collect());
    if let Some(file) = present(map.adjacencies())? {
        let ends = file.rows.iter().flat_map(|row| {
            let points = row
                .coordinates
                .as_chunks()
                .0
                .iter()
                .filter_map(|&[x, y]| Point::read(&file.source, x, y));
            points.map(|point| (point, Home::Provinces([row.from.value, row.to.value])))
        });
        // A coordinate of -1 is left to the game.
        add(&file.source, ends.filter(|(it, _)| it.x.value >= 0.0 && it.y.value >= 0.0).collect());
    }
    for file in present(map.lakes())?.into_iter().flatten() {
        let corners = file.strips.iter().flat_map(|(_, numbers)| numbers.as_chunks().0);
        add(
            &file.source,
            corners.map(|&[x, y]| (Point { x, y }, Home::Kind(Kind::Lake))).collect(),
        );
    }
    for file in present(map.trade_nodes())?.into_iter().flatten() {
        let script = parse(&file.source)?;
        let links = script.root().blocks().flat_map(|node| node.all("outgoing"));
        let lines = links.flat_map(|link| {
            let path = Vec::from_iter(link.all("path").flat_map(Item::integers).map(|it| it.value));
            let home = path
                .first()
                .zip(path.last())
                .map_or(Home::Unknown, |(&first, &last)| Home::Provinces([first, last]));
            link.all("control").flat_map(pairs).map(move |point| (point, home))
        });
        add(&file.source, lines.collect());
    }
    if let Some(file) = present(map.ambient_objects())? {
        let script = parse(&file.source)?;
        let kinds = script.root().all("type").filter(|&it| !frame::is_frame(it));
        let place = |position: Item| match Vec::from_iter(position.words())[..] {
            [x, _, y] => Some((Point::read(&file.source, x.span(), y.span())?, Home::Unknown)),
            _ => None,
        };
        add(
            &file.source,
            kinds
                .flat_map(|it| it.all("object"))
                .flat_map(|it| it.all("position"))
                .filter_map(place)
                .collect(),
        );
    }
    Ok(files)
}
