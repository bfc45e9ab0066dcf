//! The scans against naive ones, which take random pictures pixel by pixel as `image` decodes them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;

use image::codecs::bmp::BmpEncoder;
use image::{ExtendedColorType, RgbImage};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::bitmap::BAND_ROWS;
use super::{Bitmap, Geometry, Heights, IndexUse, Paint, Spot, Surface};
use crate::formats::Rgb;
use crate::host::ModHome;
use crate::source::{LayerId, Pixel, PixelBox};

/// They differ in single bytes, and repeat bytes, to try the search for the end of a run.
const COLORS: &[[u8; 3]] = &[[1, 1, 1], [2, 1, 1], [1, 2, 1], [1, 1, 2], [0, 0, 0], [9, 200, 255]];
/// Each side of every threshold.
const HEIGHTS: &[[u8; 1]] = &[[0], [93], [94], [96], [97], [144], [145], [147], [148], [255]];
const INDICES: &[[u8; 1]] = &[[0], [1], [15], [16], [17], [46], [48], [129], [200], [255]];

/// Rectangles painted over one another, which wrap at both edges.
#[derive(Clone, Debug)]
struct Sketch {
    width: u32,
    height: u32,
    top_down: bool,
    /// Left, top, width, height, and which paint.
    strokes: Vec<(u32, u32, u32, u32, usize)>,
}

/// Two sketches of one size: provinces, and what lies on them.
fn sketches() -> impl Strategy<Value = [Sketch; 2]> {
    // The widest take more than one read for a band.
    let width = prop_oneof![2 => 1..8_u32, 6 => 8..70_u32, 1 => 330..400_u32];
    let height = prop_oneof![1..4_u32, BAND_ROWS - 1..BAND_ROWS + 3, BAND_ROWS..3 * BAND_ROWS];
    (width, height).prop_flat_map(|(width, height)| {
        let length = |most: u32| prop_oneof![3 => 1..4_u32, 2 => 1..30_u32, 1 => 1..=most];
        let top = prop_oneof![0..height, BAND_ROWS - 4..BAND_ROWS + 2];
        let strokes = vec((0..width, top, length(width), length(height), 0..30_usize), 0..80);
        prop::array::uniform2(
            (any::<bool>(), strokes).prop_map(move |(top_down, strokes)| Sketch {
                width,
                height,
                top_down,
                strokes,
            }),
        )
    })
}

impl Sketch {
    fn encode<const BYTES: usize>(&self, paints: &[[u8; BYTES]]) -> Vec<u8> {
        let Self { width, height, .. } = *self;
        let mut rows = vec![vec![paints[0]; width as usize]; height as usize];
        for &(left, top, across, down, paint) in &self.strokes {
            for (x, y) in (top..top + down).flat_map(|y| (left..left + across).map(move |x| (x, y)))
            {
                rows[(y % height) as usize][(x % width) as usize] = paints[paint % paints.len()];
            }
        }
        if self.top_down {
            rows.reverse();
        }
        let depth = if BYTES == 1 { ExtendedColorType::L8 } else { ExtendedColorType::Rgb8 };
        let mut file = Vec::new();
        BmpEncoder::new(&mut file)
            .encode(rows.concat().as_flattened(), width, height, depth)
            .unwrap();
        if self.top_down {
            file[22..26].copy_from_slice(&(-(height as i32)).to_le_bytes());
        }
        file
    }
}

/// A file, opened by us and decoded by `image`.
struct Picture {
    bitmap: Bitmap,
    decoded: RgbImage,
    _folder: TempDir,
}

impl Picture {
    fn new(file: &[u8]) -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("map")).unwrap();
        fs::write(folder.path().join("map/provinces.bmp"), file).unwrap();
        let home = ModHome::locate(folder.path()).unwrap();
        let layer = home.open(LayerId::Mod).unwrap();
        let bitmap = Bitmap::open(&layer.find("map/provinces.bmp").unwrap()).unwrap();
        Self { bitmap, decoded: image::load_from_memory(file).unwrap().to_rgb8(), _folder: folder }
    }

    fn geometry(&self) -> Arc<Geometry> {
        match Paint::scan(&self.bitmap).unwrap() {
            Paint::Traced(geometry) => geometry,
            Paint::Shattered(_) => panic!("a sketch is far below the limits"),
        }
    }

    fn pixels(&self) -> impl Iterator<Item = Pixel> {
        self.decoded.enumerate_pixels().map(|(x, y, _)| Pixel { x, y })
    }

    fn color(&self, Pixel { x, y }: Pixel) -> Rgb {
        let [red, green, blue] = self.decoded[(x, y)].0;
        Rgb::new(red, green, blue)
    }

    /// The palette is gray, so any channel is the index.
    fn index(&self, Pixel { x, y }: Pixel) -> u8 {
        self.decoded[(x, y)][0]
    }

    /// The pixels to the right, above, to the left and below, where there are any.
    fn beside(&self, Pixel { x, y }: Pixel) -> [Option<Pixel>; 4] {
        let (width, height) = self.decoded.dimensions();
        [
            Some(Pixel { x: (x + 1) % width, y }),
            y.checked_sub(1).map(|y| Pixel { x, y }),
            Some(Pixel { x: (x + width - 1) % width, y }),
            (y + 1 < height).then_some(Pixel { x, y: y + 1 }),
        ]
    }

    /// By flood fill, in the order of their first pixels.
    fn pieces(&self) -> Vec<Vec<Pixel>> {
        let width = self.decoded.width();
        let mut is_seen = vec![false; self.pixels().count()];
        let mut is_new =
            |Pixel { x, y }| !std::mem::replace(&mut is_seen[(y * width + x) as usize], true);
        let mut pieces = Vec::new();
        for first in self.pixels() {
            let mut piece = Vec::new();
            let mut pending = vec![first];
            while let Some(pixel) = pending.pop() {
                if self.color(pixel) == self.color(first) && is_new(pixel) {
                    piece.push(pixel);
                    pending.extend(self.beside(pixel).into_iter().flatten());
                }
            }
            pieces.extend(Some(piece).filter(|piece| !piece.is_empty()));
        }
        pieces
    }

    fn squared_distance(&self, spot: Spot, pixel: Pixel) -> i64 {
        let width = i64::from(self.decoded.width());
        let across = (spot.x - i64::from(pixel.x)).rem_euclid(width);
        across.min(width - across).pow(2) + (spot.y - i64::from(pixel.y)).pow(2)
    }

    /// For each patch, how many of its pixels pass each test.
    fn counter<const N: usize>(&self, tests: impl Fn(Pixel) -> [bool; N]) -> Vec<[u32; N]> {
        let geometry = self.geometry();
        let mut rule_counts = vec![[0; N]; geometry.patches.len()];
        for pixel in self.pixels() {
            let counter = &mut rule_counts[geometry.patch_of(self.color(pixel)).unwrap()];
            counter
                .iter_mut()
                .zip(tests(pixel))
                .for_each(|(sum, passes)| *sum += u32::from(passes));
        }
        rule_counts
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1444),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pieces_are_those_of_a_flood_fill([sketch, _] in sketches()) {
        compare_pieces(&Picture::new(&sketch.encode(COLORS)));
    }

    #[test]
    fn patches_have_their_pixels_and_borders([sketch, _] in sketches()) {
        compare_patches(&Picture::new(&sketch.encode(COLORS)));
    }

    #[test]
    fn spots_are_located_and_measured(
        [sketch, _] in sketches(),
        spots in vec((0..1000_i64, 0..1000_i64), 4),
    ) {
        let picture = Picture::new(&sketch.encode(COLORS));
        for (x, y) in spots {
            // Up to three rows above or below the map.
            let y = y % i64::from(sketch.height + 6) - 3;
            compare_spot(&picture, Spot { x: x % i64::from(sketch.width), y });
        }
    }

    #[test]
    fn gaps_between_pieces_are_measured([sketch, _] in sketches()) {
        compare_gaps(&Picture::new(&sketch.encode(COLORS)));
    }

    #[test]
    fn heights_are_tallied([provinces, heights] in sketches()) {
        compare_heights(
            &Picture::new(&provinces.encode(COLORS)),
            &Picture::new(&heights.encode(HEIGHTS)),
        );
    }

    #[test]
    fn terrain_is_tallied([provinces, terrain] in sketches()) {
        compare_terrain(
            &Picture::new(&provinces.encode(COLORS)),
            &Picture::new(&terrain.encode(INDICES)),
        );
    }
}

/// Random rectangles hardly ever make a slope that is gentle everywhere else.
#[test]
fn a_cliff_may_lie_only_at_the_seam() {
    let strokes = vec![(1, 0, 1, 1, 1), (2, 0, 1, 1, 2)];
    let slope = Sketch { width: 3, height: 1, top_down: false, strokes };
    let heightmap = Picture::new(&slope.encode(&[[100], [140], [180]]));
    let heights = Heights::scan(&heightmap.bitmap, None).unwrap();
    assert_eq!(heights.relief.steepest, [(80, Pixel { x: 2, y: 0 })]);
}

/// Cliffs are looked for only in and beside the blocks of 64 pixels that hold a mountain.
#[test]
fn a_lone_peak_has_its_cliffs_at_either_end_of_a_block_or_a_band() {
    for (x, y) in [(0, 1), (63, 1), (64, 1), (191, 1), (100, BAND_ROWS - 1), (100, BAND_ROWS)] {
        let strokes = vec![(x, y, 1, 1, 1)];
        let peak = Sketch { width: 192, height: BAND_ROWS + 2, top_down: false, strokes };
        let heightmap = Picture::new(&peak.encode(&[[94], [145]]));
        assert_eq!(Heights::scan(&heightmap.bitmap, None).unwrap().relief.cliffs, 3, "{x},{y}");
    }
}

fn compare_pieces(picture: &Picture) {
    let geometry = picture.geometry();
    let expected = picture.pieces();
    assert_eq!(geometry.pieces.len(), expected.len());
    for (piece, mut pixels) in geometry.pieces.iter().zip(expected) {
        pixels.sort_unstable();
        assert_eq!((piece.first, piece.pixels as usize), (pixels[0], pixels.len()));
        assert_eq!(Some(piece.bounds), PixelBox::around(pixels.iter().copied()));
        assert_eq!(geometry.patches[piece.patch as usize].color, picture.color(pixels[0]));
        let in_runs = geometry
            .runs_of(piece)
            .flat_map(|run| (run.left..=run.right).map(move |x| Pixel { x, y: run.top }));
        assert!(in_runs.eq(pixels), "the runs of {piece:?}");
    }
}

fn compare_patches(picture: &Picture) {
    let mut expected = BTreeMap::<Rgb, (u32, BTreeMap<Rgb, u32>)>::new();
    for pixel in picture.pixels() {
        let (pixels, borders) = expected.entry(picture.color(pixel)).or_default();
        *pixels += 1;
        let around = picture.beside(pixel).into_iter().flatten().map(|next| picture.color(next));
        for color in around.filter(|&color| color != picture.color(pixel)) {
            *borders.entry(color).or_default() += 1;
        }
    }
    let geometry = picture.geometry();
    assert_eq!(geometry.patches.len(), expected.len());
    for patch in &geometry.patches {
        let color = |patch: u32| geometry.patches[patch as usize].color;
        let borders = patch.borders.iter().map(|border| (color(border.patch), border.length));
        assert_eq!((patch.pixels, borders.collect()), expected[&patch.color]);
        let sizes = geometry.pieces_of(patch).map(|piece| piece.pixels);
        assert_eq!(sizes.clone().sum::<u32>(), patch.pixels);
        assert!(sizes.is_sorted_by_key(Reverse));
    }
}

fn compare_spot(picture: &Picture, spot: Spot) {
    let geometry = picture.geometry();
    let color_under =
        picture.pixels().find(|&pixel| spot == pixel.into()).map(|p| picture.color(p));
    assert_eq!(geometry.patch_at(spot).map(|patch| geometry.patches[patch].color), color_under);
    for (index, patch) in geometry.patches.iter().enumerate() {
        let own = picture.pixels().filter(|&pixel| picture.color(pixel) == patch.color);
        let nearest = own.map(|pixel| picture.squared_distance(spot, pixel)).min().unwrap();
        assert_reach(nearest, |radius| geometry.is_near(spot, radius, |patch| patch == index));
    }
}

fn compare_gaps(picture: &Picture) {
    let geometry = picture.geometry();
    let pieces: Vec<_> = geometry.pieces.iter().zip(picture.pieces()).collect();
    for ((one, ours), (other, theirs)) in pieces.iter().zip(pieces.iter().rev()) {
        if ours.len() * theirs.len() <= 100_000 {
            let distances = ours.iter().flat_map(|&from| {
                theirs.iter().map(move |&to| picture.squared_distance(from.into(), to))
            });
            assert_reach(distances.min().unwrap(), |most| {
                super::Outline::of(&geometry, one).is_within(other, most)
            });
        }
    }
}

/// Asserts that `is_within` turns true at the first whole distance that is enough.
#[track_caller]
fn assert_reach(squared_distance: i64, is_within: impl Fn(u32) -> bool) {
    let enough = (squared_distance as f64).sqrt().ceil() as u32;
    assert!(is_within(enough), "not within {enough}");
    assert!(enough == 0 || !is_within(enough - 1), "within less than {enough}");
}

fn compare_heights(provinces: &Picture, heightmap: &Picture) {
    let heights = Heights::scan(&heightmap.bitmap, Some(&provinces.geometry())).unwrap();
    let levels = |pixel| [heightmap.index(pixel) < 94, heightmap.index(pixel) > 96];
    assert_eq!(heights.low_and_high, provinces.counter(levels));

    let seen = |pixel| heightmap.index(pixel).max(94);
    let step = |pixel| {
        let right_and_above = heightmap.beside(pixel).into_iter().take(2).flatten();
        (right_and_above.map(|next| seen(next).abs_diff(seen(pixel))).max().unwrap(), pixel)
    };
    let mut cliffs: Vec<_> = heightmap.pixels().map(step).filter(|&(step, _)| step > 50).collect();
    assert_eq!(heights.relief.cliffs, cliffs.len() as u64);
    cliffs.sort_by_key(|&(step, _)| Reverse(step));
    cliffs.truncate(5);
    assert_eq!(heights.relief.steepest, cliffs);
}

fn compare_terrain(provinces: &Picture, terrain: &Picture) {
    const SURFACES: [Surface; 3] = [Surface::Water, Surface::Land, Surface::Unknown];
    let surfaces = std::array::from_fn(|index| SURFACES[index % 3]);
    let used = IndexUse::scan(&terrain.bitmap, Some((&provinces.geometry(), &surfaces))).unwrap();
    let surface = |pixel| surfaces[usize::from(terrain.index(pixel))];
    let is_each = |pixel| [surface(pixel) == Surface::Water, surface(pixel) == Surface::Land];
    assert_eq!(used.water_and_land, provinces.counter(is_each));

    let (mut counts, mut first) = ([0; 256], [None; 256]);
    for pixel in terrain.pixels() {
        let index = usize::from(terrain.index(pixel));
        counts[index] += u32::from(surface(pixel) == Surface::Unknown);
        first[index].get_or_insert(pixel);
    }
    assert_eq!((used.counts, used.first), (counts, first));
}
