//! How the other images agree with the coast of provinces.bmp.

use std::sync::Arc;

use super::pixels::{Bitmap, Geometry, Mismatch, SeaTrees, Surface, UnionFind};
use super::{Input, Map, Province};
use crate::finding::{Cause, Unavailable};
use crate::game::{HIGHEST_SEA, Kind, LOWEST_LAND};

/// The index of rivers.bmp for water without a river.
pub(crate) const RIVERS_WATER: u8 = 254;
/// The index of rivers.bmp for land without a river.
pub(crate) const RIVERS_LAND: u8 = 255;

/// A bitmap of the map's size whose every pixel tells land from water.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CoastImage {
    Heights,
    Terrain,
    Rivers,
}

impl Map {
    pub fn coast_bitmap(&self, image: CoastImage) -> &Input<Bitmap> {
        match image {
            CoastImage::Heights => &self.images().heightmap,
            CoastImage::Terrain => &self.images().terrain,
            CoastImage::Rivers => &self.images().rivers,
        }
    }

    /// What each index of an image shows.
    pub fn surfaces(&self, image: CoastImage) -> Result<[Surface; 256], Unavailable> {
        let surface = |index: usize| match (image, index as u8) {
            (CoastImage::Heights, ..LOWEST_LAND) | (CoastImage::Rivers, RIVERS_WATER) => {
                Surface::Water
            }
            (CoastImage::Heights, height) if height > HIGHEST_SEA => Surface::Land,
            (CoastImage::Rivers, RIVERS_LAND) => Surface::Land,
            _ => Surface::Unknown,
        };
        match image {
            CoastImage::Terrain => Ok(self.terrain().clone()?.surfaces()),
            CoastImage::Heights | CoastImage::Rivers => Ok(std::array::from_fn(surface)),
        }
    }

    /// How many pixels of a patch an image shows as water and as land, if a scan has counted them.
    pub fn water_and_land(&self, image: CoastImage, patch: usize) -> Option<[u32; 2]> {
        let counts = match image {
            CoastImage::Heights => &self.heights().as_ref().ok()?.low_and_high,
            CoastImage::Terrain => &self.terrain_pixels().as_ref().ok()?.water_and_land,
            CoastImage::Rivers => return None,
        };
        counts.get(patch).copied()
    }

    /// Where an image shows another surface than is `wanted` for the province there. A mismatch
    /// of under `fewest` pixels may be left out.
    pub fn mismatches(
        &self,
        image: CoastImage,
        wanted: impl Fn(&Province) -> Surface,
        fewest: u32,
    ) -> Input<Vec<Mismatch>> {
        let bitmap = self.coast_bitmap(image).clone()?;
        let (geometry, provinces) = (self.geometry().clone()?, self.provinces().clone()?);
        let shown = self.surfaces(image)?;
        let suspect = |patch| {
            let owner = provinces.owner_of_patch(patch).filter(|owner| !owner.is_ambiguous);
            let surface = owner.map_or(Surface::Unknown, &wanted);
            let [water, land] = self.water_and_land(image, patch).unwrap_or([u32::MAX; 2]);
            (surface, if surface == Surface::Land { water } else { land })
        };
        let suspects: Vec<_> = (0..geometry.patches.len()).map(suspect).collect();
        let wanted = worth_a_search(&geometry, &suspects, fewest);
        let settings: Vec<_> = wanted.iter().chain(&shown).map(|&surface| surface as u8).collect();
        let files = (&*bitmap, self.images().provinces.as_deref().ok());
        let found = self.loader.scan(files, "mismatches", &settings, || {
            Ok(Mismatch::scan(&bitmap, &geometry, &wanted, &shown)?.map(Arc::new))
        })?;
        let noise = || Unavailable::new(Cause::Limit, &bitmap.source.path, "is mostly noise");
        Option::clone(&found).ok_or_else(noise)
    }

    pub fn sea_trees(&self) -> Input<SeaTrees> {
        let bitmap = self.images().trees.clone()?;
        let (geometry, provinces) = (self.geometry().clone()?, self.provinces().clone()?);
        let is_sea = |patch| provinces.owner_of_patch(patch).is_some_and(|it| it.kind == Kind::Sea);
        let is_sea: Vec<_> = (0..geometry.patches.len()).map(is_sea).collect();
        let settings: Vec<_> = is_sea.iter().map(|&is_sea| is_sea.into()).collect();
        let files = (&*bitmap, self.images().provinces.as_deref().ok());
        self.loader
            .scan(files, "sea trees", &settings, || SeaTrees::scan(&bitmap, &geometry, &is_sea))
    }
}

/// Takes each patch's wanted surface and its number of wrong pixels. Gives that surface only where
/// a large enough mismatch can lie, so that little of the bitmap is read again.
fn worth_a_search(geometry: &Geometry, suspects: &[(Surface, u32)], fewest: u32) -> Vec<Surface> {
    let mut sets = UnionFind::new(suspects.len());
    for (index, (patch, &(surface, wrong))) in (0..).zip(geometry.patches.iter().zip(suspects)) {
        for border in patch.borders.iter().filter(|_| wrong > 0) {
            if matches!(suspects[border.patch as usize], (other, 1..) if other == surface) {
                sets.join(index, border.patch);
            }
        }
    }
    let (labels, count) = sets.into_labels();
    let mut totals = vec![0; count];
    for (&label, &(_, wrong)) in labels.iter().zip(suspects) {
        totals[label as usize] += u64::from(wrong);
    }
    let judge = |(&label, &(surface, _)): (&u32, &(Surface, u32))| {
        if totals[label as usize] >= u64::from(fewest) { surface } else { Surface::Unknown }
    };
    labels.iter().zip(suspects).map(judge).collect()
}
