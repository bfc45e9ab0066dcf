//! Text fields: Big5, one 00, then 20s to the field's end.

use encoding_rs::BIG5;

pub const PADDING: u8 = 0x20;

pub struct TextField<'a> {
    pub offset: usize,
    pub bytes: &'a [u8],
}

impl TextField<'_> {
    /// The length of the text, or `None` without a terminator.
    pub fn text_len(&self) -> Option<usize> {
        self.bytes.iter().position(|&byte| byte == 0)
    }

    fn text(&self) -> &[u8] {
        &self.bytes[..self.text_len().unwrap_or(self.bytes.len())]
    }

    /// The file offset of the first byte that starts no Big5 character.
    pub fn first_broken_byte(&self) -> Option<usize> {
        let mut rest = self.text();
        while let Some(first) = rest.first() {
            let (character, after) =
                rest.split_at(if first.is_ascii() { 1 } else { rest.len().min(2) });
            if BIG5.decode_without_bom_handling_and_without_replacement(character).is_none() {
                return Some(self.offset + self.text().len() - rest.len());
            }
            rest = after;
        }
        None
    }

    /// Tells a name from other data, which is how a table's stride is recognised.
    pub fn is_well_formed_name(&self) -> bool {
        let Some(len) = self.text_len() else { return false };
        // A modder may well pad with 00, but a field of nothing else is no sign of a name.
        let is_padding = |&byte: &u8| byte == PADDING || (byte == 0 && len > 0);
        self.bytes[len + 1..].iter().all(is_padding)
            && !self.text().iter().any(u8::is_ascii_control)
            && self.first_broken_byte().is_none()
    }

    /// Whether a neighbouring field has slid into either end, which a typo in the text cannot do.
    pub fn looks_shifted(&self) -> bool {
        self.text_len().is_some() && !matches!(self.bytes, [(PADDING..), .., 0 | PADDING])
    }

    /// The text, safe to print.
    pub fn decoded(&self) -> String {
        printable(BIG5.decode_without_bom_handling(self.text()).0.trim_end_matches(' '))
    }
}

/// Spells out control characters, so that a file cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}
