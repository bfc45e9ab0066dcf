//! The index of every place that defines or uses a province or a named place. Rules, the look-up,
//! edits and the language server all ask it.

mod file;
mod index;
mod names;
mod reference;
pub(crate) mod scripts;
mod store;
mod tables;

pub(crate) use file::{FileReferences, IdList};
pub(crate) use index::{References, SCOPE_KINDS};
pub(crate) use names::{PLACE_KEY_ENDINGS, PROVINCE_KEY_STARTS, province_key};
pub(crate) use reference::{Reference, Role, Target};
pub(crate) use store::Scope;
pub(super) use store::{Index, LazyVocabulary};
