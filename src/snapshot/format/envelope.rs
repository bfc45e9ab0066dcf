//! The header and the compression around a snapshot's body.

use std::io::{Read, Write};

use lzma_rust2::{Lzma2Options, Lzma2Reader, Lzma2Writer, MfType};

use crate::formats::{FileError, limits, text};
use crate::parallel;
use crate::snapshot::Digests;

/// The zero byte keeps git from taking the file for text.
const MAGIC: &[u8] = b"eu4-maplint snapshot\0";
const VERSION: u32 = 2;
const DICTIONARY_BYTES: u32 = 1 << 23;
/// Pieces of the body are packed side by side. Their size is fixed, so that the file does not
/// depend on the number of threads.
const PIECE_BYTES: usize = 1 << 21;
/// The last byte of a stream of LZMA2.
const END_MARK: u8 = 0;

/// Each reads as the cause after "cannot read FILE:".
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("it is not a snapshot")]
    Foreign,
    #[error("it is a Git LFS pointer, not the file itself")]
    LfsPointer,
    #[error("it is a snapshot of version {0}, and this eu4-maplint reads up to version {VERSION}")]
    Newer(u32),
    #[error("its end is missing")]
    CutShort,
    #[error("it is damaged")]
    Damaged,
    #[error(
        "it is too large: a snapshot can have at most {} and {} files",
        limits::mebibytes(limits::SNAPSHOT_BYTES),
        limits::SNAPSHOT_FILES
    )]
    TooLarge,
}

pub(super) struct Envelope<'a> {
    pub digests: Digests,
    body_length: u32,
    packed: &'a [u8],
}

pub(crate) fn is_snapshot(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

pub(super) fn seal(body: &[u8], digests: Digests) -> Result<Vec<u8>, ReadError> {
    let pieces = Vec::from_iter(body.chunks(PIECE_BYTES));
    let pack = |piece: &&[u8]| pack(piece).expect("writing to memory does not fail");
    let mut packed = parallel::map(&pieces, pack).concat();
    packed.push(END_MARK);
    let Digests { game, parents, edition } = digests;
    let mut file = MAGIC.to_vec();
    for number in [VERSION, game, parents, body.len() as u32, packed.len() as u32, edition] {
        file.extend(number.to_le_bytes());
    }
    file.extend(packed);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let fits = file.len().max(body.len()) as u64 <= limits::SNAPSHOT_BYTES;
    fits.then_some(file).ok_or(ReadError::TooLarge)
}

/// Streams of LZMA2 without their end marks can be joined into one.
fn pack(piece: &[u8]) -> std::io::Result<Vec<u8>> {
    // A shallow search takes a fraction of the preset's time, for a few more bytes.
    let mut options = Lzma2Options::with_preset(6);
    let search = &mut options.lzma_options;
    (search.mf, search.depth_limit, search.nice_len) = (MfType::Hc4, 6, 20);
    (search.dict_size, search.pb) = (PIECE_BYTES as u32, 0);
    let mut writer = Lzma2Writer::new(Vec::new(), options);
    writer.write_all(piece)?;
    let mut packed = writer.finish()?;
    packed.pop_if(|last| *last == END_MARK);
    Ok(packed)
}

impl<'a> Envelope<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, ReadError> {
        let mut rest = file.strip_prefix(MAGIC).ok_or_else(|| not_a_snapshot(file))?;
        let mut number = || {
            let bytes = rest.split_off(..4).and_then(<[u8]>::first_chunk);
            bytes.map(|&bytes| u32::from_le_bytes(bytes)).ok_or(ReadError::CutShort)
        };
        let version = number()?;
        if version > VERSION {
            return Err(ReadError::Newer(version));
        }
        let (game, parents) = (number()?, number()?);
        let body_length = number()?;
        let packed_length = number()? as usize;
        let digests = Digests { game, parents, edition: if version < 2 { 0 } else { number()? } };
        let (packed, checksum) = rest.split_last_chunk().ok_or(ReadError::CutShort)?;
        if packed.len() < packed_length {
            return Err(ReadError::CutShort);
        }
        if crc32fast::hash(&file[..file.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
            return Err(ReadError::Damaged);
        }
        if u64::from(body_length) > limits::SNAPSHOT_BYTES {
            return Err(ReadError::TooLarge);
        }
        Ok(Self { digests, body_length, packed })
    }

    pub fn unpack(&self) -> Result<Vec<u8>, ReadError> {
        let mut body = Vec::new();
        let reader = Lzma2Reader::new(self.packed, DICTIONARY_BYTES, None);
        match reader.take(u64::from(self.body_length) + 1).read_to_end(&mut body) {
            Ok(length) if length == self.body_length as usize => Ok(body),
            _ => Err(ReadError::Damaged),
        }
    }
}

fn not_a_snapshot(file: &[u8]) -> ReadError {
    match text::inspect_bytes(file) {
        Err(FileError::LfsPointer) => ReadError::LfsPointer,
        _ if MAGIC.starts_with(file) => ReadError::CutShort,
        _ => ReadError::Foreign,
    }
}
