//! Times a check beside two baselines, in one run, on a map of the game's size and on one with ten
//! times the pixels. Run it with `cargo bench`; it needs 1 GB of temporary disk space.

mod baselines;
mod generate;
mod scripts;
mod watch;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use eu4_maplint::{Game, Options, check};
use generate::World;
use watch::Watcher;

const PROGRAM: &str = env!("CARGO_BIN_EXE_eu4-maplint");
/// Makes this program check one mod and print its peak memory, which is counted by process.
const MEMORY_FLAG: &str = "--peak-memory-of";

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    if let [_, flag, root] = &arguments[..]
        && flag == MEMORY_FLAG
    {
        return check_and_print_peak_memory(root.as_ref());
    }
    println!(
        "{:<28}{:>10}{:>10}{:>10}{:>12}{:>12}{:>10}{:>12}",
        "map", "read", "naive", "check", "check/read", "naive/check", "memory", "text edit"
    );
    measure(&World { width: 5632, height: 2048, columns: 100, rows: 50 }, 21);
    measure(&World { width: 17_920, height: 6400, columns: 250, rows: 128 }, 7);
    measure_scripts(&World { width: 5632, height: 2048, columns: 100, rows: 50 }, 21);
}

fn measure_scripts(world: &World, rounds: usize) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    world.write(root);
    scripts::write(world, root);
    println!("\nWith 30 MB of scripts");
    measure_saves(root, rounds);
    measure_references(root, rounds);
}

fn measure_saves(root: &Path, rounds: usize) {
    let mut watcher = Watcher::start(root);
    for edit in [watch::AREAS, watch::EVENT, watch::POSITIONS] {
        let [save, cold] =
            in_turns(rounds, || [watcher.time(&edit), milliseconds(|| run_program(root))]);
        println!(
            "a cold check takes {cold:.1} ms, and one after a save of {} {save:.1} ms: {:.2}x",
            edit.file,
            save / cold
        );
    }
}

fn measure_references(root: &Path, rounds: usize) {
    // Only the events are left to read, as for jomini. One slip shows that they are searched.
    std::fs::remove_dir_all(root.join("history")).unwrap();
    std::fs::write(root.join("events/slip.txt"), "a = { trigger = { area = nowhere } }").unwrap();
    let mut options = Options::new(root);
    options.game = Game::Without;
    options.only = vec!["script-unknown-place".to_owned()];
    assert_eq!(check(&options).unwrap().findings().len(), 1);
    let [jomini, ours] = in_turns(rounds, || {
        [
            milliseconds(|| scripts::parse_with_jomini(root)),
            milliseconds(|| check(&options).unwrap()),
        ]
    });
    println!(
        "jomini parses them in {jomini:.1} ms, and we find each reference in {ours:.1} ms: {:.2}x",
        ours / jomini
    );
}

fn measure(world: &World, rounds: usize) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    world.write(root);
    let [read, ours] = in_turns(rounds, || {
        [milliseconds(|| baselines::read_files(root)), milliseconds(|| run_program(root))]
    });
    let naive =
        milliseconds(|| assert_eq!(baselines::naive_scan(root), world.provinces() as usize));
    let mut watcher = Watcher::start(root);
    let edit = median((0..rounds).map(|_| watcher.time(&watch::AREAS)));
    let memory = Command::new(std::env::current_exe().unwrap())
        .arg(MEMORY_FLAG)
        .arg(root)
        .output()
        .unwrap()
        .stdout;
    println!(
        "{:<28}{read:>7.1} ms{naive:>7.0} ms{ours:>7.1} ms{:>11.1}x{:>11.1}x{:>10}{edit:>9.1} ms",
        format!("{}x{}, {} ids", world.width, world.height, world.provinces()),
        ours / read,
        naive / ours,
        String::from_utf8_lossy(&memory),
    );
}

fn run_program(root: &Path) {
    let status = Command::new(PROGRAM).arg(root).arg("--no-game").stdout(Stdio::null()).status();
    assert!(status.unwrap().success(), "the generated map has errors");
}

fn check_and_print_peak_memory(root: &Path) {
    let mut options = Options::new(root);
    options.game = Game::Without;
    check(&options).unwrap();
    // Only Linux tells it this simply.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<u64>().ok()
    });
    print!("{}", kibibytes.map_or("unknown".to_owned(), |peak| format!("{} MiB", peak / 1024)));
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

/// The medians of two times, taken in turns so that a change in the machine's load hits both alike.
fn in_turns(rounds: usize, time_both: impl FnMut() -> [f64; 2]) -> [f64; 2] {
    let pairs: Vec<_> = std::iter::repeat_with(time_both).take(rounds).collect();
    [0, 1].map(|side| median(pairs.iter().map(|pair| pair[side])))
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
