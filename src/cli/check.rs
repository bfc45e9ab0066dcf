//! `check`, the default command.

use std::path::Path;

use super::check_args::CheckArgs;
use super::conclude::conclude;
use super::{Exit, fix, terminal, watch};
use crate::engine::{Checked, Engine};
use crate::finding::{Error, Means};
use crate::host::{self, write};
use crate::output::Format;
use crate::output::printable::printable;
use crate::session::Session;
use crate::wording::count;

pub(super) fn run(args: &CheckArgs) -> Result<Exit, Error> {
    if args.watch {
        return watch::run(args);
    }
    if args.fix.fix {
        return fix::run(args);
    }
    let mut session = Session::new(args.options());
    let project = session.project()?;
    session.engine = Engine::for_one_check(&project);
    let mut checked = session.check(&project)?;
    args.guard_targets(&checked)?;
    let remarks = &mut checked.report.remarks;
    let outdated = host::outdated_snapshot(&checked.project)?;
    if args.format != Format::Text || args.output.is_some() || args.open {
        let half_made = remarks.iter().filter(|it| it.means == Some(Means::Recover));
        for remark in half_made.chain(&outdated) {
            terminal::tell(&format!("note: {}\n", printable(&remark.to_string())));
        }
    }
    remarks.extend(outdated);
    if let Some(path) = &args.write_baseline {
        write_baseline(path, &mut checked)?;
    }
    let exit = conclude(args, &checked);
    // The process is about to end, and freeing the model piece by piece is wasted time.
    std::mem::forget((session, project, checked));
    exit
}

fn write_baseline(path: &Path, checked: &mut Checked) -> Result<(), Error> {
    let mut baseline = std::mem::take(&mut checked.recorded);
    if path.metadata().is_ok_and(|file| file.len() > 0) {
        let refuse =
            |error: Error| error.advise("it is left as it is: delete it, or give another name");
        baseline.keep_from(host::read_baseline(path).map_err(refuse)?, |rule| {
            checked.complete_rules.contains(rule)
        });
    }
    let faults = count(baseline.len(), "fault");
    write::write(path, baseline.into_json().as_bytes())?;
    terminal::tell(&format!("Wrote {faults} to {}.\n", path.display()));
    Ok(())
}
