//! Text as Windows, spreadsheets and people save it.

use super::says;
use crate::support::TestMod;
use crate::support::world::{self, *};

/// A world with a fault in each kind of file, so that a file that is misread shows.
fn faulty_world() -> TestMod {
    let world = TestMod::new();
    world.replace(DEFINITIONS, "Birch", "Björk").append(DEFINITIONS, "13;1;2;3;Unpainted;x");
    world.replace(ADJACENCIES, "sea;9", "sea;10").replace(AREAS, "1 2", "1");
    world
}

fn findings(world: &TestMod) -> Vec<String> {
    let report = world.check();
    report
        .findings()
        .iter()
        .map(|finding| format!("{} {}", finding["message"], finding["locations"][0]["line"]))
        .collect()
}

fn assert_same_after(files: &[&str], save: impl Fn(String) -> Vec<u8>) {
    let world = faulty_world();
    let before = findings(&world);
    assert_eq!(before.len(), 3);
    for file in files {
        world.write(file, save(world.text(file)));
    }
    assert_eq!(findings(&world), before);
}

#[test]
fn line_ends_change_nothing() {
    let texts: Vec<_> = world::files()
        .into_iter()
        .map(|(path, _)| path)
        .filter(|path| !path.ends_with(".bmp") && !path.ends_with(".dds"))
        .collect();
    let texts: Vec<_> = texts.iter().map(String::as_str).collect();
    for end in ["\r\n", "\r", " \t\r\n"] {
        assert_same_after(&texts, |text| text.trim_end().replace('\n', end).into());
    }
}

#[test]
fn windows_1252_reads_as_utf8_does() {
    assert_same_after(&[DEFINITIONS], |text| text.chars().map(|letter| letter as u8).collect());
}

#[test]
fn a_spreadsheets_padding_changes_nothing() {
    assert_same_after(&[DEFINITIONS, ADJACENCIES], |text| {
        (text.replace(';', " ; ").replace('\n', ";;;\n") + ";;;;;\n\n\x1a").into()
    });
}

#[test]
fn keywords_may_have_any_letter_case() {
    assert_same_after(&[CLIMATE, POSITIONS, ADJACENCIES], |text| text.to_uppercase().into());
    assert_same_after(&[DEFAULT_MAP], |text| {
        text.to_uppercase().replace("AREA.TXT", "area.txt").into()
    });
}

#[test]
fn another_dialect_is_one_finding_that_names_it() {
    let quoted = |line: &str| format!("\"{}\"\n", line.replace(';', "\";\""));
    for (file, rule) in
        [(DEFINITIONS, "definition-row-invalid"), (ADJACENCIES, "adjacency-row-invalid")]
    {
        let world = TestMod::new();
        let text = world.text(file);
        says(&world.write(file, text.replace(';', ",")).check(), rule, "commas");
        says(&world.write(file, text.replace(';', "\t")).check(), rule, "tabs");
        says(
            &world.write(file, text.lines().map(quoted).collect::<String>()).check(),
            rule,
            "quotes",
        );
        says(&world.write(file, format!("My table\n{text}")).check(), rule, "headings");
    }
}

#[test]
fn a_failed_formula_is_no_comment_and_a_decimal_id_no_heading() {
    let world = TestMod::new();
    says(
        &world.replace(ADJACENCIES, "1;5", "#REF!;5").check(),
        "adjacency-row-invalid",
        "`#REF!` for From",
    );
    says(
        &world.replace(ADJACENCIES, "#REF!;5;sea;9", "1.0;5.0;sea;9.0").check(),
        "adjacency-row-invalid",
        "`1.0` for From",
    );
}

#[test]
fn a_column_put_in_front_is_one_finding() {
    let world = TestMod::new();
    world.write(DEFINITIONS, world.text(DEFINITIONS).replace('\n', "\nnote;"));
    says(&world.check(), "definition-row-invalid", "most of its rows");
}

#[test]
fn a_mistyped_id_leaves_the_references_to_it_alone() {
    let world = TestMod::new();
    says(
        &world.replace(DEFINITIONS, "\n3;", "\ne;").check(),
        "definition-row-invalid",
        "`e` is not a province id",
    );
}

#[test]
fn so_does_an_id_mistyped_as_its_neighbors() {
    TestMod::new().replace(DEFINITIONS, "\n3;", "\n2;").check().gives(&["duplicate-province-id"]);
}

#[test]
fn an_entry_that_stands_three_times_is_named_once() {
    says(
        &TestMod::new().replace(AREAS, "1 2", "1 2 2 2").check(),
        "repeated-entry",
        "lists 2 more than once",
    );
}
