//! The command line from end to end.

use crate::support::TestMod;

#[test]
fn the_test_world_is_clean_and_complete() {
    let report = TestMod::new().check_with(&["--require-complete"]);
    report.gives(&[]);
}
