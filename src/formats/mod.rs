//! From bytes to values with spans. Nothing here knows of provinces, prints, panics on its input
//! or recurses on it.

pub(crate) mod bits;
pub(crate) mod bmp;
pub(crate) mod dds;
mod error;
pub(crate) mod invisible;
pub(crate) mod limits;
pub(crate) mod line_ends;
mod little_endian;
pub(crate) mod localisation;
pub(crate) mod number;
pub(crate) mod schema;
pub(crate) mod script;
mod signature;
pub(crate) mod table;
pub(crate) mod text;

pub(crate) use error::{Dialect, FileError, SyntaxError, SyntaxErrorKind};

use std::fmt;

/// A color, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rgb(pub u32);

impl Rgb {
    pub const BLACK: Self = Self::new(0, 0, 0);
    pub const WHITE: Self = Self::new(255, 255, 255);

    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// The sum of the differences of the channels.
    pub fn distance(self, other: Self) -> u32 {
        self.channels().iter().zip(other.channels()).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
    }

    /// Whether the eye takes them for the same.
    pub fn looks_like(self, other: Self) -> bool {
        self.distance(other) <= 30
    }

    pub fn is_black_or_white(self) -> bool {
        self == Self::BLACK || self == Self::WHITE
    }

    /// `#rrggbb`, which image editors take in their color pickers.
    pub fn hex(self) -> String {
        format!("#{:06x}", self.0)
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.channels();
        write!(f, "{red},{green},{blue}")
    }
}

/// An image's size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub fn pixels(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Whether one is the other at another scale, to within a hundredth.
    pub fn has_shape_of(self, other: Self) -> bool {
        let ours = u64::from(self.width) * u64::from(other.height);
        ours.abs_diff(u64::from(other.width) * u64::from(self.height)) * 100 <= ours
    }

    pub fn half(self) -> Self {
        Self { width: self.width / 2, height: self.height / 2 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
