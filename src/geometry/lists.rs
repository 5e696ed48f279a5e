//! Many short lists of indices, laid end to end in one array.
//!
//! ```text
//! lists:   [7, 9]  []  [4, 5, 8]
//! items:   7 9 4 5 8
//! starts:  0 2 2 5
//! ```

/// A list for each of some owners. It costs one index for each item and one for each owner, where
/// a `Vec` of `Vec`s would cost an allocation for each owner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// From (owner, item) pairs. Each list is in rising order.
    pub fn new(owners: usize, mut pairs: Vec<(u32, u32)>) -> Self {
        pairs.sort_unstable();
        let mut starts = vec![0; owners + 1];
        pairs.iter().for_each(|&(owner, _)| starts[owner as usize + 1] += 1);
        (0..owners).for_each(|owner| starts[owner + 1] += starts[owner]);
        Self { starts, items: pairs.iter().map(|&(_, item)| item).collect() }
    }

    /// One owner's list. It is empty if there is no such owner.
    pub fn of(&self, owner: u32) -> &[u32] {
        match self.starts.get(owner as usize..) {
            Some(&[start, end, ..]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}
