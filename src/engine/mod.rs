//! Checks a project. An engine that is kept reloads only the files that changed.

mod causes;
mod checked;
mod project;
mod remarks;
mod runner;

use std::sync::Arc;

pub(crate) use checked::Checked;
pub(crate) use project::Project;
use runner::Runner;

use crate::finding::Error;
use crate::layers::Stack;
use crate::layers::cache::Cache;
use crate::map::Map;

/// Clones share what has been read.
#[derive(Clone, Default)]
pub(crate) struct Engine(Arc<CacheOwner>);

#[derive(Default)]
struct CacheOwner(Arc<Cache>);

impl Drop for CacheOwner {
    fn drop(&mut self) {
        self.0.forget_latest();
    }
}

impl Engine {
    /// It keeps only what a report on the project needs, which saves time and memory.
    pub fn for_one_check(project: &Project) -> Self {
        match project.earlier {
            // Its revision is a second map, with the same game.
            Some(_) => Self::default(),
            None => Self(Arc::new(CacheOwner(Arc::new(Cache::for_one_check())))),
        }
    }

    pub fn cache(&self) -> &Arc<Cache> {
        &self.0.0
    }
    pub fn check(&self, project: &Project) -> Result<Checked, Error> {
        let runner = Runner::new(project)?;
        self.cache().sweep();
        let map = self.load(&project.stack);
        let earlier =
            project.earlier.as_ref().map(|stack| self.load_revision(stack)).transpose()?;
        let checked = runner.run(map, self.cache(), earlier.as_ref());

        // Where map/ holds only scraps, a misnamed file says better why there is no map.
        let is_explained = checked.report.rule_counts.iter().any(|it| it.rule == "file-misnamed");
        if is_explained || checked.map.has_map_files() || project.needs_no_map() {
            Ok(checked)
        } else {
            Err(project.no_map_files())
        }
    }

    /// The model of a stack. Each part is read when it is first asked for.
    pub fn load(&self, stack: &Stack) -> Map {
        Map::new(stack.clone(), Arc::clone(self.cache()))
    }

    /// Fails if git does not hold the contents of a file that the map needs.
    pub fn load_revision(&self, stack: &Stack) -> Result<Map, Error> {
        let map = self.load(stack);
        let withheld = &stack.top().withheld;
        if withheld.is_empty() {
            return Ok(map);
        }
        let needed = map.files().iter().find_map(|file| withheld.get(&file.source.path));
        needed.cloned().map_or(Ok(map), Err)
    }
}
