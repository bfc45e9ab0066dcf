//! The difference of two maps, in each format.
