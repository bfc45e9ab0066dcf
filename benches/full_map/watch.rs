//! Times `--watch` from the save of a text file to the finding that the edit causes.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::{PROGRAM, milliseconds};

const PATIENCE: Duration = Duration::from_secs(30);

pub fn text_edits(root: &Path, rounds: usize) -> Vec<f64> {
    let path = root.join("map/area.txt");
    let original = std::fs::read_to_string(&path).unwrap();
    let save = |round: usize| std::fs::write(&path, format!("{original}slip_{round}\n")).unwrap();
    save(0);
    let mut command = Command::new(PROGRAM);
    command.arg(root).args(["--no-game", "--watch", "--format", "short"]);
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let output = BufReader::new(watcher.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let mut wait_for = |round: usize| {
        let mut lines = std::iter::from_fn(|| lines.recv_timeout(PATIENCE).ok());
        if !lines.any(|line| line.contains(&format!("`slip_{round}`"))) {
            watcher.kill().unwrap();
            panic!("the edit was never reported");
        }
    };
    wait_for(0);
    let edit = |round| {
        // As between a person's saves, the watcher has come to rest.
        std::thread::sleep(Duration::from_millis(300));
        milliseconds(|| {
            save(round);
            wait_for(round)
        })
    };
    let times = (1..=rounds).map(edit).collect();
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    std::fs::write(&path, original).unwrap();
    times
}
