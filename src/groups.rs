//! Which things are joined to which, as joins are added.

pub(crate) struct Groups {
    parents: Vec<u32>,
    count: usize,
}

impl Groups {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect(), count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn of(&mut self, mut item: usize) -> usize {
        while self.parents[item] as usize != item {
            self.parents[item] = self.parents[self.parents[item] as usize];
            item = self.parents[item] as usize;
        }
        item
    }

    pub fn are_joined(&mut self, [a, b]: [usize; 2]) -> bool {
        self.of(a) == self.of(b)
    }

    /// Whether they were apart.
    pub fn join(&mut self, [a, b]: [usize; 2]) -> bool {
        let (a, b) = (self.of(a), self.of(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        self.count -= usize::from(a != b);
        a != b
    }
}
