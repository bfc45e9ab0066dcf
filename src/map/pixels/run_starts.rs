//! Finds where the color changes in a row of provinces.bmp.

use wide::u8x16;

const PIXELS_A_STEP: usize = 16;
const STARTS_AT_ONCE: usize = 2;

/// Its buffers serve row after row.
pub(super) struct RunStarts {
    steps: Vec<usize>,
    starts: Vec<u32>,
}

impl RunStarts {
    pub fn new(width: u32) -> Self {
        Self {
            steps: vec![0; width as usize / PIXELS_A_STEP],
            starts: vec![0; width as usize + STARTS_AT_ONCE],
        }
    }

    /// The x at which each run of a row starts.
    pub fn find(&mut self, row: &[u8]) -> &[u32] {
        let (steps, starts) = (&mut self.steps[..], &mut self.starts[..]);
        let ((blocks, rest), befores) = (row[3..].as_chunks(), row.as_chunks().0);
        // A quarter of the steps hold a change. Listing them takes no branch to mispredict.
        let mut changed = 0;
        for (step, (block, before)) in blocks.iter().zip(befores).enumerate() {
            steps[changed] = step;
            let [first, second, third] = same_bytes(block, before);
            changed += usize::from((first & second & third).to_bitmask() != 0xffff);
        }
        let mut count = 1;
        for &step in &steps[..changed] {
            let mut changes = changed_pixels(same_bytes(&blocks[step], &befores[step]));
            while changes != 0 {
                // Writing a start too many is quicker than guessing whether there is another.
                for _ in 0..STARTS_AT_ONCE {
                    starts[count] =
                        (1 + step * PIXELS_A_STEP) as u32 + changes.trailing_zeros() / 3;
                    count += usize::from(changes != 0);
                    changes &= changes.wrapping_sub(1);
                }
            }
        }
        let pixels = row.as_chunks::<3>().0;
        for x in
            (pixels.len() - rest.len() / 3..pixels.len()).filter(|&x| pixels[x] != pixels[x - 1])
        {
            starts[count] = x as u32;
            count += 1;
        }
        &starts[..count]
    }
}

#[inline(always)]
fn same_bytes(one: &[u8; 3 * PIXELS_A_STEP], other: &[u8; 3 * PIXELS_A_STEP]) -> [u8x16; 3] {
    let part = |bytes: &[u8], index: usize| u8x16::from(bytes.as_chunks::<16>().0[index]);
    let same = |index| part(one, index).simd_eq(part(other, index));
    [same(0), same(1), same(2)]
}

/// A bit for each byte, which is set for the first byte of each pixel that differs.
#[inline(always)]
fn changed_pixels(same: [u8x16; 3]) -> u64 {
    const FIRST_BYTES: u64 = 0o1111_1111_1111_1111;
    let same = same.iter().rev().fold(0, |bits, part| bits << 16 | u64::from(part.to_bitmask()));
    !(same & same >> 1 & same >> 2) & FIRST_BYTES
}
