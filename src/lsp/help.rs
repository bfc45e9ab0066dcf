//! A message and its help as one text, which is how an editor shows them.

use crate::finding::Error;
use crate::output::advice::Interface;
use crate::output::printable::printable;

pub(super) fn of_error(error: &Error) -> String {
    let help = Interface::Editor.advice(error.help.as_deref().unwrap_or_default());
    join(&Interface::Editor.message(&error.message), &help)
}

pub(super) fn join(message: &str, help: &str) -> String {
    match help {
        "" => printable(message),
        help => format!("{}\nhelp: {}", printable(message), printable(help)),
    }
}
