//! The formats for people.

use super::{add_province, diff, edited_copy};
use crate::support::TestMod;
use crate::support::bitmaps::{Picture, rectangle};
use crate::support::world::{AREAS, DEFAULT_MAP, DEFINITIONS, PROVINCES, TREES, color};

fn with_many_changes() -> TestMod {
    let new = edited_copy();
    add_province(&new).paint(PROVINCES, rectangle(191, 64, 1, 64), color(2));
    new.replace(AREAS, "1 2", "1").replace(DEFAULT_MAP, "2300", "2400").river(150, 150, "Gbbb");
    new
}

#[test]
fn text() {
    insta::assert_snapshot!(diff(&with_many_changes(), &["old", "mod"]).stdout);
}

#[test]
fn markdown() {
    let arguments = ["old", "mod", "--format", "markdown"];
    insta::assert_snapshot!(diff(&with_many_changes(), &arguments).stdout);
}

#[test]
fn a_long_section_is_cut_unless_all_is_asked_for() {
    let new = edited_copy();
    let mut trees = Picture::indexed(32, 32, &[], |_, _| 3).encode();
    trees[54..][..20 * 4].fill(200);
    new.write(TREES, trees);
    let cut = diff(&new, &["old", "mod"]).stdout;
    assert!(cut.contains("... and 5 more") && !cut.contains("entry 19"), "{cut}");
    assert!(diff(&new, &["old", "mod", "--all"]).stdout.contains("entry 19"));
}

#[test]
fn a_name_stays_text() {
    let new = edited_copy();
    add_province(&new).replace(DEFINITIONS, "Gum", "<img src=x>\x1b[2J");
    for (format, wanted) in [
        ("text", "<img src=x>␛[2J"),
        ("markdown", r"\<img src=x\>␛\[2J"),
        ("html", "&lt;img src=x&gt;␛[2J"),
    ] {
        let text = diff(&new, &["old", "mod", "--format", format, "--color", "always"]).stdout;
        assert!(text.contains(wanted) && !text.contains("\x1b[2J"), "{format}");
        assert!(format == "text" || !text.contains("<img src=x>"), "{format}");
    }
}

#[test]
fn a_page_goes_to_a_file_and_holds_no_path() {
    let new = with_many_changes();
    let old = new.home.join("old");
    let run = diff(&new, &[old.to_str().unwrap(), "mod", "--format", "html", "--output", "a.html"]);
    assert!(run.stdout.is_empty() && run.stderr.starts_with("1 province added"), "{}", run.stderr);
    let page = std::fs::read_to_string(new.home.join("a.html")).unwrap();
    assert_eq!(page.matches("<article").count(), 3);
    assert!(!page.contains(new.home.to_str().unwrap()));
}
