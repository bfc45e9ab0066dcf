//! A submod that splits one area in two and inherits everything else.

use crate::files::Files;
use crate::gazetteer::key;
use crate::world::World;
use crate::{NAME, content, groups};

const OLD_AREA: &str = "Belisar";
const NEW_AREA: &str = "Solvane Coast";
const KEPT: [&str; 3] = ["Quillon", "Marrowgate", "Cérwyn"];
const MOVED: [&str; 2] = ["Belisford", "Solvane"];

pub fn files(world: &World) -> Files {
    let mut files = Files::default();
    let dependencies = format!("dependencies = {{ \"{NAME}\" }}\n");
    files
        .text("descriptor.mod", content::descriptor(&format!("{NAME}: {NEW_AREA}"), &dependencies));

    // A file replaces its parent's whole, so both start as full copies.
    files.text("map/area.txt", groups::areas(world));
    files.text("map/region.txt", groups::regions());

    let area = |name, members: &[&str]| {
        groups::area(name, &members.iter().map(|name| world.named(name)).collect::<Vec<_>>())
    };
    let whole = area(OLD_AREA, &[&KEPT[..], &MOVED].concat());
    let halves = [area(OLD_AREA, &KEPT), area(NEW_AREA, &MOVED)].join("\n");
    files.replace("map/area.txt", &whole, &halves);

    let (old_key, new_key) = (key(OLD_AREA, "_area"), key(NEW_AREA, "_area"));
    files.replace("map/region.txt", &old_key, &format!("{old_key}\n\t\t{new_key}"));

    let names = content::localisation(vec![(new_key, NEW_AREA)]);
    files.text("localisation/solvane_coast_l_english.yml", names);
    files
}
