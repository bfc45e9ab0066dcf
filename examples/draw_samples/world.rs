//! The finished world, and the questions that the file writers ask of it.

use crate::cover::{self, Cover};
use crate::geography::{self, HEIGHT, Kind};
use crate::grid::{Grid, Pixel, Rgb, squared_distance};
use crate::provinces::{self, Id, Province};
use crate::relief;
use crate::rivers::Rivers;

pub struct World {
    pub provinces: Vec<Province>,
    pub heights: Grid<f32>,
    pub cover: Grid<Cover>,
    pub rivers: Rivers,
    owners: Grid<Id>,
    to_border: Grid<f32>,
}

impl World {
    pub fn draw() -> Self {
        let kinds = geography::draw();
        let provinces = provinces::list();
        let owners = provinces::grow(&provinces, &kinds);
        let rivers = Rivers::draw(&kinds);
        let heights = relief::draw(&kinds, &rivers);
        let cover = cover::draw(&kinds, &heights);
        let to_border = owners.distance_to(|pixel| {
            owners.neighbors(pixel).filter(|&next| owners[next] == owners[pixel]).count() < 4
        });
        Self { provinces, heights, cover, rivers, owners, to_border }
    }

    pub fn named(&self, name: &str) -> &Province {
        let found = self.provinces.iter().find(|province| province.name == name);
        found.unwrap_or_else(|| panic!("no province is called {name}"))
    }

    pub fn at(&self, pixel: Pixel) -> &Province {
        &self.provinces[self.owners[pixel] - 1]
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Province> {
        self.provinces.iter().filter(move |province| province.kind == kind)
    }

    pub fn in_regions(&self, regions: &[&str]) -> impl Iterator<Item = &Province> {
        self.provinces.iter().filter(|p| p.region.is_some_and(|region| regions.contains(&region)))
    }

    pub fn pixels_of(&self, province: &Province) -> impl Iterator<Item = Pixel> {
        self.owners.pixels().filter(|&pixel| self.owners[pixel] == province.id)
    }

    pub fn colors(&self) -> Grid<Rgb> {
        self.owners.map(|id| self.provinces[id - 1].color)
    }

    /// The pixel farthest from any border. A centroid could fall outside a bent province.
    pub fn heart(&self, province: &Province) -> Pixel {
        self.pixels_of(province)
            .max_by(|&a, &b| self.to_border[a].total_cmp(&self.to_border[b]))
            .expect("every province is painted")
    }

    /// The sea pixel on the province's coast that is nearest to `target`, if it has a coast.
    pub fn harbour(&self, province: &Province, target: Pixel) -> Option<Pixel> {
        self.pixels_of(province)
            .flat_map(|pixel| self.owners.neighbors(pixel))
            .filter(|&pixel| self.at(pixel).kind == Kind::Sea)
            .min_by_key(|&pixel| squared_distance(pixel, target))
    }
}

/// The game counts y upward from the bottom row.
pub fn game_coordinates((x, y): Pixel) -> Pixel {
    (x, HEIGHT - 1 - y)
}
