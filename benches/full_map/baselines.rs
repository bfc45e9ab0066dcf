//! What a check is timed beside.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

/// Reads each file in map/ and does nothing with it, as `cat` would. Returns the bytes read.
pub fn read_files(root: &Path) -> usize {
    let (mut buffer, mut total) = (vec![0; 128 * 1024], 0);
    for entry in fs::read_dir(root.join("map")).unwrap() {
        let mut file = File::open(entry.unwrap().path()).unwrap();
        while let count @ 1.. = file.read(&mut buffer).unwrap() {
            total += count;
        }
    }
    total
}

/// The obvious way to a small part of a check: decode the four bitmaps, and look each pixel up to
/// find the provinces' sizes and neighbors. Returns the number of provinces.
pub fn naive_scan(root: &Path) -> usize {
    let decode = |name: &str| {
        let mut reader = image::ImageReader::open(root.join("map").join(name)).unwrap();
        reader.no_limits();
        reader.decode().unwrap().into_rgb8()
    };
    let provinces = decode("provinces.bmp");
    let others = ["rivers.bmp", "terrain.bmp", "heightmap.bmp"].map(decode);
    let (mut sums, mut borders) = (HashMap::<_, [u64; 3]>::new(), HashSet::new());
    for (x, y, &color) in provinces.enumerate_pixels() {
        for (sum, other) in sums.entry(color).or_default().iter_mut().zip(&others) {
            *sum += u64::from(other[(x, y)][0]);
        }
        for neighbor in
            [provinces[((x + 1) % provinces.width(), y)], provinces[(x, y.saturating_sub(1))]]
        {
            if neighbor != color {
                borders.insert((color, neighbor));
            }
        }
    }
    std::hint::black_box(&borders);
    sums.len()
}
