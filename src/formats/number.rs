//! Numbers as the game's files write them.

use wide::u8x16;

use super::bits;
use crate::source::decode;

/// A whole number and nothing else. One too large for 64 bits becomes the largest.
pub(crate) fn integer(text: &[u8]) -> Option<i64> {
    leading_integer(text).filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value)
}

/// The whole number that `text` starts with, and what follows it.
pub(crate) fn leading_integer(text: &[u8]) -> Option<(i64, &[u8])> {
    let (sign, unsigned) = split_sign(text);
    let (digits, rest) = unsigned.split_at(count_digits(unsigned));
    let value = digits.iter().fold(0_i64, |value, digit| {
        value.saturating_mul(10).saturating_add(i64::from(digit - b'0'))
    });
    (!digits.is_empty()).then_some((sign * value, rest))
}

/// A whole number with thousands separators, as a spreadsheet shows it: `1,000`, `1.000`, `1 000`.
pub(crate) fn grouped_integer(text: &[u8]) -> Option<i64> {
    if count_digits(text) == text.len() {
        return None;
    }
    let text = decode(text);
    let groups: Vec<_> = text.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = groups.len() > 1
        && (1..=3).contains(&groups[0].len())
        && groups[1..].iter().all(|group| group.len() == 3);
    integer(groups.concat().as_bytes()).filter(|&value| is_grouped && value >= 1000)
}

pub(crate) fn decimal(text: &[u8]) -> Option<f64> {
    let parsed = || str::from_utf8(text).ok()?.parse().ok().filter(|value: &f64| value.is_finite());
    in_thousandths(text).map(|value| value as f64 / 1000.0).or_else(parsed)
}

/// The game's tools write every coordinate with three decimals. One division rounds as parsing would.
fn in_thousandths(text: &[u8]) -> Option<u64> {
    let (whole, [b'.', fraction @ ..]) = text.split_last_chunk::<4>()? else { return None };
    let add =
        |value: u64, &digit: &u8| Some(value * 10 + u64::from(char::from(digit).to_digit(10)?));
    (whole.len() < 10).then(|| fraction.iter().try_fold(whole.iter().try_fold(0, add)?, add))?
}

pub(crate) fn is_decimal(text: &[u8]) -> bool {
    decimal(text).is_some()
}

/// Whether the first `length` bytes are digits, with at most a minus and a point. It is quicker than
/// [`is_decimal`] for the 140,000 numbers of positions.txt, and may say no to other numbers.
#[inline]
pub(crate) fn starts_with_plain_decimal(text: &[u8], length: usize) -> bool {
    let Some(&start) = text.first_chunk::<16>().filter(|_| length <= 16) else { return false };
    let (bytes, inside) = (u8x16::from(start), (1 << length) - 1);
    let digits = (bits::is_above(bytes, b'/') & bits::is_below(bytes, b':')).to_bitmask() & inside;
    let points = bits::equals(bytes, b'.').to_bitmask() & inside;
    let minus = bits::equals(bytes, b'-').to_bitmask() & 1;
    (digits != 0) & (points & points.wrapping_sub(1) == 0) & (digits | points | minus == inside)
}

fn split_sign(text: &[u8]) -> (i64, &[u8]) {
    match text {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] => (1, rest),
        _ => (1, text),
    }
}

fn count_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every text of up to six of these characters.
    fn texts() -> impl Iterator<Item = String> {
        const CHARACTERS: &[u8; 7] = b"019.-/:";
        let text = |length: u32, number: usize| {
            let character = |place| char::from(CHARACTERS[number / 7_usize.pow(place) % 7]);
            (0..length).map(character).collect()
        };
        (0..=6).flat_map(move |length| (0..7_usize.pow(length)).map(move |it| text(length, it)))
    }

    #[test]
    fn the_quick_ways_agree_with_the_standard_library() {
        let long = ["999999999.999", "9007199254740993.001", "-123456789012.45"].map(String::from);
        for text in texts().chain(long) {
            let expected = text.parse::<f64>().ok();
            assert_eq!(decimal(text.as_bytes()), expected, "{text}");
            let in_a_list = format!("{text} 1.5 -2.5 3.5 4.5");
            let is_plain = starts_with_plain_decimal(in_a_list.as_bytes(), text.len());
            assert_eq!(is_plain, expected.is_some() && text.len() <= 16, "{text}");
        }
    }
}
