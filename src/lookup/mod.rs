//! Questions about single provinces: which one is meant, what is known of it, and which id is free.

mod free_province;
mod info;
mod query;

pub(crate) use free_province::FreeProvince;
pub(crate) use info::{Fact, ProvinceInfo, Topic};
pub(crate) use query::{Query, plain};
