//! Tests of province.
