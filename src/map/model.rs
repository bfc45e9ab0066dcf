//! The parts of the model, each with how it is made.

use std::sync::{Arc, OnceLock};

use super::files::{
    Adjacencies, AmbientObjects, DefaultMap, Definitions, Groups, History, Lakes, MapFile, Names,
    Positions, Seasons, Terrain, Tile, TradeNodes, TradeWinds, schemas,
};
use super::finder::Finder;
use super::images::{self, Painted, TracedRivers};
use super::loader::Loader;
use super::new_world::NewWorld;
use super::pixels::{Bitmap, Geometry, Heights, IndexUse, Paint, Rivers};
use super::references::Index;
use super::shift::Shift;
use super::terrain_pick::TerrainVotes;
use super::{ColorFlood, FileRecord, Folder, Images, Input, ProvinceNames, Provinces, RiverFault};
use crate::finding::{Cause, Unavailable};
use crate::formats::{FileError, Size};
use crate::game::Id;
use crate::layers::cache::Cache;
use crate::layers::{self, Stack};
use crate::map::pixels::LostPixels;
use crate::parallel;
use crate::source::{LayerId, Source, Spanned};

/// Hands the list of inputs to a macro. Those that take longest to make come first.
macro_rules! with_inputs {
    ($then:ident) => {
        $then! {
            geometry: Geometry = |map| map.painted().geometry.clone();
            positions: Positions = |map| {
                let entry = map.finder().find(MapFile::Positions)?;
                map.loader.long_script(&entry, &schemas::POSITIONS, Positions::append)
            };
            names: Folder<Names> = |map| map.province_names().all_files();
            rivers: Rivers = |map| map.traced_rivers().rivers.clone();
            /// Without climate.txt, wasteland counts as land.
            provinces: Provinces = Map::load_provinces;
            history: History = |map| History::load(&map.loader);
            heights: Heights = |map| images::scan_heights(&map.loader, map.images(), map.geometry());
            terrain_pixels: IndexUse = |map| {
                images::scan_terrain(&map.loader, map.images(), map.geometry(), map.terrain())
            };
            tree_pixels: IndexUse = |map| images::scan_trees(&map.loader, map.images());
            default_map: DefaultMap = |map| {
                let finder = Finder { loader: &map.loader, default_map: None };
                finder.script(MapFile::DefaultMap, &schemas::DEFAULT_MAP)
            };
            max_provinces: Spanned<Id> = Map::load_max_provinces;
            /// The size in default.map, unless the bitmaps agree on another.
            size: Size = |map| map.images().size.clone();
            definitions: Definitions = |map| map.finder().table(MapFile::Definitions, Definitions::read);
            adjacencies: Adjacencies = |map| map.finder().table(MapFile::Adjacencies, Adjacencies::read);
            areas: Groups<Id> = |map| map.finder().script(MapFile::Area, &schemas::AREAS);
            regions: Groups<String> = |map| map.finder().script(MapFile::Region, &schemas::REGIONS);
            superregions: Groups<String> = |map| {
                map.finder().script(MapFile::Superregion, &schemas::SUPERREGIONS)
            };
            continents: Groups<Id> = |map| map.finder().script(MapFile::Continent, &schemas::ID_GROUPS);
            province_groups: Groups<Id> = |map| {
                map.finder().script(MapFile::ProvinceGroup, &schemas::ID_GROUPS)
            };
            climate: Groups<Id> = |map| map.finder().script(MapFile::Climate, &schemas::CLIMATE);
            terrain: Terrain = |map| map.finder().script(MapFile::TerrainDefinition, &schemas::TERRAIN);
            seasons: Seasons = |map| map.finder().script(MapFile::Seasons, &schemas::SEASONS);
            trade_winds: TradeWinds = |map| map.finder().script(MapFile::TradeWinds, &schemas::TRADE_WINDS);
            ambient_objects: AmbientObjects = |map| {
                map.finder().script(MapFile::AmbientObject, &schemas::AMBIENT_OBJECTS)
            };
            lakes: Folder<Lakes> = |map| map.loader.scripts_in(layers::LAKES, &schemas::LAKES);
            tiles: Vec<Tile> = |map| Tile::load_all(&map.loader, &schemas::TILE);
            trade_nodes: Folder<TradeNodes> = |map| {
                map.loader.scripts_in(layers::TRADE_NODES, &schemas::TRADE_NODES)
            };
            trade_companies: Folder<Groups<Id>> = |map| {
                map.loader.scripts_in(layers::TRADE_COMPANIES, &schemas::PROVINCE_HOLDERS)
            };
            colonial_regions: Folder<Groups<Id>> = |map| {
                map.loader.scripts_in(layers::COLONIAL_REGIONS, &schemas::PROVINCE_HOLDERS)
            };
        }
    };
}
pub(super) use with_inputs;

macro_rules! define_inputs {
    ($($(#[$doc:meta])* $name:ident: $value:ty = $load:expr;)+) => {
        #[derive(Default)]
        struct Inputs {
            $($name: OnceLock<Input<$value>>,)+
        }

        impl Map {
            $($(#[$doc])* pub fn $name(&self) -> &Input<$value> {
                let load: fn(&Map) -> Input<$value> = $load;
                self.inputs.$name.get_or_init(|| load(self))
            })+
        }

        const LOAD_EACH: &[fn(&Map)] = &[Map::load_own_scripts, $(|map| _ = map.$name(),)+];
    };
}
with_inputs!(define_inputs);

pub(crate) struct Map {
    pub stack: Stack,
    pub(super) loader: Loader,
    inputs: Inputs,
    others: OtherParts,
    pub(super) references: Index,
}

/// The parts that are always there, though what they hold may not be.
#[derive(Default)]
struct OtherParts {
    images: OnceLock<Images>,
    painted: OnceLock<Painted>,
    traced_rivers: OnceLock<TracedRivers>,
    canal_images: OnceLock<Vec<Input<Bitmap>>>,
    province_names: OnceLock<Arc<ProvinceNames>>,
    terrain_votes: OnceLock<Input<TerrainVotes>>,
    shift: OnceLock<Option<Shift>>,
    picture_shift: OnceLock<Option<Shift>>,
    files: OnceLock<Vec<FileRecord>>,
    lower: OnceLock<Option<Arc<Map>>>,
}

impl Map {
    pub fn new(stack: Stack, cache: Arc<Cache>) -> Self {
        Self::with_loader(Loader::new(stack, cache))
    }

    pub(super) fn with_loader(loader: Loader) -> Self {
        Self {
            stack: loader.stack.clone(),
            references: Index::new(&loader),
            loader,
            inputs: Inputs::default(),
            others: OtherParts::default(),
        }
    }

    /// The layers below the topmost by themselves, if there are any.
    pub fn lower(&self) -> Option<&Self> {
        self.shared_lower().map(Arc::as_ref)
    }

    /// Like [`Self::lower`], to keep after this map is dropped.
    pub fn shared_lower(&self) -> Option<&Arc<Self>> {
        let load = || {
            let lower = Self::with_loader(self.loader.for_stack(self.stack.lower()?));
            Some(Arc::new(Self { references: self.references.for_lower_layers(), ..lower }))
        };
        self.others.lower.get_or_init(load).as_ref()
    }

    /// Whether it has the same files as an earlier map, and the same words to skim its scripts for.
    pub fn reads_like(&self, earlier: &Self) -> bool {
        self.stack.is_same_as(&earlier.stack) && self.has_vocabulary_of(earlier)
    }

    /// The map as one of its layers has it, without those above.
    pub fn up_to(&self, layer: LayerId) -> &Self {
        let lower = self.lower().filter(|_| self.stack.top().id > layer);
        lower.map_or(self, |lower| lower.up_to(layer))
    }

    /// Gives provinces.bmp its geometry, however many of its colors have no row.
    pub fn with_any_colors(self) -> Self {
        self.others.painted.get_or_init(|| Painted::load(&self.loader, self.images(), || None));
        self
    }

    /// The headers of the bitmaps and textures.
    pub fn images(&self) -> &Images {
        self.others.images.get_or_init(|| Images::open(&self.finder()))
    }

    pub fn color_flood(&self) -> Option<&ColorFlood> {
        self.painted().color_flood.as_ref()
    }

    /// The offset that puts most cities and units back, where most of them miss their provinces.
    pub fn shift(&self) -> Option<Shift> {
        *self.others.shift.get_or_init(|| Shift::find(self))
    }

    /// How far provinces.bmp has moved against that of the parent mod or the game, if it shows that world.
    pub fn picture_shift(&self) -> Option<Shift> {
        *self.others.picture_shift.get_or_init(|| super::shift::of_picture(self))
    }

    /// What tells that provinces.bmp shows another world than the inherited rows, if it does.
    pub fn new_world(&self) -> Option<NewWorld> {
        NewWorld::find(self)
    }

    /// The pixels where `copy` is like `older` and not like `newer`.
    pub fn lost_pixels(&self, copy: &Bitmap, newer: &Bitmap, older: &Bitmap) -> Input<LostPixels> {
        self.loader
            .scan((copy, [newer, older]), "lost", &[], || LostPixels::scan(copy, newer, older))
    }

    pub(super) fn paint(&self) -> &Input<Paint> {
        &self.painted().paint
    }

    pub fn river_fault(&self) -> Option<&RiverFault> {
        self.traced_rivers().fault.as_ref()
    }

    /// The bitmap of each of default.map's canals, in their order.
    pub fn canal_images(&self) -> &[Input<Bitmap>] {
        self.others.canal_images.get_or_init(|| {
            let canals = self.default_map().iter().flat_map(|default_map| &default_map.canals);
            canals.map(|canal| self.loader.bitmap(self.loader.find(&canal.image_path())?)).collect()
        })
    }

    pub fn province_names(&self) -> &Arc<ProvinceNames> {
        self.others.province_names.get_or_init(|| {
            let (definitions, vocabulary) = (self.definitions(), &self.references.vocabulary);
            let loader = self.loader.clone();
            Arc::new(ProvinceNames::new(definitions.clone().ok(), loader, Arc::clone(vocabulary)))
        })
    }

    /// It is no input, as no rule needs it and a check should not pay for it.
    pub(super) fn terrain_votes(&self) -> &Input<TerrainVotes> {
        self.others.terrain_votes.get_or_init(|| {
            TerrainVotes::load(&self.loader, self.images(), self.geometry(), self.terrain())
        })
    }

    /// Where a file of the map is, or is looked for.
    pub fn path_of(&self, file: MapFile) -> String {
        self.finder().path_of(file)
    }

    /// The files of default.map that no layer has.
    pub fn absent(&self) -> Vec<(MapFile, Unavailable)> {
        let finder = self.finder();
        MapFile::ALL.into_iter().filter_map(|file| Some((file, finder.find(file).err()?))).collect()
    }

    /// Reads every part, and gives each file with what is wrong with it as a file. Sorted by path.
    pub fn files(&self) -> &[FileRecord] {
        self.others.files.get_or_init(|| {
            parallel::map_waiting(LOAD_EACH, |load| load(self));
            self.canal_images();
            if let Some(descriptor) = &self.stack.top().descriptor {
                let _ = self.loader.script(&descriptor.entry, &schemas::DESCRIPTOR);
            }
            self.files_read()
        })
    }

    /// Like [`Self::files`], but only those that have been read so far.
    pub fn files_read(&self) -> Vec<FileRecord> {
        self.loader.records()
    }

    /// Each reason why a file could not be used, with that file.
    pub fn file_errors(&self) -> impl Iterator<Item = (&Arc<Source>, &FileError)> {
        self.files().iter().flat_map(|file| file.errors.iter().map(|error| (&file.source, error)))
    }

    /// Whether the file at a lower-case path makes a part unavailable.
    pub fn is_in_the_way(&self, key: &str) -> bool {
        // default.map can be read, and still lack these.
        let _ = (self.size(), self.max_provinces());
        self.loader.is_in_the_way(key)
    }

    /// Whether there is any map to check, and not just scraps in map/.
    pub fn has_map_files(&self) -> bool {
        self.stack.knows_all_of("map")
            || self.absent().len() < MapFile::ALL.len()
            || self.files().iter().any(|file| file.source.key.starts_with("map/"))
    }

    /// Only the mod's own scripts leave records.
    fn load_own_scripts(&self) {
        if self.stack.top().id == LayerId::Mod {
            self.scripts();
        }
    }

    fn finder(&self) -> Finder<'_> {
        Finder { loader: &self.loader, default_map: self.default_map().as_deref().ok() }
    }

    fn painted(&self) -> &Painted {
        let load =
            || Painted::load(&self.loader, self.images(), || self.definitions().as_deref().ok());
        self.others.painted.get_or_init(load)
    }

    fn traced_rivers(&self) -> &TracedRivers {
        self.others.traced_rivers.get_or_init(|| TracedRivers::load(&self.loader, self.images()))
    }

    fn load_max_provinces(&self) -> Input<Spanned<Id>> {
        let default_map = self.default_map().clone()?;
        default_map.max_provinces.valid().map(Arc::new).ok_or_else(|| {
            let path = &default_map.source.path;
            self.loader.unavailable(Cause::Broken, path, "has no valid max_provinces")
        })
    }

    fn load_provinces(&self) -> Input<Provinces> {
        Provinces::load(
            self.default_map(),
            self.max_provinces(),
            self.definitions(),
            self.climate(),
            &self.painted().paint,
            self.geometry(),
            self.province_names(),
        )
    }
}
