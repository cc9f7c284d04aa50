//! A file on its way out.

use std::borrow::Cow;

/// One output file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Relative to the folder that the level is written to, with `/`.
    pub path: String,
    /// The whole file.
    pub bytes: Vec<u8>,
}

/// A file in pieces. A large level's vertices are borrowed from its scene, so that they aren't in memory twice.
#[derive(Debug)]
pub(crate) struct PiecedFile<'a> {
    pub path: String,
    first: Vec<u8>,
    rest: Vec<Cow<'a, [u8]>>,
}

impl<'a> PiecedFile<'a> {
    /// Bytes. Up to this much is copied into one piece, which is quicker to hash and to write than many.
    pub(super) const SMALL: u64 = 8 << 20;

    pub(super) fn new(path: String, bytes: Vec<u8>) -> Self {
        Self { path, first: bytes, rest: Vec::new() }
    }

    pub(super) fn followed_by(mut self, pieces: Vec<Cow<'a, [u8]>>) -> Self {
        self.rest = pieces;
        if self.len() - self.first.len() as u64 <= Self::SMALL {
            self.join();
        }
        self
    }

    fn join(&mut self) {
        self.first.reserve_exact(self.len() as usize - self.first.len());
        self.rest.drain(..).for_each(|piece| self.first.extend_from_slice(&piece));
    }

    pub fn pieces(&self) -> Vec<&[u8]> {
        [self.first.as_slice()].into_iter().chain(self.rest.iter().map(|piece| &**piece)).collect()
    }

    pub fn len(&self) -> u64 {
        self.first.len() as u64 + self.rest.iter().map(|piece| piece.len() as u64).sum::<u64>()
    }

    pub fn hash(&self) -> blake3::Hash {
        // One call merges more of the hash's tree at a time than a `Hasher` does.
        if self.rest.is_empty() {
            return blake3::hash(&self.first);
        }
        hash_of(self.pieces())
    }

    pub fn into_file(mut self) -> File {
        self.join();
        File { path: self.path, bytes: self.first }
    }
}

/// Of pieces laid end to end. BLAKE3 is quickest on long runs that begin at a multiple of their length, so they are
/// gathered into those.
pub(super) fn hash_of<'p>(pieces: impl IntoIterator<Item = &'p [u8]>) -> blake3::Hash {
    const RUN: usize = 64 << 10;
    let (mut hasher, mut run) = (blake3::Hasher::new(), Vec::with_capacity(RUN));
    for piece in pieces {
        let (head, rest) = piece.split_at(piece.len().min(RUN - run.len()));
        run.extend_from_slice(head);
        if run.len() == RUN {
            let (whole, tail) = rest.split_at(rest.len() - rest.len() % RUN);
            hasher.update(&run).update(whole);
            run.clear();
            run.extend_from_slice(tail);
        }
    }
    hasher.update(&run).finalize()
}

#[cfg(test)]
mod tests {
    use super::hash_of;

    #[test]
    fn pieces_of_any_length_hash_as_their_whole_does() {
        let bytes = Vec::from_iter((0..500_000_u32).map(|index| (index % 251) as u8));
        for length in [7, 65_535, 65_536, 65_537, 200_001, 500_000] {
            assert_eq!(hash_of(bytes.chunks(length)), blake3::hash(&bytes), "{length}");
        }
    }
}
