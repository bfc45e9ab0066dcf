//! What a pixel shows.

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(crate) enum Surface {
    Unknown = 0,
    Water,
    Land,
}
