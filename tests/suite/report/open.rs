//! `--open`. No test starts a real browser: `BROWSER` names what stands in for it.

use std::fs;
use std::process::Command;

use crate::support::world::AREAS;
use crate::support::{Run, TestMod, program};

fn open(test: &TestMod) -> Command {
    let mut command = program(&test.home);
    command.args(["mod", "--no-game", "--open"]).env_remove("XDG_CACHE_HOME");
    command.env("BROWSER", test.home.join("browser"));
    command
}

#[test]
fn without_a_browser_the_page_and_the_verdict_remain() {
    let test = TestMod::new();
    test.replace(AREAS, "1 2", "2");
    let run = Run::of(open(&test).args(["--output", "page.html"]));
    assert_eq!((run.code, run.stdout.as_str()), (1, ""));
    assert!(run.stderr.contains("No browser could be started"), "{}", run.stderr);
    let page = fs::read_to_string(test.home.join("page.html")).unwrap();
    assert!(page.contains("province-without-area"));
}

#[test]
fn a_page_that_cannot_be_written_is_an_error() {
    let run = Run::of(open(&TestMod::new()).args(["--output", "nowhere/page.html"]));
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("cannot write nowhere/page.html"), "{}", run.stderr);
}

#[cfg(unix)]
#[test]
fn the_browser_gets_a_page_that_is_named_for_the_mod_and_lies_outside_it() {
    use std::io::Read;
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;

    let test = TestMod::new();
    test.replace("descriptor.mod", "Test", "../Öland: 1444");
    // The browser outlives the program. Reading a named pipe waits for just as long as it takes.
    let (browser, pipe) = (test.home.join("browser"), test.home.join("pipe"));
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    fs::write(&browser, "#!/bin/sh\nprintf %s \"$1\" > \"$HOME/pipe\"\n").unwrap();
    fs::set_permissions(&browser, fs::Permissions::from_mode(0o755)).unwrap();

    let run = Run::of(&mut open(&test));
    assert!(run.code == 0 && !run.stderr.contains("No browser"), "{}", run.stderr);
    assert!(run.stderr.contains("The report is in"), "{}", run.stderr);
    let mut opened = String::new();
    fs::File::open(pipe).unwrap().read_to_string(&mut opened).unwrap();
    let page = Path::new(&opened);
    assert!(page.ends_with("eu4-maplint/Öland-1444-report.html"), "{opened}");
    assert!(page.starts_with(&test.home) && !page.starts_with(&test.root), "{opened}");
    assert!(fs::read_to_string(page).unwrap().starts_with("<!doctype html>"));
}
