//! Finds the rings that water pixels form without the help of a marker.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::river_pixels::RiverPixels;
use super::river_role::Role;
use super::union_find::UnionFind;

/// The pixels of each ring in the bodies of water that hold a seed. Rings that share a pixel are
/// one. A cycle that lies wholly in 2x2 blocks is a clump and no ring.
pub(super) fn find(pixels: &RiverPixels, seeds: &[u32]) -> Vec<Vec<u32>> {
    // A spanning forest, numbered breadth first: a parent's number is below its child's.
    let mut number_of = FxHashMap::default();
    let mut forest: Vec<(u32, u32)> = Vec::new();
    let mut cross_links = Vec::new();
    for &seed in seeds {
        if number_of.contains_key(&seed) {
            continue;
        }
        let mut current = forest.len() as u32;
        number_of.insert(seed, current);
        forest.push((seed, current));
        while let Some(&(pixel, _)) = forest.get(current as usize) {
            let neighbors = pixels.get(pixel).neighbors();
            for other in neighbors.filter(|&other| pixels.get(other).role() == Role::Water) {
                match number_of.get(&other) {
                    None => {
                        number_of.insert(other, forest.len() as u32);
                        forest.push((other, current));
                    }
                    Some(&seen) if seen > current => cross_links.push((current, seen)),
                    _ => {}
                }
            }
            current += 1;
        }
    }

    // Each link outside the forest closes a cycle: climb from both its ends until they meet.
    let mut cycles = UnionFind::new(forest.len());
    let mut is_on_cycle = vec![false; forest.len()];
    for (one, other) in cross_links {
        while cycles.root(one) != cycles.root(other) {
            let lower = cycles.root(one).max(cycles.root(other));
            let parent = forest[lower as usize].1;
            cycles.join(lower, parent);
            is_on_cycle[lower as usize] = true;
            is_on_cycle[parent as usize] = true;
        }
    }

    let mut rings: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for (number, &(pixel, _)) in
        (0..).zip(&forest).filter(|&(number, _)| is_on_cycle[number as usize])
    {
        rings.entry(cycles.root(number)).or_default().push(pixel);
    }
    let mut rings: Vec<_> = rings
        .into_values()
        .filter(|ring| ring.iter().any(|&pixel| !pixels.get(pixel).is_clumped()))
        .collect();
    rings.iter_mut().for_each(|ring| ring.sort_unstable());
    rings.sort_unstable();
    rings
}
