//! Where a finding is: a file, a span of text, or a box of pixels.

use std::fmt;
use std::sync::Arc;

use super::{Source, Span};

/// A pixel as an image editor counts it, from the top left. Ordered as one reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pixel {
    pub y: u32,
    pub x: u32,
}

impl fmt::Display for Pixel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A rectangle in image coordinates, with its edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PixelBox {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl PixelBox {
    pub fn around(pixels: impl IntoIterator<Item = Pixel>) -> Option<Self> {
        pixels.into_iter().map(Self::from).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    pub fn top_left(self) -> Pixel {
        Pixel { x: self.left, y: self.top }
    }

    pub fn width(self) -> u32 {
        self.right - self.left + 1
    }

    pub fn height(self) -> u32 {
        self.bottom - self.top + 1
    }
}

impl From<Pixel> for PixelBox {
    fn from(Pixel { x, y }: Pixel) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    File,
    Text(Span),
    Pixels(PixelBox),
}

/// A place in one of the map's files.
#[derive(Clone, Debug)]
pub struct Location {
    pub(crate) source: Arc<Source>,
    pub(crate) place: Place,
    pub(crate) label: String,
}

impl Location {
    /// The file, relative to its layer's root, with forward slashes.
    pub fn file(&self) -> &str {
        &self.source.path
    }

    /// In a text file, the line and column, both from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.span().map(|span| self.source.line_and_column(span.start))
    }

    /// In a bitmap, the x and y of the top left pixel, as an image editor shows them.
    pub fn pixel(&self) -> Option<(u32, u32)> {
        self.pixels().map(|pixels| (pixels.left, pixels.top))
    }

    pub(crate) fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    pub(crate) fn span(&self) -> Option<Span> {
        match self.place {
            Place::Text(span) => Some(span),
            Place::File | Place::Pixels(_) => None,
        }
    }

    pub(crate) fn pixels(&self) -> Option<PixelBox> {
        match self.place {
            Place::Pixels(pixels) => Some(pixels),
            Place::File | Place::Text(_) => None,
        }
    }
}

impl Source {
    pub fn whole(self: &Arc<Self>) -> Location {
        self.locate(Place::File)
    }

    pub fn at(self: &Arc<Self>, span: Span) -> Location {
        self.locate(Place::Text(span))
    }

    pub fn at_pixels(self: &Arc<Self>, pixels: impl Into<PixelBox>) -> Location {
        self.locate(Place::Pixels(pixels.into()))
    }

    /// The game counts rows from the bottom.
    pub fn game_y(&self, image_y: u32) -> u32 {
        self.image_height.saturating_sub(image_y + 1)
    }

    fn locate(self: &Arc<Self>, place: Place) -> Location {
        Location { source: Arc::clone(self), place, label: String::new() }
    }
}
