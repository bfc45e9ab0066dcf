//! A mod held in memory, so that faults can be planted before it is saved.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use crate::provinces::Province;

#[derive(Default)]
pub struct Files {
    texts: BTreeMap<String, String>,
    images: BTreeMap<String, Vec<u8>>,
}

impl Files {
    pub fn text(&mut self, path: &str, text: impl Into<String>) {
        self.texts.insert(path.into(), text.into());
    }

    pub fn image(&mut self, path: &str, bytes: Vec<u8>) {
        self.images.insert(path.into(), bytes);
    }

    /// Panics unless `old` occurs exactly once, so that an edit cannot silently miss.
    pub fn replace(&mut self, path: &str, old: &str, new: &str) {
        let text = self.texts.get_mut(path).expect("the file to edit exists");
        assert_eq!(text.matches(old).count(), 1, "occurrences of {old:?} in {path}");
        *text = text.replace(old, new);
    }

    pub fn save(&self, root: &Path) -> io::Result<()> {
        for (path, text) in &self.texts {
            write(&root.join(path), &encode(path, text))?;
        }
        self.images.iter().try_for_each(|(path, bytes)| write(&root.join(path), bytes))
    }
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, bytes)
}

/// Localisation is UTF-8 with a BOM. The rest is Windows-1252, whose accented letters have the
/// same numbers as in Unicode.
fn encode(path: &str, text: &str) -> Vec<u8> {
    if path.ends_with(".yml") {
        return format!("\u{feff}{text}").into_bytes();
    }
    text.chars().map(|letter| u8::try_from(letter).expect("a Latin-1 letter")).collect()
}

/// `name = { ... }` around the lines of `body`, indented.
pub fn block(name: &str, body: &str) -> String {
    let body: String = body.lines().map(|line| format!("\t{line}\n")).collect();
    format!("{name} = {{\n{body}}}\n")
}

/// A block of province ids, twelve to a line.
pub fn id_block<'a>(name: &str, provinces: impl IntoIterator<Item = &'a Province>) -> String {
    let ids: Vec<String> = provinces.into_iter().map(|province| province.id.to_string()).collect();
    block(name, &ids.chunks(12).map(|line| line.join(" ") + "\n").collect::<String>())
}
