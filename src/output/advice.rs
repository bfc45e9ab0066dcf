//! Fits advice to where it is read. Rules and errors write theirs for a terminal, so for the app
//! and an editor each command is replaced by what they have for it, or else left out.

use crate::finding::{Error, Finding};
use crate::source::LayerId;

pub(super) const COPY_FIRST: &str = "Do not edit a file of the game or a parent mod. Copy it to the \
    same path in your mod, and edit the copy.";

/// Where the user reads the advice.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Interface {
    /// Also the HTML report, which a command writes.
    Terminal,
    App,
    Editor,
}

/// Words for a terminal, and what to say instead. They are replaced in order. A `*` stands for a
/// command's arguments.
type Replacements = &'static [(&'static str, &'static str)];

const IN_THE_APP: Replacements = &[
    // The app has no button that completes a province which has a row.
    ("; or run `eu4-maplint edit add*`, which adds all that it lacks", ""),
    ("--fix --unsafe-fixes", "“Fix with a guess”"),
    ("--fix", "“Fix”"),
    ("`eu4-maplint edit add*`", "“Make a province”"),
    ("`eu4-maplint edit remove*`", "“Remove” on the province's card"),
    ("`eu4-maplint edit renumber*`", "“Renumber” on the province's card"),
    ("`eu4-maplint edit undo` in the mod's folder", "“Restore the files”"),
    ("`eu4-maplint edit undo`", "“Restore the files”"),
    ("`eu4-maplint province --next`", "“New province”"),
    ("`eu4-maplint check`", "the list of findings"),
    (
        "give --game or --parent",
        "choose the game's folder, or name that mod under `parents` in eu4-maplint.toml",
    ),
    ("give --game", "choose the game's folder"),
    (" with --game", ""),
    ("with --parent, or with", "with"),
    ("with --parent", "under `parents` in eu4-maplint.toml"),
    ("with `--parent*`", "under `parents` in eu4-maplint.toml"),
    ("Run with “", "Use “"),
    ("run “", "use “"),
];

const IN_AN_EDITOR: Replacements = &[
    ("--fix --unsafe-fixes", "the quick fix"),
    ("--fix", "the quick fix"),
    ("--no-game", "the setting `noGame`"),
    ("--game", "the setting `game`"),
    ("--parent", "the setting `parents`"),
];

const CLAUSE_ENDS: [&str; 3] = [": ", "; ", ", or "];
/// A clause that ends in one of these and a command makes sense without that end.
const OPTIONAL_ENDS: [&str; 2] = [" with `eu4-maplint ", ", which `eu4-maplint "];

impl Interface {
    /// A finding's help, which also says so if its file must be copied first.
    pub fn help(self, finding: &Finding) -> String {
        let help = self.advice(&finding.help);
        if !needs_copy_advice(finding) {
            return help;
        }
        let separator = match help.chars().last() {
            None => "",
            Some('.' | '?') => " ",
            Some(_) => ". ",
        };
        [&help, separator, COPY_FIRST].concat()
    }

    /// The part of some advice that can be followed here, which may be none.
    pub fn advice(self, text: &str) -> String {
        if self == Self::Terminal || !has_command(text) {
            return text.to_owned();
        }
        let text = self.message(text);
        let (text, full_stop) = text.strip_suffix('.').map_or((&*text, ""), |text| (text, "."));
        let mut sentences: Vec<_> = text.split(". ").map(without_commands).collect();
        sentences.retain(|sentence| !sentence.is_empty());
        if sentences.is_empty() { String::new() } else { sentences.join(". ") + full_stop }
    }

    /// Replaces commands like [`Self::advice`], but leaves nothing out.
    pub fn message(self, text: &str) -> String {
        let replacements = match self {
            Self::Terminal => &[],
            Self::App => IN_THE_APP,
            Self::Editor => IN_AN_EDITOR,
        };
        replacements.iter().fold(text.to_owned(), |text, (old, new)| replace(&text, old, new))
    }
}

/// Whether a finding is in a file of the game or a parent mod, and its help does not say to copy it.
pub(super) fn needs_copy_advice(finding: &Finding) -> bool {
    let says_so = finding.help.contains("copy") && finding.help.contains("your mod");
    finding.primary().source.layer < LayerId::Mod && !says_so
}

/// Whether the error may go away once the user gives the game's folder.
pub(crate) fn needs_game(error: &Error) -> bool {
    ["--game", "--no-game", "has the game"].iter().any(|words| advises(error, words))
}

/// Whether the error goes away once a change that was stopped half way is undone.
pub(crate) fn needs_recovery(error: &Error) -> bool {
    advises(error, "`eu4-maplint edit undo`")
}

fn advises(error: &Error, words: &str) -> bool {
    error.help.as_ref().is_some_and(|help| help.contains(words))
}

fn has_command(text: &str) -> bool {
    text.starts_with("--") || ["`eu4-maplint ", " --", "`--"].iter().any(|sign| text.contains(sign))
}

fn replace(text: &str, old: &str, new: &str) -> String {
    let Some((command, end)) = old.split_once('*') else {
        return text.replace(&format!("`{old}`"), new).replace(old, new);
    };
    let mut parts = text.split(command);
    let mut replaced = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.trim_start_matches(|sign| sign != '`').strip_prefix(end) {
            Some(rest) => replaced.extend([new, rest]),
            None => replaced.extend([command, part]),
        }
    }
    replaced
}

/// Leaves out each clause of a sentence that only a terminal could follow.
fn without_commands(sentence: &str) -> String {
    let mut kept = String::new();
    let mut separator = "";
    let mut rest = sentence;
    while !rest.is_empty() {
        let ends = CLAUSE_ENDS.iter().filter_map(|&end| Some((rest.find(end)?, end)));
        let (length, end) = ends.min().unwrap_or((rest.len(), ""));
        let optional_end = OPTIONAL_ENDS.iter().filter_map(|end| rest[..length].find(end)).min();
        let clause = &rest[..optional_end.unwrap_or(length)];
        if !has_command(clause) {
            kept += if kept.is_empty() { "" } else { separator };
            kept += clause;
        }
        separator = end;
        rest = &rest[length + end.len()..];
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::Interface::{App, Editor, Terminal};

    #[test]
    fn a_command_is_replaced_or_left_out() {
        for (written, in_the_app, in_an_editor) in [
            (
                "place it, or let --fix do it",
                "place it, or let “Fix” do it",
                "place it, or let the quick fix do it",
            ),
            (
                "Run with `--fix`. With `--all` it is shown.",
                "Use “Fix”.",
                "Run with the quick fix.",
            ),
            (
                "give it a color: `eu4-maplint province --next` finds one",
                "give it a color: “New province” finds one",
                "give it a color",
            ),
            (
                "run `eu4-maplint edit add --at 1,2`, or add a row; then save",
                "use “Make a province”, or add a row; then save",
                "add a row; then save",
            ),
            (
                "add rows with `eu4-maplint edit add`, or ship them",
                "add rows with “Make a province”, or ship them",
                "add rows, or ship them",
            ),
            (
                "give it a row, which `eu4-maplint edit add` writes",
                "give it a row, which “Make a province” writes",
                "give it a row",
            ),
            (
                "list it; or run `eu4-maplint edit add --at 1,2`, which adds all that it lacks",
                "list it",
                "list it",
            ),
            (
                "give its folder, or check with --no-game",
                "give its folder",
                "give its folder, or check with the setting `noGame`",
            ),
            ("make a new one with --write-baseline", "", ""),
        ] {
            assert_eq!(Terminal.advice(written), written);
            assert_eq!(App.advice(written), in_the_app);
            assert_eq!(Editor.advice(written), in_an_editor);
        }
    }

    #[test]
    fn advice_without_a_command_of_ours_stays() {
        for written in
            ["add it; or not: see `a.txt`. Save.", "run `git lfs pull`; or set `lfs: true`"]
        {
            assert_eq!([App.advice(written), Editor.advice(written)], [written; 2]);
        }
    }
}
