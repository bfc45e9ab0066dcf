//! Small pieces of English that messages share.

pub(crate) mod slip;
pub(crate) mod spelling;

use std::borrow::Cow;
use std::fmt::Display;

const MAX_LISTED: usize = 6;

/// "1 pixel", "3 pixels".
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// "a", "a and b", "a, b and c", and in the end "a, b, c, d, e, f and 7 more".
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    join(&mut items.into_iter().map(|item| item.to_string()), "and")
}

/// "a, b or c".
pub(crate) fn choice<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    join(&mut items.into_iter().map(|item| item.to_string()), "or")
}

fn join(items: &mut dyn Iterator<Item = String>, conjunction: &str) -> String {
    let mut words: Vec<_> = items.take(MAX_LISTED).collect();
    // To count them one by one would word each, and there may be thousands.
    let left = match items.size_hint() {
        (least, Some(most)) if least == most => least,
        _ => items.count(),
    };
    match left {
        0 => {}
        more => words.push(format!("{more} more")),
    }
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}

/// Text from a file, in backticks and of a length that suits a message.
pub(crate) fn quote(text: impl AsRef<str>) -> String {
    format!("`{}`", clip(text.as_ref(), 60))
}

/// With its first letter as a capital.
pub(crate) fn capitalize(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn clip(text: &str, most_characters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_english() {
        assert_eq!(list([1]), "1");
        assert_eq!(choice([1, 2, 3]), "1, 2 or 3");
        assert_eq!(list(1..=9), "1, 2, 3, 4, 5, 6 and 3 more");
    }
}
