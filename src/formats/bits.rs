//! Tests many bytes at once, and gives a bit for each. The lowest bit is the first byte's.

use wide::u8x16;

pub(crate) const BLOCK: usize = 64;

/// Sets the bits of the bytes that pass a test.
#[inline(always)]
pub(crate) fn of_block(block: &[u8; BLOCK], test: impl Fn(u8x16) -> u8x16) -> u64 {
    let of_part = |&part: &[u8; 16]| u64::from(test(u8x16::from(part)).to_bitmask());
    block.as_chunks().0.iter().rev().fold(0, |bits, part| bits << 16 | of_part(part))
}

/// The bits of a block's first `count` bytes.
#[inline(always)]
pub(crate) fn lowest(count: usize) -> u64 {
    if count < BLOCK { (1 << count) - 1 } else { u64::MAX }
}

#[inline(always)]
pub(crate) fn is_all(block: &[u8; BLOCK], byte: u8) -> bool {
    let parts = block.as_chunks::<16>().0.iter().map(|&part| equals(u8x16::from(part), byte));
    parts.fold(u8x16::splat(u8::MAX), |all, same| all & same).to_bitmask() == 0xffff
}

/// Whether no byte is above a limit. It is quicker than a test of each.
#[inline(always)]
pub(crate) fn is_none_above(block: &[u8; BLOCK], limit: u8) -> bool {
    let parts = block.as_chunks::<16>().0.iter().map(|&part| u8x16::from(part));
    equals(parts.fold(u8x16::splat(limit), u8x16::max), limit).to_bitmask() == 0xffff
}

/// Whether no byte is below a limit.
#[inline(always)]
pub(crate) fn is_none_below(block: &[u8; BLOCK], limit: u8) -> bool {
    let parts = block.as_chunks::<16>().0.iter().map(|&part| u8x16::from(part));
    equals(parts.fold(u8x16::splat(limit), u8x16::min), limit).to_bitmask() == 0xffff
}

/// Calls `visit` with each block of `bytes`, and its offset. The last is filled up with `filler`,
/// and is there even if it holds nothing else.
#[inline(always)]
pub(crate) fn each_block(bytes: &[u8], filler: u8, mut visit: impl FnMut(usize, &[u8; BLOCK])) {
    let (blocks, rest) = bytes.as_chunks();
    let mut last = [filler; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    for (index, block) in blocks.iter().chain([&last]).enumerate() {
        visit(index * BLOCK, block);
    }
}

/// The offset of the first byte that passes a test, or the length. It is made for short distances.
#[inline(always)]
pub(crate) fn find(bytes: &[u8], test: impl Fn(u8x16) -> u8x16) -> usize {
    let first_in = |part: [u8; 16]| test(u8x16::from(part)).to_bitmask().trailing_zeros() as usize;
    let (parts, rest) = bytes.as_chunks();
    for (index, &part) in parts.iter().enumerate() {
        if let place @ ..16 = first_in(part) {
            return index * 16 + place;
        }
    }
    let mut last = [0; 16];
    last[..rest.len()].copy_from_slice(rest);
    bytes.len().min(parts.len() * 16 + first_in(last))
}

/// The offset after the last byte that passes a test, but at least `floor`. It is made for short
/// distances.
#[inline(always)]
pub(crate) fn after_last(bytes: &[u8], floor: usize, test: impl Fn(u8x16) -> u8x16) -> usize {
    let mut end = bytes.len();
    while end > floor {
        let part: [u8; 16] = bytes[..end].last_chunk().copied().unwrap_or_else(|| {
            std::array::from_fn(|at| (end + at).checked_sub(16).map_or(0, |at| bytes[at]))
        });
        let others = (test(u8x16::from(part)).to_bitmask() as u16).leading_zeros();
        end = end.saturating_sub(others as usize);
        if others < 16 {
            break;
        }
    }
    end.max(floor)
}

/// The places of the bits that are set, the lowest first.
#[inline(always)]
pub(crate) fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

#[inline(always)]
pub(crate) fn equals(bytes: u8x16, wanted: u8) -> u8x16 {
    bytes.simd_eq(u8x16::splat(wanted))
}

#[inline(always)]
pub(crate) fn is_among<const N: usize>(bytes: u8x16, wanted: &[u8; N]) -> u8x16 {
    wanted.iter().fold(u8x16::splat(0), |found, &byte| found | equals(bytes, byte))
}

#[inline(always)]
pub(crate) fn is_below(bytes: u8x16, limit: u8) -> u8x16 {
    bytes.min(u8x16::splat(limit - 1)).simd_eq(bytes)
}

#[inline(always)]
pub(crate) fn is_above(bytes: u8x16, limit: u8) -> u8x16 {
    bytes.max(u8x16::splat(limit + 1)).simd_eq(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(bytes: &[u8], filler: u8, test: impl Fn(u8x16) -> u8x16) -> Vec<usize> {
        let mut found = Vec::new();
        each_block(bytes, filler, |start, block| {
            found.extend(places(of_block(block, &test)).map(|place| start + place));
        });
        found
    }

    #[test]
    fn each_test_finds_its_bytes_in_every_block() {
        let bytes = Vec::from_iter(0..=200);
        assert_eq!(found(&bytes, 0, |it| equals(it, 130)), [130]);
        assert_eq!(found(&bytes, 255, |it| is_below(it, 3)), [0, 1, 2]);
        assert_eq!(found(&bytes, 0, |it| is_above(it, 198)), [199, 200]);
        assert_eq!(found(&bytes, 0, |it| is_among(it, &[7, 99])), [7, 99]);
    }

    #[test]
    fn one_byte_anywhere_in_a_block_passes_a_limit() {
        for place in 0..BLOCK {
            let with = |byte| std::array::from_fn(|it| if it == place { byte } else { 100 });
            assert!(is_all(&with(100), 100) && !is_all(&with(101), 100));
            assert!(is_none_above(&with(200), 200) && !is_none_above(&with(201), 200));
            assert!(is_none_below(&with(50), 50) && !is_none_below(&with(49), 50));
        }
    }

    #[test]
    fn the_last_byte_is_found_at_any_offset_and_none_below_the_floor() {
        let bytes = Vec::from_iter(1..=40);
        for (offset, &byte) in bytes.iter().enumerate() {
            assert_eq!(after_last(&bytes, 0, |it| is_below(it, byte + 1)), offset + 1);
            assert_eq!(after_last(&bytes, 20, |it| equals(it, byte)), 20.max(offset + 1));
            assert_eq!(after_last(&bytes[..offset], 0, |it| equals(it, 0)), 0);
        }
    }

    #[test]
    fn the_first_byte_is_found_at_any_offset_and_none_past_the_end() {
        let bytes = Vec::from_iter(1..=40);
        for (offset, &byte) in bytes.iter().enumerate() {
            assert_eq!(find(&bytes, |it| is_above(it, byte - 1)), offset);
            assert_eq!(find(&bytes[..offset], |it| equals(it, 0)), offset);
            assert_eq!(find(&bytes[..offset], |it| equals(it, byte)), offset);
        }
    }
}
