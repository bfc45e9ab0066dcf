//! DDS texture headers.

use std::fmt;

use nom::bytes::complete::take;
use nom::number::complete::le_u32;
use nom::{IResult, Parser};

use super::{Flaw, Size, limits, signature};

pub(crate) const HEADER_BYTES: usize = 128;
const HAS_FOUR_CC: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    Uncompressed {
        depth: u32,
    },
    /// Named by four letters, such as `DXT1`.
    Named([u8; 4]),
}

impl Encoding {
    pub const DXT1: Self = Self::Named(*b"DXT1");
    pub const DXT3: Self = Self::Named(*b"DXT3");
    pub const DXT5: Self = Self::Named(*b"DXT5");
    /// The real format is in a further header, which the game's DirectX 9 does not know.
    pub const DX10: Self = Self::Named(*b"DX10");
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Uncompressed { .. } => f.write_str("uncompressed"),
            Self::Named(name) => write!(f, "{}", name.escape_ascii()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub size: Size,
    pub encoding: Encoding,
    /// The full picture and its mipmaps.
    pub levels: u32,
}

fn header(input: &[u8]) -> IResult<&[u8], Header, ()> {
    let (input, (_, height, width, _, levels)) =
        (take(12_usize), le_u32, le_u32, take(8_usize), le_u32).parse(input)?;
    let (input, (_, flags, name, depth, _)) =
        (take(48_usize), le_u32, le_u32, le_u32, take(36_usize)).parse(input)?;
    let encoding = match flags & HAS_FOUR_CC {
        0 => Encoding::Uncompressed { depth },
        _ => Encoding::Named(name.to_le_bytes()),
    };
    Ok((input, Header { size: Size { width, height }, encoding, levels: levels.max(1) }))
}

impl Header {
    /// `start` holds the first [`HEADER_BYTES`] of a file of `length` bytes.
    pub fn parse(start: &[u8], length: u64) -> Result<Self, Flaw> {
        if !start.starts_with(b"DDS ") {
            return Err(signature::not_an_image(start, "DDS"));
        }
        let (_, header) =
            header(start).map_err(|_| Flaw::unreadable("it is cut short in its header"))?;
        limits::check_image_size(header.size, limits::IMAGE_PIXELS)?;
        let needed = HEADER_BYTES as u64 + header.fewest_data_bytes();
        if length < needed { Err(Flaw::cut_short(length, needed)) } else { Ok(header) }
    }

    /// A lower bound: it leaves out the rounding up to whole blocks, on which tools differ.
    fn fewest_data_bytes(&self) -> u64 {
        let depth = match self.encoding {
            Encoding::Uncompressed { depth } => u64::from(depth.min(128)),
            Encoding::DXT1 => 4,
            Encoding::DXT3 | Encoding::DXT5 => 8,
            Encoding::Named(_) => 0,
        };
        let Size { width, height } = self.size;
        let level_pixels = |level| Size { width: width >> level, height: height >> level }.pixels();
        (0..self.levels.min(u32::BITS)).map(level_pixels).sum::<u64>() * depth / 8
    }
}
