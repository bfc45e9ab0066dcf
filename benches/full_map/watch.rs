//! Times `--watch` from the save of a text file to the finding that the edit causes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::{PROGRAM, milliseconds};

const PATIENCE: Duration = Duration::from_secs(30);
/// As between a person's saves, the watcher comes to rest.
const PAUSE: Duration = Duration::from_millis(300);

/// A file to save, and a faulty line for its end, in which `@` stands for a new name.
pub struct Edit {
    pub file: &'static str,
    pub line: &'static str,
}

pub const AREAS: Edit = Edit { file: "map/area.txt", line: "@" };
/// The largest text file of a map.
pub const POSITIONS: Edit = Edit { file: "map/positions.txt", line: "@" };
pub const EVENT: Edit = Edit { file: "events/0.txt", line: "a = { trigger = { area = @ } }" };

pub struct Watcher<'a> {
    root: &'a Path,
    process: Child,
    lines: Receiver<String>,
    saves: usize,
}

impl<'a> Watcher<'a> {
    pub fn start(root: &'a Path) -> Self {
        let mut command = Command::new(PROGRAM);
        command.arg(root).args(["--no-game", "--watch"]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut watcher = Self { root, process, lines, saves: 0 };
        // This save waits for the first, cold check.
        watcher.time(&AREAS);
        watcher
    }

    /// Leaves the file as it was.
    pub fn time(&mut self, edit: &Edit) -> f64 {
        self.saves += 1;
        let name = format!("slip_{}", self.saves);
        let path = self.root.join(edit.file);
        let original = fs::read_to_string(&path).unwrap();
        let edited = format!("{original}{}\n", edit.line.replace('@', &name));
        let time = milliseconds(|| {
            fs::write(&path, edited).unwrap();
            self.wait_for(&format!("`{name}`"));
        });
        std::thread::sleep(PAUSE);
        fs::write(&path, original).unwrap();
        std::thread::sleep(PAUSE);
        time
    }

    fn wait_for(&self, text: &str) {
        let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok());
        assert!(lines.any(|line| line.contains(text)), "the edit was never reported");
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
