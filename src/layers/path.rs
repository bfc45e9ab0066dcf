//! Paths in a layer: relative to its root, with forward slashes.

/// A path from a user's file in the form that layers use: forward slashes, no `.` or empty parts.
pub(crate) fn normalize(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// All but the last part of a path. It is empty for a file in the root.
pub(crate) fn folder_of(path: &str) -> &str {
    &path[..memchr::memrchr(b'/', path.as_bytes()).unwrap_or(0)]
}
