//! positions.txt: where each province's city, units and port stand.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::formats::script::Item;
use crate::formats::{Size, number};
use crate::game::{Id, Slot};
use crate::map::pixels::Spot;
use crate::source::{Source, Span, Spanned};

pub(crate) struct Positions {
    pub source: Arc<Source>,
    /// In the file's order. An id may occur twice, and both count.
    pub entries: Vec<PositionEntry>,
}

pub(crate) struct PositionEntry {
    pub id: Spanned<Id>,
    /// City, unit, port and trade node, where `position` is a list of 14.
    points: Option<[Option<Point>; 4]>,
}

/// Two numbers in game coordinates, where y rises from the bottom.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub x: Spanned<f64>,
    pub y: Spanned<f64>,
}

impl Point {
    pub fn read(source: &Source, x: Span, y: Span) -> Option<Self> {
        let read = |span| number::decimal(source.slice(span)).map(|value| Spanned { value, span });
        Some(Self { x: read(x)?, y: read(y)? })
    }

    /// The point whose [`Self::span`] this is.
    pub fn within(source: &Source, span: Span) -> Option<Self> {
        let is_of_number = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+');
        let bytes = source.slice(span);
        let first = bytes.iter().take_while(is_of_number).count();
        let last = bytes.iter().rev().take_while(is_of_number).count();
        let Range { start, end } = span.range();
        let (x, y) = (Span::new(start, start + first), Span::new(end - last, end));
        Self::read(source, x, y).filter(|_| first + last < bytes.len())
    }

    pub fn spot(self, size: Size) -> Spot {
        Spot::of_game_point(self.x.value, self.y.value, size)
    }

    /// The game's tools write 0,0 for a point that nobody has placed.
    pub fn is_placed(self) -> bool {
        (self.x.value, self.y.value) != (0.0, 0.0)
    }

    /// The point that was meant, if its y was read off an image editor.
    pub fn upside_down(self, size: Size) -> Self {
        Self { y: Spanned { value: f64::from(size.height) - 1.0 - self.y.value, ..self.y }, ..self }
    }

    pub fn span(self) -> Span {
        self.x.span.to(self.y.span)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x.value, self.y.value)
    }
}

impl Positions {
    pub(super) fn read(root: Item) -> Self {
        let entry = |item: Item| {
            Some(PositionEntry {
                id: item.key_integer()?,
                points: item.get("position").and_then(read_points),
            })
        };
        Self {
            source: Arc::clone(root.source()),
            entries: root.children().filter_map(entry).collect(),
        }
    }

    pub(in crate::map) fn append(&mut self, later: Self) {
        // With room for all entries, none is copied as the list grows.
        const BYTES_OF_A_SHORT_ENTRY: usize = 200;
        let expected = self.source.bytes.len() / BYTES_OF_A_SHORT_ENTRY;
        self.entries.reserve(expected.saturating_sub(self.entries.len()));
        self.entries.extend(later.entries);
    }
}

fn read_points(position: Item) -> Option<[Option<Point>; 4]> {
    const TRADE_NODE: usize = 4;
    let mut words = position.words();
    let mut numbers = [Span::default(); 14];
    for number in &mut numbers {
        *number = words.next()?.span();
    }
    let point =
        |pair: usize| Point::read(position.source(), numbers[pair * 2], numbers[pair * 2 + 1]);
    let pairs = [Slot::City as usize, Slot::Unit as usize, Slot::Port as usize, TRADE_NODE];
    words.next().is_none().then(|| pairs.map(point))
}

impl PositionEntry {
    /// Where the marker of a trade node stands, if this province is the node's location.
    pub fn trade_node_point(&self) -> Option<Point> {
        self.points.and_then(|[.., trade_node]| trade_node)
    }

    pub fn point(&self, slot: Slot) -> Option<Point> {
        let [city, unit, port, _] = self.points?;
        match slot {
            Slot::City => city,
            Slot::Unit => unit,
            Slot::Port => port,
        }
    }
}
