//! history/provinces. Opening its thousands of files would cost as much as all the bitmaps, so
//! only those are opened that a rule has a question for.

use std::sync::Arc;

use rayon::prelude::*;

use crate::finding::{Id, Location, Source, Span};
use crate::formats::script::{Item, Script};
use crate::formats::{Flaw, number};
use crate::layers::{Entry, HISTORY};
use crate::map::loader::Loader;
use crate::map::{Input, Kind, Provinces};

pub(crate) struct History {
    /// By rising id, after those without one.
    pub files: Vec<HistoryFile>,
}

pub(crate) struct HistoryFile {
    pub entry: Arc<Entry>,
    /// The digits that its name starts with.
    pub id: Option<Id>,
    /// Read where an id has several files, or is no land.
    pub facts: Option<Input<Facts>>,
}

pub(crate) struct Facts {
    pub source: Arc<Source>,
    /// Where it first gives the province an owner, at the start or on a date.
    pub owner: Option<Span>,
    /// Where it sets `owner` or `base_tax` at the start, as only a whole history does.
    pub essential: Option<Span>,
}

impl History {
    pub(in crate::map) fn load(loader: &Loader, provinces: Option<&Provinces>) -> Input<Self> {
        let entries = loader.list(HISTORY, loader.stack.list(HISTORY, ".txt"))?;
        // A folder that cannot be listed stands in the list itself.
        if let Some(folder) = entries.iter().find(|entry| entry.key == HISTORY) {
            loader.text(folder, "history", Facts::read)?;
        }
        let file = |entry: Arc<Entry>| {
            let name = entry.name().as_bytes();
            let id = number::leading_integer(name)
                .filter(|_| name[0].is_ascii_digit())
                .map(|(id, _)| id);
            HistoryFile { entry, id, facts: None }
        };
        let mut files: Vec<_> = entries.into_iter().map(file).collect();
        files.sort_by_key(|file| file.id);

        let is_no_land = |id| {
            provinces
                .and_then(|all| all.get_judged(id))
                .is_some_and(|province| province.kind != Kind::Land)
        };
        let of_one_id = files.chunk_by_mut(|a, b| a.id == b.id);
        let wanted = of_one_id
            .filter(|files| files[0].id.is_some_and(|id| files.len() > 1 || is_no_land(id)));
        let wanted: Vec<_> = wanted.flatten().collect();
        wanted
            .into_par_iter()
            .for_each(|file| file.facts = Some(loader.text(&file.entry, "history", Facts::read)));
        Ok(Arc::new(Self { files }))
    }

    pub fn files_of(&self, id: Id) -> &[HistoryFile] {
        let from_first = &self.files[self.files.partition_point(|file| file.id < Some(id))..];
        &from_first[..from_first.iter().take_while(|file| file.id == Some(id)).count()]
    }
}

impl HistoryFile {
    pub fn place(&self) -> Location {
        Arc::new(self.entry.source()).whole()
    }
}

impl Facts {
    /// Lenient, because the script in a history file is other tools' work.
    fn read(source: &Arc<Source>) -> Result<Self, Flaw> {
        let script = Script::parse_leniently(source)?;
        let root = script.root();
        let span = |item: Item| item.key_span().to(item.span());
        let dated =
            root.blocks().filter(|block| block.key().first().is_some_and(u8::is_ascii_digit));
        let mut owners = std::iter::once(root).chain(dated).flat_map(|block| block.all("owner"));
        Ok(Self {
            source: Arc::clone(source),
            // `---` is the tag of no country.
            owner: owners.find(|owner| !owner.word_is("---")).map(span),
            essential: root
                .children()
                .find(|item| item.key_is("owner") || item.key_is("base_tax"))
                .map(span),
        })
    }
}
