//! Tiles that wait for a visit, lowest total first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::UNREACHED;

pub(super) struct Queue {
    /// Floats have no `Ord`, but those without a sign sort as their bits do.
    heap: BinaryHeap<Reverse<(u64, u32)>>,
    /// The lowest total that has changed on each tile's border since its last visit.
    keys: Vec<f64>,
    is_visited: Vec<bool>,
}

impl Queue {
    pub fn new(tiles: usize) -> Self {
        Self {
            heap: BinaryHeap::new(),
            keys: vec![UNREACHED; tiles],
            is_visited: vec![false; tiles],
        }
    }

    pub fn len(&self) -> usize {
        self.heap.len()
    }

    #[inline]
    pub fn push(&mut self, tile: usize, key: f64) {
        if key < self.keys[tile] {
            self.keys[tile] = key;
            self.heap.push(Reverse((key.to_bits(), tile as u32)));
        }
    }

    /// The next tile, and whether this is its first visit, unless none has a key below `limit`.
    #[inline]
    pub fn pop_below(&mut self, limit: f64) -> Option<(usize, bool)> {
        loop {
            let Reverse((key, tile)) = self.heap.pop()?;
            let (key, tile) = (f64::from_bits(key), tile as usize);
            if key >= limit {
                return None;
            }
            if key == self.keys[tile] {
                self.keys[tile] = UNREACHED;
                return Some((tile, !std::mem::replace(&mut self.is_visited[tile], true)));
            }
        }
    }
}
