//! The queues and visited sets that can be paired in the generic search of `search.rs`.

use std::collections::VecDeque;

use super::{
    queues::{Array, Levels, Queue, Ring},
    search::Search,
    visited::{Bitset, Bytes, Separate, Stamps},
};
use crate::solvers::Solver;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QueueKind {
    VecDeque,
    /// With no capacity, one that suits the maze.
    Ring {
        capacity: Option<usize>,
    },
    Array,
    Levels,
}

impl QueueKind {
    pub(crate) const RING: Self = Self::Ring { capacity: None };
    pub(crate) const ALL: [Self; 4] = [Self::VecDeque, Self::RING, Self::Array, Self::Levels];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::VecDeque => "vecdeque",
            Self::Ring { .. } => "ring",
            Self::Array => "array",
            Self::Levels => "levels",
        }
    }

    pub(crate) fn search_with(self, visited: VisitedKind) -> Box<dyn Solver> {
        match self {
            Self::VecDeque => visited.search_with(VecDeque::new()),
            Self::Ring { capacity } => visited.search_with(Ring::new(capacity)),
            Self::Array => visited.search_with(Array::default()),
            Self::Levels => visited.search_with(Levels::default()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VisitedKind {
    Bytes,
    Bitset,
    Stamps,
    Separate,
}

impl VisitedKind {
    pub(crate) const ALL: [Self; 4] = [Self::Bytes, Self::Bitset, Self::Stamps, Self::Separate];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bytes => "bytes",
            Self::Bitset => "bitset",
            Self::Stamps => "stamps",
            Self::Separate => "separate",
        }
    }

    pub(crate) fn search_with(self, queue: impl Queue + 'static) -> Box<dyn Solver> {
        match self {
            Self::Bytes => Box::new(Search::<_, Bytes>::new(queue)),
            Self::Bitset => Box::new(Search::<_, Bitset>::new(queue)),
            Self::Stamps => Box::new(Search::<_, Stamps>::new(queue)),
            Self::Separate => Box::new(Search::<_, Separate>::new(queue)),
        }
    }
}
