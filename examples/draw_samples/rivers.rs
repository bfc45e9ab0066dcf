//! Rivers: one pixel wide and joined by edges, as the game wants them.

use crate::geography::Kind;
use crate::grid::{Grid, Pixel, squared_distance};
use crate::noise;

// Indices of the river palette.
const SOURCE: u8 = 0;
const MERGE: u8 = 1;
const NARROWEST: u8 = 3;
const SEA: u8 = 254;
pub const LAND: u8 = 255;

/// Each runs from its spring until it meets the sea or a river listed before it.
const COURSES: &[(&str, &[Pixel])] = &[
    ("Lorn", &[(136, 100), (124, 116), (134, 132), (162, 133), (168, 180)]),
    ("Thess", &[(184, 94), (174, 108), (156, 114), (150, 142)]),
    ("Wend", &[(116, 84), (98, 86), (86, 104), (66, 106), (26, 116)]),
    ("Drum", &[(430, 76), (420, 88), (432, 104), (428, 120), (400, 140)]),
    ("Eld", &[(238, 62), (262, 60), (278, 72), (298, 66), (336, 62)]),
];

pub struct Rivers {
    pub indices: Grid<u8>,
    paths: Vec<(&'static str, Vec<Pixel>)>,
}

impl Rivers {
    pub fn draw(kinds: &Grid<Kind>) -> Self {
        let mut indices = kinds.map(|kind| if kind.is_water() { SEA } else { LAND });
        let paths = COURSES
            .iter()
            .map(|&(name, course)| (name, paint(&mut indices, &thinned(&meander(course)))))
            .collect();
        Self { indices, paths }
    }

    /// A river's pixels, from spring to mouth.
    pub fn path(&self, name: &str) -> &[Pixel] {
        &self.paths.iter().find(|(river, _)| *river == name).expect("a known river").1
    }
}

pub fn is_river(index: u8) -> bool {
    index < SEA
}

fn paint(indices: &mut Grid<u8>, course: &[Pixel]) -> Vec<Pixel> {
    let rivers_beside = |pixel| indices.neighbors(pixel).filter(|&n| is_river(indices[n])).count();
    let ends_river = |&pixel: &Pixel| indices[pixel] == SEA || rivers_beside(pixel) > 0;
    // Joining a river inside one of its bends would make a knot, so shift east until it does not.
    let (path, mouth) = (0..16)
        .find_map(|shift| {
            let mut path: Vec<Pixel> = course.iter().map(|&(x, y)| (x + shift, y)).collect();
            let last = path.iter().position(ends_river)?;
            path.truncate(last + 1);
            let mouth = path[last];
            (rivers_beside(mouth) < 2).then_some((path, mouth))
        })
        .expect("every course reaches water");
    // A tributary has a merge marker in place of a source.
    let (marked, marker) =
        if rivers_beside(mouth) == 0 { (path[0], SOURCE) } else { (mouth, MERGE) };
    for (step, &pixel) in path.iter().enumerate() {
        indices[pixel] = NARROWEST + (step / 20).min(8) as u8;
    }
    indices[marked] = marker;
    path
}

fn meander(course: &[Pixel]) -> Vec<Pixel> {
    const SAMPLES_PER_LEG: u8 = 16;
    let mut path: Vec<Pixel> = Vec::new();
    for leg in course.windows(2) {
        let (from, to) = (noise::point(leg[0]), noise::point(leg[1]));
        for sample in 0..SAMPLES_PER_LEG {
            let share = f32::from(sample) / f32::from(SAMPLES_PER_LEG);
            let on_leg = (noise::lerp(from.0, to.0, share), noise::lerp(from.1, to.1, share));
            let (x, y) = noise::warp(5, on_leg, 14.0, 7.0);
            walk(&mut path, (x as i32, y as i32));
        }
    }
    path
}

/// Extends the path to `target` without diagonal steps.
fn walk(path: &mut Vec<Pixel>, target: Pixel) {
    let mut at = path.pop().unwrap_or(target);
    while at != target {
        path.push(at);
        let (dx, dy) = (target.0 - at.0, target.1 - at.1);
        if dx.abs() > dy.abs() {
            at.0 += dx.signum();
        } else {
            at.1 += dy.signum();
        }
    }
    path.push(at);
}

/// Cuts off every bend where the path touches itself, which would be a knot or a loop.
fn thinned(path: &[Pixel]) -> Vec<Pixel> {
    let mut thin = Vec::new();
    for &pixel in path {
        if let Some(touched) = thin.iter().position(|&kept| squared_distance(kept, pixel) <= 1) {
            thin.truncate(touched + 1);
        }
        if thin.last() != Some(&pixel) {
            thin.push(pixel);
        }
    }
    thin
}
