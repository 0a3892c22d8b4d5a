//! Matchmaking.

use std::ops::RangeInclusive;

use carom_core::Seat;

use crate::Seconds;
use crate::limits::MATCHMAKING_WAIT;

/// Those who wait to play one mode, in order of arrival.
pub struct Queue<T> {
    waiting: Vec<(Seconds, T)>,
    fewest: usize,
    most: usize,
}

impl<T> Queue<T> {
    pub fn new(seats: &RangeInclusive<Seat>) -> Self {
        let most = usize::from(*seats.end());
        Self { waiting: Vec::new(), fewest: usize::from(*seats.start()).max(2).min(most), most }
    }

    pub fn push(&mut self, now: Seconds, player: T) {
        self.waiting.push((now, player));
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        self.waiting.retain(|(_, player)| keep(player));
    }

    pub fn waiting(&self) -> impl ExactSizeIterator<Item = &T> {
        self.waiting.iter().map(|(_, player)| player)
    }

    /// When the next room opens, if enough are waiting.
    pub fn deadline(&self) -> Option<Seconds> {
        self.waiting.get(self.fewest - 1).map(|(since, _)| since + MATCHMAKING_WAIT)
    }

    /// The players of a room that is due to open.
    pub fn take_match(&mut self, now: Seconds) -> Option<Vec<T>> {
        self.deadline().filter(|&deadline| deadline <= now)?;
        Some(self.waiting.drain(..self.most.min(self.waiting.len())).map(|(_, player)| player).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_opens_three_seconds_after_the_second_player_arrives() {
        let mut queue = Queue::new(&(2..=5));
        queue.push(0.0, 'a');
        assert_eq!(queue.take_match(60.0), None);
        queue.push(60.0, 'b');
        queue.push(62.0, 'c');
        assert_eq!(queue.take_match(62.9), None);
        assert_eq!(queue.take_match(63.0), Some(vec!['a', 'b', 'c']));
    }

    #[test]
    fn a_cancel_stops_the_countdown() {
        let mut queue = Queue::new(&(2..=5));
        queue.push(0.0, 'a');
        queue.push(1.0, 'b');
        queue.retain(|&player| player != 'b');
        assert_eq!(queue.deadline(), None);
    }

    #[test]
    fn a_crowd_is_split_into_rooms_of_five() {
        let mut queue = Queue::new(&(2..=5));
        (0..11).for_each(|player| queue.push(0.0, player));
        let sizes: Vec<_> = std::iter::from_fn(|| queue.take_match(3.0)).map(|room| room.len()).collect();
        assert_eq!((sizes, queue.waiting().len()), (vec![5, 5], 1));
    }
}
