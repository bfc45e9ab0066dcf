//! What the indices of rivers.bmp mean.

pub(super) const FIRST_BACKGROUND: u8 = 254;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Source,
    /// Ends a tributary, beside the river that it joins.
    Merge,
    /// Starts a branch.
    Split,
    Water,
    Background,
}

impl Role {
    pub fn of(index: u8) -> Self {
        match index {
            0 => Self::Source,
            1 => Self::Merge,
            2 => Self::Split,
            3..FIRST_BACKGROUND => Self::Water,
            FIRST_BACKGROUND.. => Self::Background,
        }
    }

    pub fn is_junction(self) -> bool {
        matches!(self, Self::Merge | Self::Split)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Source => "source",
            Self::Merge => "merge marker",
            Self::Split => "split marker",
            Self::Water => "water",
            Self::Background => "background",
        }
    }
}
