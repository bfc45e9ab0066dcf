//! The frame of the map: a row of objects in ambient_object.txt along its top, and one along its bottom.

use super::text::{self, Edit};
use super::{blocks, members};
use crate::formats::Size;
use crate::formats::script::{Item, Script};
use crate::source::Span;

/// How many pixels of an edge one object covers.
const PIECE: u32 = 512;
/// Half of the least step by which a map grows.
const LEEWAY: f64 = 128.0;

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Top,
    Bottom,
}

impl Edge {
    /// Of a `type` block.
    fn of(kind: Item) -> Option<Self> {
        let name = kind.get("type")?.text()?.value.to_ascii_lowercase();
        let mut edges = [Self::Top, Self::Bottom].into_iter();
        edges.find(|edge| name.contains("frame") && name.contains(edge.name()))
    }

    fn name(self) -> &'static str {
        if self == Self::Top { "top" } else { "bottom" }
    }

    fn y(self, size: Size) -> u32 {
        if self == Self::Top { size.height } else { 1 }
    }

    /// The x and y of each object, from the west.
    fn places(self, size: Size) -> impl Iterator<Item = [u32; 2]> {
        let y = self.y(size);
        (0..size.width).step_by(PIECE as usize).map(move |x| [x, y])
    }
}

/// Whether a `type` block is a part of the frame.
pub(crate) fn is_frame(kind: Item) -> bool {
    Edge::of(kind).is_some()
}

/// An ambient_object.txt that holds a frame, and nothing else.
pub(crate) fn new_file(size: Size) -> String {
    let edge = |edge: Edge| {
        let name = edge.name();
        let object = |[x, y]: [u32; 2]| {
            let body = format!(
                "name = \"frame_{name}_{x}\"\nhidden_on_start = no\n\
                 position = {{ {x}.000 18.000 {y}.000 }}\nrotation = {{ 0.000 0.000 0.000 }}"
            );
            members::block("object", &body)
        };
        let objects = Vec::from_iter(edge.places(size).map(object)).join("\n");
        let body = format!(
            "type = \"frame_{name}_left_entity\"\nuse_animation = no\nalways_visible = yes\n{objects}"
        );
        members::block("type", &body) + "\n"
    };
    [Edge::Top, Edge::Bottom].map(edge).join("\n")
}

/// Whether the file's frame lies along the edges of a map of this size, also if it was laid by eye.
pub(crate) fn fits(script: &Script, size: Size) -> bool {
    [Edge::Top, Edge::Bottom].into_iter().all(|edge| {
        let Row { pieces, is_scaled, .. } = Row::along(edge, script);
        let (y, width) = (f64::from(edge.y(size)), f64::from(size.width));
        let reaches_the_east = |last: &FramePiece| {
            (-LEEWAY..f64::from(PIECE)).contains(&(last.x + f64::from(PIECE) - width))
        };
        pieces.iter().all(|piece| (piece.y - y).abs() <= LEEWAY)
            && (is_scaled || pieces.last().is_none_or(reaches_the_east))
    })
}

/// Lays the file's own frame along the edges of a map of this size. Objects are copied or deleted
/// as its width asks.
pub(crate) fn rebuild(script: &Script, size: Size) -> Vec<Edit> {
    let mut edits = Vec::new();
    for edge in [Edge::Top, Edge::Bottom] {
        let Row { kinds, pieces, is_scaled } = Row::along(edge, script);
        let places: Vec<_> = edge.places(size).collect();
        if is_scaled {
            edits.extend(pieces.iter().map(|piece| piece.moved_to(places[0])[1].clone()));
            continue;
        }
        edits.extend(pieces.iter().zip(&places).flat_map(|(piece, &place)| piece.moved_to(place)));
        if let Some(last) = pieces.last() {
            edits.extend(places.iter().skip(pieces.len()).map(|&place| last.copy_at(place)));
        }
        let spare = pieces.get(places.len()..).unwrap_or_default();
        for &kind in &kinds {
            let is_spare = |object: &Item| spare.iter().any(|it| it.object.span() == object.span());
            let objects: Vec<_> = kind.all("object").filter(is_spare).collect();
            let is_emptied = !objects.is_empty() && objects.len() == kind.all("object").count();
            edits.extend(
                if is_emptied { vec![kind] } else { objects }.into_iter().map(blocks::delete),
            );
        }
    }
    edits
}

/// The frame along one edge.
struct Row<'a> {
    /// Its `type` blocks.
    kinds: Vec<Item<'a>>,
    /// From the west.
    pieces: Vec<FramePiece<'a>>,
    /// Nothing tells how wide an object of another scale is, so those only follow the edge.
    is_scaled: bool,
}

impl<'a> Row<'a> {
    fn along(edge: Edge, script: &'a Script) -> Self {
        let kinds: Vec<_> =
            script.root().all("type").filter(|&it| Edge::of(it) == Some(edge)).collect();
        let mut pieces: Vec<_> =
            kinds.iter().flat_map(|it| it.all("object")).filter_map(FramePiece::read).collect();
        pieces.sort_by(|one, other| one.x.total_cmp(&other.x));
        let mut scales = kinds.iter().filter_map(|it| it.get("scale")?.decimal());
        Self { is_scaled: scales.any(|it| it.value != 1.0), kinds, pieces }
    }
}

struct FramePiece<'a> {
    object: Item<'a>,
    x: f64,
    y: f64,
    /// Of its x and its y.
    spans: [Span; 2],
}

impl<'a> FramePiece<'a> {
    fn read(object: Item<'a>) -> Option<Self> {
        let [x, _, y] = Vec::from_iter(object.get("position")?.words())[..] else { return None };
        Some(Self {
            object,
            x: x.decimal()?.value,
            y: y.decimal()?.value,
            spans: [x.span(), y.span()],
        })
    }

    fn moved_to(&self, place: [u32; 2]) -> [Edit; 2] {
        [0, 1].map(|it| (self.spans[it], format!("{}.000", place[it]).into_bytes()))
    }

    /// Writes a copy after it.
    fn copy_at(&self, place: [u32; 2]) -> Edit {
        let source = self.object.source();
        let whole = text::with_quotes(source, self.object.key_span()).to(self.object.span());
        let within = |(span, new): Edit| {
            (Span { start: span.start - whole.start, end: span.end - whole.start }, new)
        };
        let copy = text::apply(source.slice(whole), &self.moved_to(place).map(within));
        let before = text::surroundings(source, whole).0;
        let indentation = &before[..before.len() - before.trim_ascii_start().len()];
        let end = whole.range().end;
        text::insert(end, [text::line_end(source, end).as_bytes(), indentation, &copy].concat())
    }
}
