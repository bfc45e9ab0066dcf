//! `--watch`

mod batch;
mod events;
mod inputs;
mod ledger;
mod live;
mod wording;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::time::Instant;

pub(super) use events::Wake;
pub(super) use inputs::is_map_input_at;
pub(super) use live::Live;

use super::{Exit, check};
use crate::engine::Checked;
use crate::finding::Error;
use crate::layers::{Buffers, ModHome};
use crate::output::text::render_error;
use crate::output::{Format, terminal};
use ledger::Ledger;

/// It ends only if the first check cannot run, or nobody reads the output any more.
pub(super) fn run(args: &check::Args) -> Result<Exit, Error> {
    let mut options = args.options();
    options.path = lasting_path(&options.path)?;
    let mut screen =
        Screen { args, root: options.path.clone(), ledger: Ledger::default(), gist: String::new() };
    let (alarm, woken) = sync_channel(1);
    let wake = Arc::new(move || _ = alarm.try_send(()));
    let mut live = Live::start(options, Buffers::new(), wake);

    let first = live.latest().map_err(Error::clone)?;
    screen.save(first)?;
    let mut shown = screen.show_first(first);
    while shown.is_ok() {
        let _ = woken.recv_timeout(live.due().saturating_duration_since(Instant::now()));
        if let Some(changed) = live.poll() {
            shown = screen.show_next(live.latest(), &changed);
        }
    }
    match shown {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(Exit::Passed),
    }
}

/// A path to the same mod that holds when the given file, or the current folder, is deleted.
fn lasting_path(given: &Path) -> Result<PathBuf, Error> {
    let root = ModHome::locate(given)?.root;
    // The launcher's descriptor lies outside the mod, and may be the only one that it has.
    let is_descriptor = given.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("mod"));
    let descriptor = dunce::canonicalize(given).ok().filter(|path| is_descriptor && path.is_file());
    Ok(descriptor.filter(|path| !path.starts_with(&root)).unwrap_or(root))
}

struct Screen<'a> {
    args: &'a check::Args,
    root: PathBuf,
    ledger: Ledger,
    /// The totals or the error that was last shown.
    gist: String,
}

impl Screen<'_> {
    fn show_first(&mut self, checked: &Checked) -> io::Result<()> {
        self.ledger.update(&checked.report);
        self.gist = wording::totals(checked, None, self.args.look());
        if self.prints(Format::Text) {
            self.print_report(checked)?;
        } else {
            self.say(&wording::first_opening())?;
            self.print_report(checked)?;
            self.say(&self.gist)?;
        }
        self.say(&wording::closing())
    }

    /// A check for which no file is to blame is shown only if it has something to say.
    fn show_next(
        &mut self,
        outcome: Result<&Checked, &Error>,
        changed: &[PathBuf],
    ) -> io::Result<()> {
        let look = self.args.look();
        let gist =
            outcome.map_or_else(render_error, |checked| wording::totals(checked, None, look));
        let is_alike = std::mem::replace(&mut self.gist, gist) == self.gist && changed.is_empty();
        match outcome.map(|checked| (checked, self.ledger.update(&checked.report))) {
            Ok((_, changes)) if is_alike && changes.new.is_empty() && changes.mended.is_empty() => {
                return Ok(());
            }
            Err(_) if is_alike => return Ok(()),
            Ok((checked, changes)) => {
                self.say(&wording::opening(changed))?;
                if let Err(error) = self.save(checked) {
                    self.say(&render_error(&error))?;
                }
                if self.args.format == Format::Text || self.args.output.is_some() {
                    self.say(&wording::changes(checked, &changes, look))?;
                } else {
                    self.print_report(checked)?;
                }
                self.say(&wording::totals(checked, Some(&changes), look))?;
            }
            Err(error) => {
                self.say(&wording::opening(changed))?;
                match self.prints(Format::Short) {
                    true => self.say(&wording::short_error(error, &self.root))?,
                    false => self.say(&self.gist)?,
                }
            }
        }
        self.say(&wording::closing())
    }

    /// Whether the report goes to standard output in this format.
    fn prints(&self, format: Format) -> bool {
        self.args.format == format && self.args.output.is_none()
    }

    /// Writes the report to the file of `--output`, if there is one.
    fn save(&self, checked: &Checked) -> Result<(), Error> {
        let Some(path) = &self.args.output else { return Ok(()) };
        terminal::emit(&self.args.format.render(checked, self.args.look()), Some(path))
    }

    fn print_report(&self, checked: &Checked) -> io::Result<()> {
        match self.args.output {
            Some(_) => Ok(()),
            None => print(&self.args.format.render(checked, self.args.look())),
        }
    }

    /// Words for people go among the findings, unless that would spoil a format for programs.
    fn say(&self, text: &str) -> io::Result<()> {
        if self.prints(Format::Text) || self.prints(Format::Short) {
            return print(text);
        }
        terminal::tell(text);
        Ok(())
    }
}

/// Unlike `terminal::print`, it fails on a closed pipe: nothing else would end the watch.
fn print(text: &str) -> io::Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
