//! The report as one page.

use crate::engine::Checked;

pub(super) fn render(_checked: &Checked) -> String {
    String::new()
}
