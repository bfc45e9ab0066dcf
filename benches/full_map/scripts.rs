//! Writes events like the game's, and parses them with jomini, the fastest parser of such script.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use super::generate::World;

/// About what the game has: 30 MB, a province or a place in every 600 bytes.
const FILES: u32 = 1000;
const EVENTS_A_FILE: u32 = 24;

pub fn write(world: &World, root: &Path) {
    let folder = root.join("events");
    fs::create_dir_all(&folder).unwrap();
    let areas = fs::read_to_string(root.join("map/area.txt")).unwrap();
    let areas: Vec<_> = areas.lines().filter_map(|line| Some(line.split_once(" =")?.0)).collect();
    for file in 0..FILES {
        let events = (file * EVENTS_A_FILE..(file + 1) * EVENTS_A_FILE).map(|number| {
            event(number, 1 + number % world.provinces(), areas[number as usize % areas.len()])
        });
        fs::write(folder.join(format!("{file}.txt")), events.collect::<String>()).unwrap();
    }
}

fn event(number: u32, province: u32, area: &str) -> String {
    let option = |letter| {
        format!(
            "\toption = {{\n\t\tname = \"bench.{number}.{letter}\"\n\t\tai_chance = {{ factor = 40 }}\n\
             \t\tif = {{\n\t\t\tlimit = {{ NOT = {{ has_country_flag = had_harvest_feast }} }}\n\
             \t\t\tadd_prestige = 10 # as a reward\n\t\t\tadd_core = ROOT\n\t\t}}\n\
             \t\tadd_country_modifier = {{\n\t\t\tname = \"good_harvest\"\n\t\t\tduration = 3650\n\t\t}}\n\t}}\n"
        )
    };
    format!(
        "# The harvest of year {number}\ncountry_event = {{\n\tid = bench.{number}\n\
         \ttitle = \"bench.{number}.t\"\n\tpicture = HARVEST_eventPicture\n\
         \ttrigger = {{\n\t\towns = {province}\n\t\tis_at_war = no\n\
         \t\t{area} = {{ type = all owned_by = ROOT }}\n\t}}\n\
         \tmean_time_to_happen = {{ months = 240 }}\n{}}}\n\n",
        ['a', 'b', 'c', 'd'].map(option).concat()
    )
}

/// Reads and parses each file on all cores, and returns the number of tokens.
pub fn parse_with_jomini(root: &Path) -> usize {
    let files: Vec<PathBuf> =
        fs::read_dir(root.join("events")).unwrap().map(|it| it.unwrap().path()).collect();
    let tokens =
        |path| jomini::TextTape::from_slice(&fs::read(path).unwrap()).unwrap().tokens().len();
    let share = files.len().div_ceil(thread::available_parallelism().unwrap().get());
    thread::scope(|scope| {
        let shares = files.chunks(share).map(|files| files.iter().map(tokens));
        let threads = Vec::from_iter(shares.map(|counts| scope.spawn(|| counts.sum::<usize>())));
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    })
}
