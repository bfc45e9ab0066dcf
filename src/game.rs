//! Facts of the game that no file states.

/// A province id as a file gives it, so it may be negative or absurdly large.
pub(crate) type Id = i64;

/// The game crashes with a higher id.
pub(crate) const MAX_PROVINCES: Id = 32_768;
/// The base game's `max_provinces`, which is known to work.
pub(crate) const SAFE_MAX_PROVINCES: Id = 4942;
/// A lower `max_provinces` is reported to crash the game.
pub(crate) const SMALL_MAX_PROVINCES: Id = 2300;

/// The sea's level lies between these two heights.
pub(crate) const LOWEST_LAND: u8 = 94;
pub(crate) const HIGHEST_SEA: u8 = 96;

/// What a province is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Land,
    Sea,
    Lake,
    Wasteland,
    /// Kept unpainted for the Random New World.
    Reserved,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Land => "land",
            Self::Sea => "sea",
            Self::Lake => "lake",
            Self::Wasteland => "wasteland",
            Self::Reserved => "reserved",
        }
    }

    pub fn is_water(self) -> bool {
        matches!(self, Self::Sea | Self::Lake)
    }

    /// Whether armies or fleets can go there.
    pub fn is_passable(self) -> bool {
        matches!(self, Self::Land | Self::Sea)
    }
}

/// The points of a positions entry that matter in play. The other four are stale in working maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    City = 0,
    Unit = 1,
    Port = 3,
}

impl Slot {
    pub fn name(self) -> &'static str {
        match self {
            Self::City => "city",
            Self::Unit => "unit",
            Self::Port => "port",
        }
    }
}

/// An empty group that the Random New World fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placeholder {
    Region,
    Superregion,
    Continent,
}

impl Placeholder {
    pub fn name(self) -> &'static str {
        match self {
            Self::Region => "random_new_world_region",
            Self::Superregion => "new_world_superregion",
            Self::Continent => "new_world",
        }
    }
}

/// What a name that stands for provinces can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum PlaceKind {
    Area,
    Region,
    Superregion,
    Continent,
    ProvinceGroup,
    TradeNode,
    TradeCompany,
    ColonialRegion,
    Terrain,
    Climate,
}

impl PlaceKind {
    pub const ALL: [Self; 10] = [
        Self::Area,
        Self::Region,
        Self::Superregion,
        Self::Continent,
        Self::ProvinceGroup,
        Self::TradeNode,
        Self::TradeCompany,
        Self::ColonialRegion,
        Self::Terrain,
        Self::Climate,
    ];
    pub fn name(self) -> &'static str {
        match self {
            Self::Area => "area",
            Self::Region => "region",
            Self::Superregion => "superregion",
            Self::Continent => "continent",
            Self::ProvinceGroup => "province group",
            Self::TradeNode => "trade node",
            Self::TradeCompany => "trade company",
            Self::ColonialRegion => "colonial region",
            Self::Terrain => "terrain",
            Self::Climate => "climate",
        }
    }

    /// The option of `edit set` for such a place. A province group has none.
    pub fn option(self) -> Option<&'static str> {
        Some(match self {
            Self::Area => "--area",
            Self::Region => "--region",
            Self::Superregion => "--superregion",
            Self::Continent => "--continent",
            Self::TradeNode => "--trade-node",
            Self::TradeCompany => "--trade-company",
            Self::ColonialRegion => "--colonial-region",
            Self::Terrain => "--terrain",
            Self::Climate => "--climate",
            Self::ProvinceGroup => return None,
        })
    }

    /// "an area", "a region".
    pub fn with_article(self) -> String {
        format!("{} {}", if self == Self::Area { "an" } else { "a" }, self.name())
    }
}
