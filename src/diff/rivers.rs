//! River pixels drawn, erased and altered.

use super::Comparison;
use super::places::{PixelChanges, PlaceGrid};
use crate::map::Map;

impl Comparison<'_> {
    pub(super) fn compare_rivers(&mut self) {
        let Some([old, new]) = self.both(&["rivers"], Map::rivers) else { return };
        if !self.have_one_size("rivers", &new.source.path, [old.size, new.size]) {
            return;
        }
        let none = PixelChanges::default();
        let removed = old.pixels.iter().filter(|pixel| new.index_at(pixel.at).is_none());
        let removed = removed.map(|pixel| (pixel.at, PixelChanges { river_removed: 1, ..none }));
        let drawn = new.pixels.iter().filter_map(|pixel| match old.index_at(pixel.at) {
            None => Some((pixel.at, PixelChanges { river_added: 1, ..none })),
            Some(index) if index == pixel.index => None,
            Some(_) => Some((pixel.at, PixelChanges { river_altered: 1, ..none })),
        });

        let provinces = self.versions[1].map.provinces().as_deref().ok();
        let mut rivers_alone = PlaceGrid::default();
        for (pixel, tally) in removed.chain(drawn) {
            let province =
                provinces.and_then(|provinces| provinces.at(pixel.into())).map(|it| it.id);
            for grid in [&mut rivers_alone, &mut self.grid] {
                grid.mark(pixel.into(), [province, None], |_| tally);
            }
        }
        self.changes.rivers = rivers_alone.into_places();
    }
}
