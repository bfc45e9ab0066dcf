//! The small files that dress the map: seasons, winds, objects, lakes and Random New World tiles.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Point;
use crate::finding::Unavailable;
use crate::formats::script::Item;
use crate::game::Id;
use crate::layers::{Entry, TILES};
use crate::map::Input;
use crate::map::loader::Loader;
use crate::map::pixels::Bitmap;
use crate::map::script_format::ScriptFormat;
use crate::source::{Source, Span, Spanned};

/// The ending of each of a tile's bitmaps, and its bits a pixel.
const TILE_IMAGES: [(&str, u16); 3] = [("p", 24), ("r", 8), ("h", 8)];

pub(crate) struct Seasons {
    pub source: Arc<Source>,
    /// In lower case.
    pub names: Vec<String>,
}

impl Seasons {
    pub(super) fn read(root: Item) -> Self {
        let names = root.blocks().map(|season| season.key_text().value.to_ascii_lowercase());
        Self { source: Arc::clone(root.source()), names: names.collect() }
    }
}

pub(crate) struct TradeWinds {
    pub source: Arc<Source>,
    pub provinces: Vec<Spanned<Id>>,
}

impl TradeWinds {
    pub(super) fn read(root: Item) -> Self {
        Self {
            source: Arc::clone(root.source()),
            provinces: root.children().filter_map(Item::key_integer).collect(),
        }
    }
}

pub(crate) struct AmbientObjects {
    pub source: Arc<Source>,
    pub types: Vec<String>,
    pub names: FxHashSet<String>,
    /// Where each object stands, with the index of its type.
    pub points: Vec<(usize, Point)>,
}

impl AmbientObjects {
    pub(super) fn read(root: Item) -> Self {
        let text = |block: Item, key| Some(block.get(key)?.text()?.value);
        let objects = root.all("type").flat_map(|kind| kind.all("object"));
        let point = |object: Item| {
            let numbers = Vec::from_iter(object.get("position")?.words().map(Item::span));
            let [x, _height, y] = numbers[..] else { return None };
            Point::read(object.source(), x, y)
        };
        let (mut types, mut points) = (Vec::new(), Vec::new());
        for (name, kind) in root.all("type").filter_map(|kind| Some((text(kind, "type")?, kind))) {
            points.extend(kind.all("object").filter_map(point).map(|point| (types.len(), point)));
            types.push(name);
        }
        Self {
            source: Arc::clone(root.source()),
            types,
            points,
            names: objects.filter_map(|object| text(object, "name")).collect(),
        }
    }
}

pub(crate) struct Lakes {
    pub source: Arc<Source>,
    /// Each triangle strip that holds only numbers, with its braces.
    pub strips: Vec<(Span, Vec<Spanned<f64>>)>,
}

impl Lakes {
    pub(super) fn read(root: Item) -> Self {
        let strips = root
            .all("lake")
            .flat_map(|lake| lake.all("triangle_strip"))
            .filter(|strip| strip.is_block());
        let read = |strip: Item| {
            Some((strip.span(), strip.words().map(Item::decimal).collect::<Option<_>>()?))
        };
        Self { source: Arc::clone(root.source()), strips: strips.filter_map(read).collect() }
    }
}

pub(crate) struct Tile {
    pub script: Arc<TileScript>,
    /// Each bitmap, with the bits a pixel that it should have.
    pub images: [(Input<Bitmap>, u16); 3],
}

pub(crate) struct TileScript {
    pub source: Arc<Source>,
    /// In units of 128 pixels.
    pub size: Option<Spanned<[i64; 2]>>,
}

impl TileScript {
    pub(super) fn read(root: Item) -> Self {
        let size = root.get("size").and_then(|size| {
            let numbers: Vec<_> = size.integers().map(|number| number.value).collect();
            Some(Spanned { value: numbers.try_into().ok()?, span: size.span() })
        });
        Self { source: Arc::clone(root.source()), size }
    }
}

impl Tile {
    pub(in crate::map) fn load_all(
        loader: &Loader,
        format: &ScriptFormat<TileScript>,
    ) -> Input<Vec<Self>> {
        let entries = loader.list(TILES, loader.stack.list(TILES, ".txt"))?;
        loader.load_each(&entries, |loader, entry| Self::load(loader, entry, format))
    }

    fn load(
        loader: &Loader,
        entry: &Entry,
        format: &ScriptFormat<TileScript>,
    ) -> Result<Self, Unavailable> {
        let script = loader.script(entry, format)?;
        let name = entry.name().rsplit_once('.').map_or(entry.name(), |(stem, _)| stem);
        let images = TILE_IMAGES.map(|(ending, depth)| {
            let found = loader.find(&format!("{TILES}/data/{name}_{ending}.bmp"));
            (found.and_then(|entry| loader.bitmap(entry)), depth)
        });
        Ok(Self { script, images })
    }
}
