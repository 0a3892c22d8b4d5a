//! Places, handed out from the last to the first.

use carom_core::{Score, Seat};

use crate::Placing;

pub(crate) struct Standings(Vec<Option<Placing>>);

impl Standings {
    pub(crate) fn new(players: Seat) -> Self {
        Self(vec![None; players.into()])
    }

    pub(crate) fn placing(&self, seat: Seat) -> Option<Placing> {
        self.0[usize::from(seat)]
    }

    pub(crate) fn unplaced(&self) -> Vec<Seat> {
        (0..self.0.len() as Seat).filter(|&seat| self.placing(seat).is_none()).collect()
    }

    pub(crate) fn are_final(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    /// Gives the lowest free places to `seats`, which went out together. The greater `merit` is
    /// placed higher, and equals share a place.
    pub(crate) fn place<M: Ord>(
        &mut self,
        seats: &[Seat],
        merit: impl Fn(Seat) -> M,
        score: impl Fn(Seat) -> Score,
    ) {
        let still_in = self.unplaced().len() - seats.len();
        for &seat in seats {
            let better = seats.iter().filter(|&&other| merit(other) > merit(seat)).count();
            let place = (still_in + better + 1) as u8;
            self.0[usize::from(seat)] = Some(Placing { place, score: score(seat), won: place == 1 });
        }
    }

    /// Places `seats` by score. If that leaves one player, they have won.
    pub(crate) fn knock_out(&mut self, seats: &[Seat], score: impl Fn(Seat) -> Score) {
        self.place(seats, &score, &score);
        if let [last] = self.unplaced()[..] {
            self.place(&[last], &score, &score);
        }
    }

    pub(crate) fn deny_the_win(&mut self) {
        self.0.iter_mut().flatten().for_each(|placing| placing.won = false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_out_together_are_placed_by_score_and_the_last_one_wins() {
        let score = |seat: Seat| [50, 10, 30, 30, 0][usize::from(seat)];
        let mut standings = Standings::new(5);
        standings.knock_out(&[0], score);
        assert_eq!(standings.unplaced(), [1, 2, 3, 4]);
        standings.knock_out(&[1, 2, 3], score);
        let places: Vec<_> = standings.0.iter().flatten().map(|placing| placing.place).collect();
        assert_eq!(places, [5, 4, 2, 2, 1]);
    }
}
