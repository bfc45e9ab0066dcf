//! Every report leads with the cause.

use serde_json::Value;

use super::*;
use crate::lsp::editor::Editor;
use crate::support::world::*;

const EXPLAINS: &str = "(this explains 1 error and 1 warning)";

fn report(options: &[&str]) -> String {
    without_its_parent().run(&[&["mod", "--game", "game"], options].concat()).stdout
}

#[test]
fn the_text_report_counts_symptoms_under_their_cause_and_all_lists_them() {
    let text = report(&[]);
    assert!(text.contains("\nStart with parent-mod-missing: "), "{text}");
    assert!(text.contains("      1 error   └ script-province-out-of-range"), "{text}");
    assert!(text.contains("= explains: 1 error and 1 warning, of script-province"), "{text}");
    assert!(!text.contains("7138") && text.contains("Found 1 error and 2 warnings."), "{text}");

    let all = report(&["--all"]);
    let parts = ["warning[parent-mod-missing]", "7138", "= caused by: parent-mod-missing"];
    assert!(parts.map(|part| all.find(part).unwrap()).is_sorted(), "{all}");
    assert!(all.rfind("= help:").unwrap() < all.find("7138").unwrap(), "{all}");
}

#[test]
fn a_worse_fault_that_has_no_cause_still_comes_first() {
    let own = without_its_parent();
    own.copy_from_game(&[PROVINCES]).paint(PROVINCES, [(70, 70)], [0; 3]);
    own.write(EVENTS, "country_event = { trigger = { area = ararat_area } }\n");
    let text = own.run(&["mod", "--game", "game"]).stdout;
    assert!(text.contains("Start with black-or-white-pixel"), "{text}");
}

#[test]
fn the_short_format_lists_each_symptom_after_its_cause() {
    let text = report(&["--format", "short"]);
    let lines: Vec<_> = text.lines().collect();
    assert!(lines[0].contains("[parent-mod-missing]") && lines[0].ends_with(EXPLAINS), "{text}");
    assert_eq!(text.matches(" (caused by parent-mod-missing)\n").count(), 2, "{text}");
}

#[test]
fn github_gets_one_annotation_with_the_severity_of_the_worst_symptom() {
    let own = without_its_parent();
    own.write(EVENTS, "country_event = { trigger = { owns = 7138 area = ararat_area } }\n");
    std::fs::rename(own.root.join(EVENTS), own.root.join("events/##[error].txt")).unwrap();
    let text = own.run(&["mod", "--game", "game", "--format", "github"]).stdout;
    let commands: Vec<_> = text.lines().filter(|line| line.starts_with("::")).collect();
    let [cause, group, "::endgroup::"] = commands[..] else { panic!("{text}") };
    assert!(cause.starts_with("::error ") && cause.contains(EXPLAINS), "{text}");
    assert!(group.starts_with("::group::") && text.contains("7138"), "{text}");
    assert!(!text.split_once(group).unwrap().1.contains("##["), "{text}");
}

#[test]
fn sarif_and_gitlab_keep_each_symptom_and_name_its_cause() {
    let parse = |format| serde_json::from_str::<Value>(&report(&["--format", format])).unwrap();
    let results = &parse("sarif")["runs"][0]["results"];
    assert_eq!(results[0]["ruleId"], "parent-mod-missing");
    assert_eq!(
        results[1]["properties"]["caused_by"],
        results[0]["partialFingerprints"]["eu4Maplint/v1"]
    );
    let issues = parse("gitlab");
    assert_eq!(issues[0]["check_name"], "parent-mod-missing");
    assert!(issues[2]["description"].as_str().unwrap().ends_with("(caused by parent-mod-missing)"));
}

#[test]
fn an_editor_shows_a_symptom_as_a_hint_without_a_fix() {
    let world = grown();
    let mut editor = Editor::start(&world);
    editor.open(POSITIONS, &world.text(POSITIONS));
    let rules = [&["map-shifted"][..], &[OUTSIDE; 8], &["port-not-on-coast"; 6]].concat();
    let shown = editor.shows(POSITIONS, &rules);
    let [cause, symptoms @ ..] = &shown[..] else { panic!() };
    assert!(cause["severity"] == 1 && cause["relatedInformation"].as_array().unwrap().len() >= 14);
    assert!(symptoms.iter().all(|it| it["severity"] == 4), "{symptoms:#?}");
    let actions = editor.actions(POSITIONS, 1);
    assert!(
        actions.iter().all(|it| !it["title"].as_str().unwrap().contains("Move")),
        "{actions:#?}"
    );
}
