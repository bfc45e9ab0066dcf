//! The ways to look at the map. What the page does in a browser is tested in tests/browser.

mod grids;
mod open;
mod page;
