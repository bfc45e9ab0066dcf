//! Who owns each province when a game starts.

use std::sync::LazyLock;

use super::Map;
use super::references::scripts::Tag;
use crate::finding::{Cause, Unavailable};
use crate::game::Id;
use crate::layers::HISTORY;

impl Map {
    /// Fails if one of its history files is broken, or may be among the game's unseen files.
    pub(super) fn owner(&self, id: Id) -> Result<Option<Tag>, &Unavailable> {
        static LEFT_TO_GAME: LazyLock<Unavailable> = LazyLock::new(|| {
            Unavailable::new(Cause::NoGame, HISTORY, "needs the game's files too")
        });
        let files = self.history().as_ref()?.files_of(id);
        if files.is_empty() && !self.stack.knows_all_of(HISTORY) {
            return Err(&LEFT_TO_GAME);
        }
        match files.iter().find_map(|file| self.scripts().get(&file.entry)?.err()) {
            Some(unavailable) => Err(unavailable),
            None => Ok(self.scripts().owner(id)),
        }
    }
}
