//! The invented names, where each province grows from, and how they are grouped.
//! Ids follow the order of this file.

use crate::geography::Kind;
use crate::grid::Pixel;

pub type Place = (&'static str, Pixel);

pub struct Area {
    pub name: &'static str,
    pub places: &'static [Place],
}

pub struct Region {
    pub name: &'static str,
    pub kind: Kind,
    pub areas: &'static [Area],
}

/// Each is a continent and a superregion, made of these regions.
pub const CONTINENTS: &[(&str, &[&str])] =
    &[("Aldmere", &["Westmark", "Estrane"]), ("Outer Isles", &["Great Torvay", "Saffron Isles"])];

/// The one province of each kind that is in no area.
pub const WASTELAND: Place = ("The Greyhorns", (150, 85));
pub const LAKE: Place = ("Lake Ennery", (236, 92));

/// The two shores of the strait.
pub const STRAIT: (&str, &str) = ("Cape Orrin", "Torhaven");

#[rustfmt::skip]
pub const REGIONS: &[Region] = &[
    Region { name: "Westmark", kind: Kind::Land, areas: &[
        Area { name: "Norvale", places: &[
            ("Hallowick", (116, 38)), ("Brenmoor", (100, 68)), ("Skarrow", (148, 58)),
            ("Gull Rock", (36, 42)),
        ] },
        Area { name: "Wendshire", places: &[
            ("Wendmouth", (62, 92)), ("Ashcombry", (100, 100)), ("Dunmarrow", (72, 124)),
            ("Kelderby", (108, 132)),
        ] },
        Area { name: "Midlorn", places: &[
            ("Highlorn", (138, 112)), ("Lornbridge", (146, 144)), ("Thessick", (174, 106)),
            ("Averlyn", (182, 138)),
        ] },
        Area { name: "Sarrand", places: &[
            ("Ossary", (74, 162)), ("Calvessa", (122, 168)), ("Mirzand", (104, 196)),
            ("Sarrand Point", (64, 206)),
        ] },
    ] },
    Region { name: "Estrane", kind: Kind::Land, areas: &[
        Area { name: "Ennerdown", places: &[
            ("Fennick", (192, 58)), ("Ölmarra", (228, 48)), ("Varnholt", (206, 88)),
            ("Ennerfoot", (250, 70)),
        ] },
        Area { name: "Orrin", places: &[
            ("Rimsholt", (280, 50)), ("Eldwater", (296, 80)), ("Tarnwick", (272, 108)),
            ("Cape Orrin", (328, 104)),
        ] },
        Area { name: "Belisar", places: &[
            ("Quillon", (218, 118)), ("Marrowgate", (250, 138)), ("Cérwyn", (212, 156)),
            ("Belisford", (240, 170)), ("Solvane", (252, 202)),
        ] },
    ] },
    Region { name: "Great Torvay", kind: Kind::Land, areas: &[
        Area { name: "Upper Torvay", places: &[
            ("Isenby", (452, 42)), ("Crowmere", (408, 58)), ("Ulvercrag", (442, 76)),
        ] },
        Area { name: "Lower Torvay", places: &[
            ("Torhaven", (384, 88)), ("Drummet", (416, 100)), ("Yarrowen", (456, 108)),
            ("Selkirra", (438, 134)),
        ] },
    ] },
    Region { name: "Saffron Isles", kind: Kind::Land, areas: &[
        Area { name: "Palavay", places: &[
            ("Anzara", (344, 190)), ("Palavo", (378, 194)), ("Ketumi", (438, 206)),
            ("Little Issa", (308, 224)),
        ] },
    ] },
    Region { name: "Girdling Sea", kind: Kind::Sea, areas: &[
        Area { name: "Cold Waters", places: &[
            ("Gull Sound", (56, 44)), ("Skarrow Bight", (176, 16)), ("Rime Sea", (322, 26)),
            ("Isen Deep", (486, 40)),
        ] },
        Area { name: "Sunset Waters", places: &[
            ("Wend Approach", (22, 132)), ("Sarrand Banks", (66, 238)),
            ("Gulf of Lorn", (172, 190)), ("Solvane Shoals", (258, 238)),
        ] },
        Area { name: "Morning Waters", places: &[
            ("Orrin Narrows", (360, 100)), ("Bay of Belisar", (300, 160)),
            ("Saffron Sea", (400, 160)), ("Yarrow Reach", (490, 140)),
            ("Ketumi Passage", (420, 238)),
        ] },
    ] },
];

pub fn areas() -> impl Iterator<Item = &'static Area> {
    REGIONS.iter().flat_map(|region| region.areas)
}

/// A name as script spells it: `key("Upper Torvay", "_area")` is `upper_torvay_area`.
pub fn key(name: &str, suffix: &str) -> String {
    name.to_lowercase().replace(' ', "_") + suffix
}
