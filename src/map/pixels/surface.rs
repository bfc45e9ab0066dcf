//! What a pixel shows.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Surface {
    Unknown,
    Water,
    Land,
}
