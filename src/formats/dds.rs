//! DDS texture headers.

use std::fmt;

use super::little_endian::u32_at;
use super::{FileError, Size, limits, signature};

/// Enough for the header, and for the format in a DX10 header after it.
pub(crate) const HEADER_BYTES: usize = PLAIN_HEADER + 4;
const PLAIN_HEADER: usize = 128;
const HAS_FOUR_CC: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    Uncompressed {
        depth: u32,
    },
    /// Named by four letters, such as `DXT1`, or by a number in their place.
    Named([u8; 4]),
    /// The format is in a further header, which DirectX 9 does not know.
    Dx10 {
        format: u32,
    },
}

impl Encoding {
    pub const DXT1: Self = Self::Named(*b"DXT1");
    pub const DXT3: Self = Self::Named(*b"DXT3");
    pub const DXT5: Self = Self::Named(*b"DXT5");

    pub fn is_dxt(self) -> bool {
        matches!(self, Self::Named([b'D', b'X', b'T', b'1'..=b'5']))
    }

    pub fn is_uncompressed(self) -> bool {
        match self {
            Self::Uncompressed { .. } => true,
            Self::Named(code) => numbered_format(u32::from_le_bytes(code)).is_some(),
            Self::Dx10 { .. } => false,
        }
    }

    /// The form that baselines store, which must never change.
    pub fn code(self) -> String {
        match self {
            Self::Uncompressed { .. } => "uncompressed".to_owned(),
            Self::Named(code) => code.escape_ascii().to_string(),
            Self::Dx10 { .. } => "DX10".to_owned(),
        }
    }
}

/// The name that an image editor's export dialog gives it.
impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Uncompressed { .. } => f.write_str("uncompressed"),
            Self::Dx10 { format } => match dx10_format(format) {
                Some(name) => write!(f, "{name} with a DX10 header"),
                None => write!(f, "format {format} with a DX10 header"),
            },
            Self::Named(code) => {
                let number = u32::from_le_bytes(code);
                match (&code, numbered_format(number)) {
                    (_, Some(name)) => write!(f, "uncompressed {name}"),
                    (b"ATI1" | b"BC4U" | b"BC4S", _) => write!(f, "BC4 ({})", self.code()),
                    (b"ATI2" | b"BC5U" | b"BC5S", _) => write!(f, "BC5 ({})", self.code()),
                    _ if code.iter().all(u8::is_ascii_graphic) => f.write_str(&self.code()),
                    _ => write!(f, "format {number}"),
                }
            }
        }
    }
}

/// The values of Direct3D 9's `D3DFORMAT` that stand in place of four letters.
fn numbered_format(number: u32) -> Option<&'static str> {
    Some(match number {
        36 => "A16B16G16R16",
        110 => "Q16W16V16U16",
        111 => "R16F",
        112 => "G16R16F",
        113 => "A16B16G16R16F",
        114 => "R32F",
        115 => "G32R32F",
        116 => "A32B32G32R32F",
        117 => "CxV8U8",
        _ => return None,
    })
}

/// The values of `DXGI_FORMAT` that image editors write.
fn dx10_format(number: u32) -> Option<&'static str> {
    Some(match number {
        1..=4 => "R32G32B32A32",
        9..=14 => "R16G16B16A16",
        23..=25 => "R10G10B10A2",
        27..=32 => "R8G8B8A8",
        48..=52 => "R8G8",
        60..=64 => "R8",
        70..=72 => "BC1",
        73..=75 => "BC2",
        76..=78 => "BC3",
        79..=81 => "BC4",
        82..=84 => "BC5",
        87 | 90 | 91 => "B8G8R8A8",
        88 | 92 | 93 => "B8G8R8X8",
        94..=96 => "BC6H",
        97..=99 => "BC7",
        _ => return None,
    })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub size: Size,
    pub encoding: Encoding,
    /// The full picture and its mipmaps.
    pub levels: u32,
}

fn header(file: &[u8]) -> Option<Header> {
    let at = |offset| u32_at(file.get(..PLAIN_HEADER)?, offset);
    let (height, width, levels) = (at(12)?, at(16)?, at(28)?);
    let (flags, code, depth) = (at(80)?, at(84)?, at(88)?);
    let encoding = match &code.to_le_bytes() {
        _ if flags & HAS_FOUR_CC == 0 => Encoding::Uncompressed { depth },
        b"DX10" => Encoding::Dx10 { format: u32_at(file, PLAIN_HEADER)? },
        code => Encoding::Named(*code),
    };
    Some(Header { size: Size { width, height }, encoding, levels: levels.max(1) })
}

impl Header {
    /// `start` holds the first [`HEADER_BYTES`] of a file of `length` bytes.
    pub fn parse(start: &[u8], length: u64) -> Result<Self, FileError> {
        if !start.starts_with(b"DDS ") {
            return Err(signature::not_an_image(start, "DDS"));
        }
        let header =
            header(start).ok_or_else(|| FileError::unreadable("it is cut short in its header"))?;
        limits::check_image_size(header.size, limits::IMAGE_PIXELS)?;
        let needed = PLAIN_HEADER as u64 + header.fewest_data_bytes();
        if length < needed { Err(FileError::cut_short(length, needed)) } else { Ok(header) }
    }

    /// A lower bound: it leaves out the rounding up to whole blocks, on which tools differ.
    fn fewest_data_bytes(&self) -> u64 {
        let depth = match self.encoding {
            Encoding::Uncompressed { depth } => u64::from(depth.min(128)),
            Encoding::DXT1 => 4,
            Encoding::DXT3 | Encoding::DXT5 => 8,
            Encoding::Named(_) | Encoding::Dx10 { .. } => 0,
        };
        let Size { width, height } = self.size;
        let level_pixels = |level| Size { width: width >> level, height: height >> level }.pixels();
        (0..self.levels.min(u32::BITS)).map(level_pixels).sum::<u64>() * depth / 8
    }
}
