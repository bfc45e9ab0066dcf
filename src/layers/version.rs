//! Versions of the game, such as `1.29.6`, `1.37.*` or `v1.37.5.0`.

/// Major and minor, each `None` for `*`. Hotfixes do not change the map, so they are left out.
#[derive(Clone, Copy)]
pub(crate) struct Version([Option<u32>; 2]);

impl Version {
    pub fn parse(text: &str) -> Self {
        let mut parts = text.trim().trim_start_matches(['v', 'V']).split('.');
        Self([(); 2].map(|()| parts.next()?.parse().ok()))
    }

    pub fn is_before(self, other: [u32; 2]) -> bool {
        matches!(self.0, [Some(major), Some(minor)] if [major, minor] < other)
    }

    pub fn fits(self, other: Self) -> bool {
        self.0
            .into_iter()
            .zip(other.0)
            .all(|(one, other)| one.is_none() || other.is_none() || one == other)
    }
}
