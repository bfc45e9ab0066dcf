//! The samples' README. It is generated so that its table cannot drift from the faults.

use crate::faults::Fault;

pub fn text(faults: &[Fault]) -> String {
    let row =
        |fault: &Fault| format!("| `{}` | {} |\n", fault.rules.join("`, `"), fault.description);
    include_str!("readme_template.md")
        .replace("{faults}\n", &faults.iter().map(row).collect::<String>())
}
