use super::*;
use crate::formats::SyntaxErrorKind;

fn outline(item: Item) -> String {
    let key = if item.has_key() { format!("{}:", item.key_text().value) } else { String::new() };
    match item.text() {
        Some(word) => format!("{key}{}", word.value),
        None => format!("{key}[{}]", item.children().map(outline).collect::<Vec<_>>().join("|")),
    }
}

fn parsed(text: &str) -> String {
    outline(Script::parse(&Source::of_text(text)).ok().unwrap().root())
}

/// Each error as its kind and line.
fn errors(text: &str) -> Vec<(&'static str, usize)> {
    let source = Source::of_text(text);
    let name = |kind| match kind {
        SyntaxErrorKind::UnclosedBrace { .. } => "unclosed",
        SyntaxErrorKind::UnopenedBrace { .. } => "unopened",
        SyntaxErrorKind::ExtraBrace => "extra",
        SyntaxErrorKind::UnclosedQuote => "quote",
        SyntaxErrorKind::NoKey => "no key",
        SyntaxErrorKind::NoValue => "no value",
    };
    let errors = Script::parse_leniently(&source).ok().unwrap().errors;
    errors.iter().map(|error| (name(error.kind), source.line_index(error.span.start) + 1)).collect()
}

#[test]
fn reads_script_as_people_type_it() {
    assert_eq!(parsed("a{#}\ncolor={1, 2 ,3}4 \"x y\"#z\n}"), "[a:[color:[1|2|3]|4|x y]]");
    assert_eq!(parsed("\u{feff}2nd-area.o'k! = b,c\rd = \"\""), "[2nd-area.o'k!:b,c|d:]");
    assert_eq!(parsed(r#"path = "C:\mods\""#), r"[path:C:\mods\]");
    assert_eq!(parsed(""), "[]");
}

#[test]
fn a_list_is_read_alike_wherever_in_it_something_else_comes() {
    let oddities = [
        ("a = b", "a:b"),
        ("a\t{ b }", "a:[b]"),
        ("a={b}c={ d e }", "a:[b]|c:[d|e]"),
        ("1,2", "1|2"),
        ("a,b", "a,b"),
        ("a;b", "a|b"),
        ("a#b\nc", "a|c"),
        ("a\"b c\"", "a|b c"),
        ("a\u{a0}b", "a|b"),
        ("a\u{200b}b é", "ab|é"),
        (&"a".repeat(70), &"a".repeat(70)),
    ];
    for (odd, read) in oddities {
        for (words, blanks) in (0..25).flat_map(|words| [0, 1, 2, 64].map(|blanks| (words, blanks)))
        {
            let list =
                format!("{}{}{odd}{}", " ".repeat(blanks), "12 ".repeat(words), " 3".repeat(40));
            let expected = format!("[x:[{}{read}{}]]", "12|".repeat(words), "|3".repeat(40));
            assert_eq!(parsed(&format!("x={{{list}}}")), expected, "{list}");
        }
    }
}

/// The outermost values of each part, unless it gives up.
fn parts(text: &str) -> Option<Vec<Vec<String>>> {
    let mut parts = Vec::new();
    Script::each_part(&Source::of_text(text), |part| {
        parts.push(part.root().children().map(outline).collect());
        Some(())
    })?;
    Some(parts)
}

fn long_list() -> String {
    (0..1500).map(|id| format!("{id} = {{ a = {{ 1, 2 }} }}# }}\nb = {id} ")).collect()
}

#[test]
fn the_parts_of_a_long_file_hold_what_the_whole_does() {
    let text = format!("\u{feff}{}", long_list());
    let parts = parts(&text).unwrap();
    assert!(parts.len() > 2);
    assert_eq!(format!("[{}]", parts.concat().join("|")), parsed(&text));
}

#[test]
fn a_file_with_a_slip_in_any_part_is_not_read_in_parts() {
    let list = long_list();
    for slip in ["}", "c = {", "c = \"\n", "= =", "c = }"] {
        for (before, after) in [("", &*list), (&list, &list), (&list, "")] {
            assert_eq!(parts(&format!("{before}{slip}{after}")), None, "{slip}");
        }
    }
}

#[test]
fn an_invisible_character_is_found_in_a_late_part() {
    let list = long_list();
    for slip in ["", "}"] {
        let source = Source::of_text(format!("{list}c = \"à\u{a0}\" d\u{a0}= 1 {slip}"));
        let found: Vec<_> = invisible_characters(&source).iter().map(|it| it.span).collect();
        assert_eq!(found, [Span::new(list.len() + 12, list.len() + 14)]);
    }
}

#[test]
fn semicolons_and_invisible_characters_are_read_as_they_look() {
    assert_eq!(parsed("a = 1; b = { 2;3 };"), "[a:1|b:[2|3]]");
    assert_eq!(parsed("a\u{200b}à\u{a0}=\u{3000}{ 1\u{a0}\u{feff}2\u{200b} }"), "[aà:[1|2]]");
}

const NESTED: [&str; 14] = [
    "one = {",
    "\tfirst = {",
    "\t\t1 2 3",
    "\t}",
    "\tsecond = { 4 5 }",
    "\tthird = {",
    "\t\t6 7",
    "\t}",
    "}",
    "two = {",
    "\tfirst = {",
    "\t\t8 9",
    "\t}",
    "}",
];

fn errors_with(line: usize, text: &str) -> Vec<(&'static str, usize)> {
    let mut lines = NESTED;
    lines[line - 1] = text;
    errors(&lines.join("\n"))
}

#[test]
fn a_missing_closer_is_blamed_on_its_own_block() {
    assert_eq!(errors_with(4, ""), [("unclosed", 2)]);
    assert_eq!(errors_with(5, "\tsecond = { 4 5"), [("unclosed", 5)]);
    assert_eq!(errors_with(8, ""), [("unclosed", 6)]);
    assert_eq!(errors_with(9, ""), [("unclosed", 1)]);
    assert_eq!(errors_with(13, ""), [("unclosed", 11)]);
    assert_eq!(errors_with(14, ""), [("unclosed", 10)]);
}

#[test]
fn a_missing_opener_is_blamed_on_its_key() {
    assert_eq!(errors_with(1, "one ="), [("no value", 1)]);
    assert_eq!(errors_with(2, "\tfirst ="), [("unopened", 2)]);
    assert_eq!(errors_with(5, "\tsecond = 4 5 }"), [("unopened", 5)]);
    assert_eq!(errors("a =\n\t1 2\n}\nb = { 3 }"), [("unopened", 1)]);
}

#[test]
fn an_extra_closer_is_blamed_where_it_stands() {
    assert_eq!(errors_with(5, "\tsecond = { 4 5 } }"), [("extra", 5)]);
    assert_eq!(errors_with(9, "}\n}"), [("extra", 10)]);
    assert_eq!(errors("}}"), [("extra", 1), ("extra", 1)]);
    assert_eq!(errors("a = { 1 } 2 }"), [("extra", 1)]);
}

#[test]
fn a_slip_three_levels_down_is_found_though_more_follows_it() {
    let with =
        |color| format!("all = {{\n\tone = {{\n\t\t{color}\n\t\tcost = 1\n\t}}\n\ttwo = {{ }}\n}}");
    assert_eq!(errors(&with("color = 1 2 3 }")), [("unopened", 3)]);
    assert_eq!(errors(&with("color = { 1 2 3 } }")), [("extra", 3)]);
}

#[test]
fn separate_slips_are_separate_errors_and_a_cut_is_one() {
    assert_eq!(errors("a = {\n\t1\nb = {\n\t2\nc = { 3 }"), [("unclosed", 1), ("unclosed", 3)]);
    assert_eq!(errors(&NESTED[..3].join("\n")), [("unclosed", 2)]);
}

#[test]
fn quotes_keys_and_values_that_are_lost() {
    assert_eq!(errors("a = { name = \"x }\nb = { }"), [("quote", 1)]);
    assert_eq!(errors("a = { }\n= { 1 }\n======="), [("no key", 2), ("no key", 3)]);
    assert_eq!(errors("width =\nheight = 2\nb = { c = }"), [("no value", 1), ("no value", 3)]);
}

#[test]
fn an_equals_sign_right_after_an_opening_brace_has_no_key() {
    assert_eq!(errors("a =\n{ = }"), [("no key", 2)]);
}

#[test]
fn deep_nesting_is_refused() {
    let parsed = Script::parse(&Source::of_text("{".repeat(100_000)));
    assert!(matches!(parsed, Err(FileError::Limit(_))));
}

#[test]
fn a_long_number_may_be_followed_by_many_commas() {
    let number = format!("0.{}", "0".repeat(300_000));
    let text = format!("a = {{ {number}{} 2 }}", " ,".repeat(300_000));
    assert!(parsed(&text) == format!("[a:[{number}|2]]"));
}
