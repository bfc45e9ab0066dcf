//! Between an editor's `file:` addresses and paths.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use lsp_types::Uri;

pub(super) fn to_path(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.as_str().eq_ignore_ascii_case("file"))?;
    let path = uri.path().as_estr().decode().into_string().ok()?;
    let host = uri.authority().map_or("", |authority| authority.host().as_str());
    let path = match host {
        "" | "localhost" if cfg!(windows) => path.trim_start_matches('/').to_owned(),
        "" | "localhost" => path.into_owned(),
        server if cfg!(windows) => format!("//{server}{path}"),
        _ => return None,
    };
    // Collecting gives the system's own separators.
    Some(Path::new(&path).components().collect())
}

pub(super) fn of_path(path: &Path) -> Option<Uri> {
    let path = path.to_str()?;
    let path = if cfg!(windows) { path.replace('\\', "/") } else { path.to_owned() };
    let mut uri = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _drive => "file:///",
    }
    .to_owned();
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/:-._~".contains(&byte) {
            uri.push(char::from(byte));
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
    }
    uri.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_survives_the_trip() {
        let path = std::env::temp_dir().join("Öl & 100% [mod]").join("#1.txt");
        let uri = of_path(&path).unwrap();
        assert!(uri.as_str().ends_with("/%C3%96l%20%26%20100%25%20%5Bmod%5D/%231.txt"));
        assert_eq!(to_path(&uri), Some(path));
    }

    #[test]
    fn only_a_file_has_a_path() {
        assert_eq!(to_path(&"untitled:Untitled-1".parse().unwrap()), None);
    }

    #[test]
    #[cfg(windows)]
    fn a_drive_may_be_escaped() {
        let uri = "file:///c%3A/mod/map".parse().unwrap();
        assert_eq!(to_path(&uri), Some(PathBuf::from(r"c:\mod\map")));
    }
}
