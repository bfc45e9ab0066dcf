//! The report as one page.

pub(crate) mod embed;

use crate::engine::Checked;

pub(super) fn render(_checked: &Checked) -> String {
    String::new()
}
