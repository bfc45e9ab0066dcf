//! BMP headers, and the run-length encoding of 8-bit files.
//!
//! The `image` crate hides the depth and the palette's length, which are the very things to check.

use super::little_endian::{u16_at, u32_at};
use super::{FileError, Rgb, Size, limits, signature};

/// Enough for the longest header and a full palette.
pub(crate) const HEADER_BYTES: usize = FILE_HEADER + 124 + 256 * 4;
const FILE_HEADER: usize = 14;
/// The header of OS/2, with 16-bit sizes and 3-byte palette entries.
const CORE_HEADER: u32 = 12;
/// The shortest header of Windows. That of OS/2 version 2 starts with the same fields, and may end
/// after any of them from the depth on.
const INFO_HEADER: u32 = 40;
const LONGEST_OS2_HEADER: u32 = 64;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    pub size: Size,
    /// Bits a pixel.
    pub depth: u16,
    /// Rows are normally stored from the bottom up.
    pub top_down: bool,
    pub run_length_encoded: bool,
    pub is_os2: bool,
    pub pixel_offset: u64,
    pub palette: Vec<Rgb>,
}

struct HeaderFields {
    pixel_offset: u32,
    header_size: u32,
    width: i32,
    height: i32,
    depth: u16,
    compression: u32,
    color_count: u32,
}

fn fields(file: &[u8]) -> Option<HeaderFields> {
    let (pixel_offset, header_size) = (u32_at(file, 10)?, u32_at(file, FILE_HEADER)?);
    if header_size == CORE_HEADER {
        return Some(HeaderFields {
            pixel_offset,
            header_size,
            width: u16_at(file, 18)?.into(),
            height: u16_at(file, 20)?.into(),
            depth: u16_at(file, 24)?,
            compression: 0,
            color_count: 0,
        });
    }
    let if_in_header = |offset| {
        let is_there = offset < FILE_HEADER + header_size as usize;
        u32_at(file, offset).map(|number| if is_there { number } else { 0 })
    };
    Some(HeaderFields {
        pixel_offset,
        header_size,
        width: u32_at(file, 18)?.cast_signed(),
        height: u32_at(file, 22)?.cast_signed(),
        depth: u16_at(file, 28)?,
        compression: if_in_header(30)?,
        color_count: if_in_header(46)?,
    })
}

impl HeaderFields {
    fn is_os2(&self) -> bool {
        self.header_size < INFO_HEADER || self.header_size == LONGEST_OS2_HEADER
    }

    /// What a valid file holds in place of plain or run-length rows.
    fn foreign_content(&self) -> Option<&'static str> {
        match (self.compression, self.depth) {
            (3, 1) if self.is_os2() => Some("an OS/2 bitmap with Huffman compression"),
            (4, 24) if self.is_os2() => Some("an OS/2 bitmap with 24-bit run-length compression"),
            (4, _) => Some("a JPEG image inside a BMP file"),
            (5, _) => Some("a PNG image inside a BMP file"),
            _ => None,
        }
    }
}

impl Header {
    /// `start` holds the first [`HEADER_BYTES`] of a file of `length` bytes.
    pub fn parse(start: &[u8], length: u64) -> Result<Self, FileError> {
        if !start.starts_with(b"BM") {
            return Err(signature::not_an_image(start, "BMP"));
        }
        let fields =
            fields(start).ok_or_else(|| FileError::unreadable("it is cut short in its header"))?;
        let HeaderFields { width, height, depth, .. } = fields;
        let palette_start = FILE_HEADER + fields.header_size as usize;
        let has_known_length = matches!(
            fields.header_size,
            CORE_HEADER | 16 | 20 | 24 | 28 | 32 | 36 | INFO_HEADER..=124
        );
        if let Some(content) = fields.foreign_content().filter(|_| has_known_length) {
            return Err(FileError::Renamed(content));
        }
        if !has_known_length
            || !matches!(depth, 1 | 2 | 4 | 8 | 16 | 24 | 32 | 64)
            || (fields.pixel_offset as usize) < palette_start
            || width <= 0
            || height == 0
        {
            return Err(FileError::unreadable("its header is damaged"));
        }
        let run_length_encoded = match (fields.compression, depth) {
            // 3 and 6 only say which bits hold which channel.
            (0, _) | (3 | 6, 16 | 24 | 32) => false,
            (1, 8) | (2, 4) => true,
            _ => {
                return Err(FileError::unreadable(
                    "it is compressed in a way that BMP readers do not know",
                ));
            }
        };
        let header = Self {
            size: Size { width: width.unsigned_abs(), height: height.unsigned_abs() },
            depth,
            top_down: height < 0,
            run_length_encoded,
            is_os2: fields.is_os2(),
            pixel_offset: fields.pixel_offset.into(),
            palette: palette(start, palette_start, &fields),
        };
        header.check_length(length)?;
        Ok(header)
    }

    fn check_length(&self, length: u64) -> Result<(), FileError> {
        let needed = if self.run_length_encoded {
            limits::check_image_size(self.size, limits::RLE_PIXELS)?;
            self.pixel_offset + 2
        } else {
            limits::check_image_size(self.size, limits::IMAGE_PIXELS)?;
            let earlier_rows = self.stride() as u64 * u64::from(self.size.height - 1);
            self.pixel_offset + earlier_rows + self.row_bytes() as u64
        };
        if length < needed { Err(FileError::cut_short(length, needed)) } else { Ok(()) }
    }

    pub fn row_bytes(&self) -> usize {
        (self.size.width as usize * usize::from(self.depth)).div_ceil(8)
    }

    /// Rows are padded to four bytes.
    pub fn stride(&self) -> usize {
        self.row_bytes().next_multiple_of(4)
    }

    /// Unpacks 8-bit run-length data into rows as an uncompressed file stores them.
    pub fn unpack(&self, mut data: &[u8]) -> Result<Vec<u8>, FileError> {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let mut rows = vec![0; self.stride() * height];
        let (mut x, mut y) = (0_usize, 0);
        while y < height {
            let row = &mut rows[y * self.stride()..][..width];
            let room = &mut row[x.min(width)..];
            data = match *data {
                [0, 0, ref rest @ ..] => {
                    (x, y) = (0, y + 1);
                    rest
                }
                [0, 1, ..] => break,
                [0, 2, right, up, ref rest @ ..] => {
                    (x, y) = (x.saturating_add(right.into()), y + usize::from(up));
                    rest
                }
                [0, count @ 3..=255, ref rest @ ..]
                    if rest.len() >= usize::from(count).next_multiple_of(2) =>
                {
                    let count = usize::from(count);
                    room.iter_mut().zip(&rest[..count]).for_each(|(pixel, &index)| *pixel = index);
                    x = x.saturating_add(count);
                    &rest[count.next_multiple_of(2)..]
                }
                [count @ 1..=255, index, ref rest @ ..] => {
                    room.iter_mut().take(count.into()).for_each(|pixel| *pixel = index);
                    x = x.saturating_add(count.into());
                    rest
                }
                _ => return Err(FileError::unreadable("it is cut short in its compressed rows")),
            };
        }
        Ok(rows)
    }
}

fn palette(start: &[u8], palette_start: usize, fields: &HeaderFields) -> Vec<Rgb> {
    let most = if fields.depth <= 8 { 1 << fields.depth } else { 0 };
    let count = if fields.color_count == 0 { most } else { most.min(fields.color_count as usize) };
    let entry_size = if fields.header_size == CORE_HEADER { 3 } else { 4 };
    let end = start.len().min(fields.pixel_offset as usize);
    let entries = start.get(palette_start..end).unwrap_or_default().chunks_exact(entry_size);
    entries.take(count).map(|entry| Rgb::new(entry[2], entry[1], entry[0])).collect()
}

#[cfg(test)]
mod tests {
    use image::ExtendedColorType::L8;
    use image::codecs::bmp::BmpEncoder;

    use super::*;

    fn indexed_file() -> Vec<u8> {
        let mut file = Vec::new();
        let palette = [[1, 2, 3], [4, 5, 6]];
        BmpEncoder::new(&mut file).encode_with_palette(&[0; 10], 5, 2, L8, Some(&palette)).unwrap();
        file
    }

    #[test]
    fn reads_what_another_encoder_wrote() {
        let file = indexed_file();
        let header = Header::parse(&file, file.len() as u64).unwrap();
        assert_eq!(
            (header.size, header.depth, header.stride()),
            (Size { width: 5, height: 2 }, 8, 8)
        );
        assert_eq!(header.palette[..2], [Rgb::new(1, 2, 3), Rgb::new(4, 5, 6)]);
    }

    #[test]
    fn only_the_last_padding_may_be_missing() {
        let file = indexed_file();
        assert!(Header::parse(&file, file.len() as u64 - 3).is_ok());
        assert!(Header::parse(&file, file.len() as u64 - 4).is_err());
    }

    #[test]
    fn unpacks_runs_literals_and_jumps() {
        let file = indexed_file();
        let header = Header::parse(&file, file.len() as u64).unwrap();
        let data = [2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 1, 0, 200, 9, 0, 1];
        assert_eq!(header.unpack(&data).unwrap(), [7, 7, 1, 2, 3, 0, 0, 0, 0, 9, 9, 9, 9, 0, 0, 0]);
        assert!(header.unpack(&data[..6]).is_err());
    }
}
