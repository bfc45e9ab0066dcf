//! All that is known of one province.
