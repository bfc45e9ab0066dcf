//! The command line from end to end: exit codes, options, and snapshots of the output.

use std::path::Path;

use crate::support::world::*;
use crate::support::{Report, Run, TestMod, program};

/// Runs the program in the project's folder, where the samples are.
fn on_samples(arguments: &[&str]) -> Run {
    Run::of(program(Path::new(env!("CARGO_MANIFEST_DIR"))).args(arguments).arg("--no-game"))
}

fn with_a_warning() -> TestMod {
    let world = TestMod::new();
    world.replace(CLIMATE, "arid", "arrid");
    world
}

#[test]
fn the_test_world_is_clean_and_complete() {
    TestMod::new().check_with(&["--require-complete"]).gives(&[]);
}

#[test]
fn the_clean_sample_and_its_submod_have_no_finding() {
    Report::of(&on_samples(&["sample_mods/clean", "--format", "json"])).gives(&[]);
    let submod = ["sample_mods/submod", "--parent", "sample_mods/clean", "--format", "json"];
    Report::of(&on_samples(&submod)).gives(&[]);
}

#[test]
fn the_clean_sample_stays_clean_over_a_game() {
    let game = TestMod::new();
    game.remove("descriptor.mod");
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("sample_mods/clean");
    let arguments =
        [sample.to_str().unwrap(), "--game", "mod", "--require-complete", "--format", "json"];
    Report::of(&game.run(&arguments)).gives(&[]);
}

#[test]
fn text_of_the_broken_sample() {
    let run = on_samples(&["sample_mods/broken"]);
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn short_of_the_broken_sample() {
    let run = on_samples(&["check", "sample_mods/broken", "--format", "short"]);
    insta::assert_snapshot!(run.stdout + &run.stderr);
}

#[test]
fn json_of_the_broken_sample() {
    let only =
        ["sample_mods/broken", "--format", "json", "--only", "port-not-on-coast,name-missing"];
    let mut report = Report::of(&on_samples(&only));
    report.json["layers"][0]["path"] = "the path".into();
    insta::assert_snapshot!(format!("{:#}", report.json));
}

#[test]
fn fail_on_sets_the_exit_code() {
    let world = with_a_warning();
    let codes =
        ["error", "warning", "note"].map(|level| world.run_check(&["--fail-on", level]).code);
    assert_eq!(codes, [0, 1, 1]);
}

#[test]
fn only_and_skip_take_rules_and_groups() {
    let world = with_a_warning();
    world.replace(CONTINENTS, "1 2", "2");
    world.check_with(&["--only", "files"]).gives(&["unknown-key"]);
    world
        .check_with(&["--only", "files,groups", "--skip", "unknown-key"])
        .gives(&["province-without-continent"]);
    let misspelt = world.run_check(&["--only", "unknown-kye"]);
    assert_eq!(misspelt.code, 2);
    assert!(misspelt.stderr.contains("did you mean `unknown-key`?"), "{}", misspelt.stderr);
}

#[test]
fn a_blocker_survives_only_if_it_stops_a_selected_rule() {
    let world = TestMod::new();
    world.replace(AREAS, "}", "");
    world
        .check_with(&["--only", "groups"])
        .gives(&["syntax-error"])
        .skips("province-without-area", "broken");
    world.check_with(&["--skip", "syntax-error"]).gives(&["syntax-error"]);
    world.check_with(&["--only", "rivers"]).gives(&[]);
}

#[test]
fn an_incomplete_check_says_so_and_can_fail() {
    let world = TestMod::new();
    world.replace("descriptor.mod", "replace_path = \"map\"\n", "").remove(RIVERS);
    let options = ["--only", "no-rivers"];
    let run = world.run_check(&options);
    assert_eq!(run.code, 0);
    assert!(
        run.stdout.contains("no-rivers, because map/rivers.bmp was not found"),
        "{}",
        run.stdout
    );
    assert!(run.stdout.contains("No problems found in what was checked"), "{}", run.stdout);
    assert_eq!(world.run_check(&[&options[..], &["--require-complete"]].concat()).code, 2);
}

#[test]
fn thousands_of_faults_give_a_short_page_and_a_true_count() {
    let world = TestMod::new();
    world.append(AREAS, &"slip\n".repeat(10_050));
    let page = world.run_check(&[]).stdout;
    assert!(page.lines().count() < 50 && page.contains("(and 10049 more like it)"), "{page}");
    let report = world.check();
    assert_eq!(report.findings().len(), 10_000);
    assert_eq!(
        (&report.json["summary"]["warnings"], &report.json["summary"]["truncated"]),
        (&10_050.into(), &50.into())
    );
}

#[test]
fn notes_are_counted_until_all_is_asked_for() {
    let world = TestMod::new();
    world.replace(AREAS, "1 2", "1 2 2");
    assert!(!world.run_check(&[]).stdout.contains("note[repeated-entry]"));
    assert!(world.run_check(&["--all"]).stdout.contains("note[repeated-entry]"));
}

#[test]
fn color_is_for_terminals_or_on_request() {
    let world = with_a_warning();
    let is_colored = |option, variables: &[(&str, &str)]| {
        let mut command = program(&world.home);
        Run::of(command.args(["--no-game", "--color", option]).envs(variables.iter().copied()))
            .stdout
            .contains('\x1b')
    };
    assert!(!is_colored("auto", &[]));
    assert!(is_colored("always", &[("NO_COLOR", "1")]));
    assert!(is_colored("auto", &[("CLICOLOR_FORCE", "1")]));
    assert!(!is_colored("auto", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn output_goes_to_a_file() {
    let world = with_a_warning();
    let run = world.run_check(&["--format", "short", "--output", "mod/report.txt"]);
    assert_eq!(run.stdout, "");
    assert!(world.text("report.txt").starts_with("mod/map/climate.txt:1:1: warning[unknown-key]"));
}

#[test]
fn explain_and_rules_print_from_the_catalogue() {
    let home = TestMod::empty();
    let explanation = home.run(&["explain", "river-knot"]).stdout;
    for part in [
        "Severity: warning",
        "What the game does:",
        "How to fix it:",
        "No rule was tried in the game",
    ] {
        assert!(explanation.contains(part), "{explanation}");
    }
    assert!(home.run(&["explain", "rivers"]).stdout.contains("river-loop"));
    assert!(home.run(&["rules"]).stdout.contains("localisation-file-unread"));
    assert_eq!(home.run(&["explain", "river-not"]).code, 2);
}
