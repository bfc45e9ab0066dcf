//! Disjoint sets of the numbers from 0.

/// A set's root is its least member, so no result depends on the order of the unions.
pub(crate) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Returns whether they were apart.
    #[inline]
    pub fn join(&mut self, one: u32, other: u32) -> bool {
        // Most unions add a new member to an earlier set, whose root need not be sought.
        if one < other && self.parents[other as usize] == other {
            self.parents[other as usize] = self.parents[one as usize];
            return true;
        }
        let one = self.root(one);
        let other = self.root(other);
        self.parents[one.max(other) as usize] = one.min(other);
        one != other
    }

    /// Each member's set, with the sets numbered in the order of their roots; and their count.
    pub fn into_labels(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        for member in 0..self.parents.len() {
            // A parent comes before its child, so it holds its label by now.
            let parent = self.parents[member] as usize;
            self.parents[member] = if parent == member { count } else { self.parents[parent] };
            count += u32::from(parent == member);
        }
        (self.parents, count as usize)
    }
}
