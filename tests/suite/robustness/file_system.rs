//! Odd things where files should be, and a reader that goes away.

use std::process::Stdio;

use super::says;
use crate::support::world::*;
use crate::support::{TestMod, program};

#[test]
fn a_folder_where_a_file_should_be() {
    for file in [AREAS, PROVINCES, TRADE_NODES] {
        let world = TestMod::new();
        std::fs::create_dir(world.remove(file).root.join(file)).unwrap();
        says(&world.check(), "file-unreadable", "a folder");
    }
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    let world = TestMod::new();
    world.append(AREAS, &"slip\n".repeat(5000)).replace(CONTINENTS, "1 2", "2");
    let mut command = program(&world.home);
    let mut child = command
        .args(["--no-game", "--all"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
}

#[cfg(unix)]
#[test]
fn link_loops() {
    use std::os::unix::fs::symlink;
    let world = TestMod::new();
    for link in ["localisation/again", "localisation/and_again", "map/again"] {
        symlink(".", world.root.join(link)).unwrap();
    }
    world.check().gives(&[]);
    symlink("area.txt", world.remove(AREAS).root.join(AREAS)).unwrap();
    says(&world.check(), "file-unreadable", "area.txt");
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_listed_is_no_empty_one() {
    for folder in ["history/provinces", "common", "localisation"] {
        let world = TestMod::new();
        let path = world.root.join(folder);
        std::fs::remove_dir_all(&path).unwrap();
        std::os::unix::fs::symlink(&path, &path).unwrap();
        let report = world.check();
        assert!(
            !report.rules().is_empty()
                && report.rules().iter().all(|&rule| rule == "file-unreadable"),
            "{report:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_not_waited_for() {
    let world = TestMod::new();
    let made =
        std::process::Command::new("mkfifo").arg(world.remove(AREAS).root.join(AREAS)).status();
    assert!(made.unwrap().success());
    says(&world.check(), "file-unreadable", "not an ordinary file");
}

/// An archive made on Windows unpacks to such names.
#[cfg(target_os = "linux")]
#[test]
fn a_name_in_windows_1252() {
    use std::os::unix::ffi::OsStrExt;
    let world = TestMod::new();
    let name = std::ffi::OsStr::from_bytes(b"history/provinces/1 - \xd6land.txt");
    std::fs::write(world.root.join(name), "owner = BBB").unwrap();
    says(&world.check(), "history-duplicate", "1 - Öland.txt");
}
