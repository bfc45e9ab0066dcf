//! Finds the files that default.map names, under their standard names where it does not.

use std::sync::Arc;

use super::Input;
use super::files::{DefaultMap, MapFile};
use super::loader::Loader;
use super::script_format::ScriptFormat;
use crate::finding::Unavailable;
use crate::formats::FileError;
use crate::layers::Entry;
use crate::source::Source;

pub(super) struct Finder<'a> {
    pub loader: &'a Loader,
    pub default_map: Option<&'a DefaultMap>,
}

impl Finder<'_> {
    pub fn path_of(&self, file: MapFile) -> String {
        self.default_map.map_or_else(|| file.standard_path(), |named| named.path_of(file))
    }

    pub fn find(&self, file: MapFile) -> Result<Arc<Entry>, Unavailable> {
        self.loader.find(&self.path_of(file))
    }

    pub fn table<T: Send + Sync + 'static>(
        &self,
        file: MapFile,
        read: fn(&Arc<Source>) -> Result<T, FileError>,
    ) -> Input<T> {
        self.loader.text(&*self.find(file)?, std::any::type_name::<T>(), |source| read(source))
    }

    pub fn script<T: Send + Sync + 'static>(
        &self,
        file: MapFile,
        format: &ScriptFormat<T>,
    ) -> Input<T> {
        self.loader.script(&*self.find(file)?, format)
    }
}
