//! The queue strategies.

use std::collections::VecDeque;

use crate::{
    Size,
    solvers::{
        Counters,
        buffers::{at_least, heap_bytes},
    },
};

/// A first-in, first-out queue of cells, to race through [`Entrant::with_queue`].
/// `examples/own_queue.rs` implements one.
///
/// [`Entrant::with_queue`]: crate::solvers::Entrant::with_queue
pub trait Queue: Send {
    /// Empties the queue before a search, which will push at most `size.cells()` times.
    fn reset(&mut self, size: Size);

    /// Adds a cell at the back. A cell is an opaque number.
    ///
    /// # Errors
    ///
    /// If the queue is of a fixed size and has no room. That ends the search.
    fn push(&mut self, cell: u32) -> Result<(), QueueFull>;

    /// Takes the cell at the front.
    fn pop(&mut self) -> Option<u32>;

    /// The heap memory that the queue holds, for the table's scratch column.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A fixed queue had no room for a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the queue is full")]
pub struct QueueFull;

impl Queue for VecDeque<u32> {
    fn reset(&mut self, _: Size) {
        self.clear();
    }

    #[inline]
    fn push(&mut self, cell: u32) -> Result<(), QueueFull> {
        self.push_back(cell);
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        self.pop_front()
    }

    fn heap_bytes(&self) -> usize {
        self.capacity() * size_of::<u32>()
    }
}

/// A fixed ring buffer. It never grows, and never overwrites.
///
/// The head and the tail only count upwards. The slots are a power of two, so a mask wraps them.
#[derive(Default)]
pub(crate) struct Ring {
    capacity: Option<usize>,
    slots: Vec<u32>,
    head: usize,
    tail: usize,
    /// The head plus the capacity: the ring is full when the tail gets here.
    limit: usize,
}

impl Ring {
    /// A ring of exactly `capacity` cells, or else of as many as any maze of its size can need.
    pub(crate) fn new(capacity: Option<usize>) -> Self {
        Self { capacity, ..Self::default() }
    }

    #[inline]
    fn slot(&mut self, count: usize) -> &mut u32 {
        let mask = self.slots.len() - 1;
        &mut self.slots[count & mask]
    }
}

/// Marked cold, so that the compiler lays the search out for the pushes that succeed.
#[cold]
fn full() -> Result<(), QueueFull> {
    Err(QueueFull)
}

impl Queue for Ring {
    fn reset(&mut self, size: Size) {
        let capacity = self.capacity.unwrap_or(usize::MAX).min(size.most_queued_cells());
        at_least(&mut self.slots, capacity.next_power_of_two(), 0);
        self.slots.truncate(capacity.next_power_of_two());
        (self.head, self.tail, self.limit) = (0, 0, capacity);
    }

    #[inline]
    fn push(&mut self, cell: u32) -> Result<(), QueueFull> {
        if self.tail == self.limit {
            return full();
        }
        *self.slot(self.tail) = cell;
        self.tail += 1;
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        // There are always slots. Saying so spares every masked index its bounds check.
        (self.head != self.tail && !self.slots.is_empty()).then(|| {
            let cell = *self.slot(self.head);
            (self.head, self.limit) = (self.head + 1, self.limit + 1);
            cell
        })
    }

    fn heap_bytes(&self) -> usize {
        heap_bytes(&self.slots)
    }
}

/// One slot for each cell of the maze, so that it never wraps.
#[derive(Default)]
pub(crate) struct Array {
    slots: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Queue for Array {
    fn reset(&mut self, size: Size) {
        at_least(&mut self.slots, size.cells(), 0);
        (self.head, self.tail) = (0, 0);
    }

    #[inline]
    fn push(&mut self, cell: u32) -> Result<(), QueueFull> {
        self.slots[self.tail] = cell;
        self.tail += 1;
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        let cell = *self.slots[..self.tail].get(self.head)?;
        self.head += 1;
        Some(cell)
    }

    fn heap_bytes(&self) -> usize {
        heap_bytes(&self.slots)
    }
}

/// Two vectors: the level being read and the level being written, swapped when the first ends.
#[derive(Default)]
pub(crate) struct Levels {
    current: Vec<u32>,
    next: Vec<u32>,
    read: usize,
}

impl Queue for Levels {
    fn reset(&mut self, _: Size) {
        self.current.clear();
        self.next.clear();
        self.read = 0;
    }

    #[inline]
    fn push(&mut self, cell: u32) -> Result<(), QueueFull> {
        self.next.push(cell);
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        if self.read == self.current.len() {
            std::mem::swap(&mut self.current, &mut self.next);
            self.next.clear();
            self.read = 0;
        }
        let cell = *self.current.get(self.read)?;
        self.read += 1;
        Some(cell)
    }

    fn heap_bytes(&self) -> usize {
        heap_bytes(&self.current) + heap_bytes(&self.next)
    }
}

/// Watches another queue, in the pass that is not timed.
pub(super) struct Counted<'a, Q> {
    queue: &'a mut Q,
    pushed: usize,
    pub(super) counters: Counters,
}

impl<'a, Q> Counted<'a, Q> {
    pub(super) fn new(queue: &'a mut Q) -> Self {
        Self { queue, pushed: 0, counters: Counters::default() }
    }
}

impl<Q: Queue> Queue for Counted<'_, Q> {
    fn reset(&mut self, size: Size) {
        self.queue.reset(size);
    }

    fn push(&mut self, cell: u32) -> Result<(), QueueFull> {
        self.queue.push(cell)?;
        self.pushed += 1;
        let len = self.pushed.saturating_sub(self.counters.expanded);
        self.counters.peak_queue = self.counters.peak_queue.max(len);
        Ok(())
    }

    fn pop(&mut self) -> Option<u32> {
        self.queue.pop().inspect(|_| self.counters.expanded += 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_holds_exactly_its_capacity_and_wraps() {
        let mut ring = Ring::new(Some(3));
        ring.reset(Size::new(9, 9).unwrap());
        assert_eq!([1, 2, 3, 4].map(|cell| ring.push(cell).is_ok()), [true, true, true, false]);
        for cell in 4..20 {
            assert_eq!(ring.pop(), Some(cell - 3));
            assert_eq!((ring.push(cell), ring.push(0)), (Ok(()), Err(QueueFull)));
        }
        assert_eq!([(); 4].map(|()| ring.pop()), [Some(17), Some(18), Some(19), None]);
        assert_eq!(ring.heap_bytes(), 16);
    }

    #[test]
    fn the_default_ring_holds_the_proved_bound() {
        let mut ring = Ring::new(None);
        ring.reset(Size::new(100, 100).unwrap());
        assert_eq!((0..).take_while(|&cell| ring.push(cell).is_ok()).count(), 6667);
    }
}
