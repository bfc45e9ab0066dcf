//! The report's page, with the app's style and scripts added. All are compiled into the program.

use crate::output::html;

macro_rules! modules {
    ($($name:literal)+) => { &[$(include_str!(concat!("../../web/app/", $name, ".js"))),+] };
}

/// Each comes after those that it imports.
const MODULES: &[&str] = modules![
    "progress" "connection" "dialog" "notices" "preview" "changes" "forms" "picker"
    "mod_list" "status" "buttons" "main"
];

pub(super) fn page() -> String {
    let style = r#"<link rel="stylesheet" href="app.css" />"#;
    html::shell("eu4-maplint", style, include_str!("../../web/app/tail.html"))
}

pub(super) fn style() -> String {
    [html::STYLE, include_str!("../../web/app/app.css")].concat()
}

pub(super) fn script() -> String {
    html::script(MODULES)
}
