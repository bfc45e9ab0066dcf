//! How to read one kind of script file.

use std::sync::Arc;

use crate::formats::schema::{self, Block, Conformity};
use crate::formats::script::{Item, Script};
use crate::formats::{FileError, limits};
use crate::source::Source;

pub(super) struct ScriptFormat<T> {
    pub name: &'static str,
    pub schema: &'static Block,
    pub read: fn(Item) -> T,
}

impl<T> ScriptFormat<T> {
    pub fn read_whole(&self, source: &Arc<Source>) -> Result<(T, Conformity), FileError> {
        let script = Script::parse(source)?;
        let conformity = schema::check(&script, self.schema)?;
        Ok(((self.read)(script.root()), conformity))
    }

    /// The same result in less memory, or `None` for a file with any slip. The schema must judge
    /// each outermost entry by itself.
    pub fn read_in_parts(
        &self,
        source: &Arc<Source>,
        append: fn(&mut T, T),
    ) -> Option<(T, Conformity)> {
        let (mut all, mut entries) = (None, 0);
        Script::each_part(source, |part| {
            let conformity = schema::check(part, self.schema).ok();
            entries += conformity.filter(|it| it.schema_errors.is_empty())?.entries;
            let value = (self.read)(part.root());
            match &mut all {
                Some(all) => append(all, value),
                None => all = Some(value),
            }
            Some(())
        })?;
        limits::check_entries(entries).ok()?;
        Some((all?, Conformity { entries, ..Conformity::default() }))
    }
}
