//! A mod in a zip, read into memory.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use zip::ZipArchive;

use super::layer::Unpacked;
use super::normalize;
use crate::finding::{Error, wording};
use crate::formats::{Flaw, limits};

/// The wanted files, by their path from the mod's root.
pub(super) fn unpack(path: &Path, wanted: fn(&str) -> bool) -> Result<Vec<Unpacked>, Error> {
    let fail = |cause: String| Error::cannot("read the zip", path, cause);
    let file = File::open(path).map_err(|error| fail(error.to_string()))?;
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|error| fail(error.to_string()))?;

    let mut members = Vec::new();
    for index in 0..zip.len() {
        let member = zip.by_index_raw(index).map_err(|error| fail(error.to_string()))?;
        let name = normalize(&member.name().map_err(|error| fail(error.to_string()))?);
        // macOS adds a shadow of each file.
        if !member.is_dir() && !name.starts_with("__MACOSX/") {
            members.push((index, name, member.size()));
        }
    }
    let root = mod_root(members.iter().map(|(_, name, _)| name.as_str())).map_err(fail)?.to_owned();
    members.retain(|(_, name, _)| name.strip_prefix(&root).is_some_and(wanted));

    let total = members.iter().fold(0_u64, |total, &(_, _, size)| total.saturating_add(size));
    if total > limits::ARCHIVE_BYTES {
        let (total, most) = (limits::mebibytes(total), limits::mebibytes(limits::ARCHIVE_BYTES));
        return Err(fail(format!("its map files unpack to {total}, and the limit is {most}")));
    }
    let unpacked = members.into_iter().map(|(index, name, size)| {
        (name[root.len()..].to_owned(), read_member(&mut zip, index, size))
    });
    Ok(unpacked.collect())
}

fn read_member(
    zip: &mut ZipArchive<BufReader<File>>,
    index: usize,
    size: u64,
) -> Result<Vec<u8>, Flaw> {
    let cannot_unpack = |cause: &dyn std::fmt::Display| {
        Flaw::Unreadable(format!("it cannot be unpacked ({cause})"))
    };
    let member = zip.by_index(index).map_err(|error| cannot_unpack(&error))?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    // The limit was checked against the sizes that the zip claims, so hold it to them.
    member.take(size + 1).read_to_end(&mut bytes).map_err(|error| cannot_unpack(&error))?;
    if bytes.len() as u64 == size {
        Ok(bytes)
    } else {
        Err(cannot_unpack(&"the zip gives a wrong size"))
    }
}

/// The prefix of the topmost folder that holds map/ or, failing that, a descriptor.
fn mod_root<'a>(names: impl Iterator<Item = &'a str>) -> Result<&'a str, String> {
    let mut roots: Vec<_> = names
        .filter_map(|name| {
            let lower = format!("/{}", name.to_ascii_lowercase());
            let descriptor = || lower.strip_suffix("/descriptor.mod").map(str::len);
            let root = &name[..lower.find("/map/").or_else(descriptor)?];
            Some((root.matches('/').count(), root))
        })
        .collect();
    roots.sort_unstable();
    roots.dedup();
    let topmost = roots.chunk_by(|a, b| a.0 == b.0).next().unwrap_or_default();
    match topmost {
        [] => Err("it holds no mod: there is no map folder and no descriptor.mod".to_owned()),
        [(_, root)] => Ok(root),
        several => Err(format!(
            "it holds several mods: {}",
            wording::list(several.iter().map(|(_, root)| root))
        )),
    }
}
