//! Which things are joined to which, as joins are added: a disjoint-set forest.

use crate::ids::TiVec;

pub(crate) struct Groups<Id> {
    parents: TiVec<Id, Id>,
    count: usize,
}

impl<Id: Copy + Ord + From<usize>> Groups<Id>
where
    usize: From<Id>,
{
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).map(Id::from).collect(), count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The first of its group.
    pub fn root(&mut self, mut item: Id) -> Id {
        while self.parents[item] != item {
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    pub fn are_joined(&mut self, [a, b]: [Id; 2]) -> bool {
        self.root(a) == self.root(b)
    }

    /// Whether they were apart.
    pub fn join(&mut self, [a, b]: [Id; 2]) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
        self.count -= (a != b) as usize;
        a != b
    }
}
