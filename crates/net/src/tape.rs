//! One seat's inputs over consecutive ticks.

use std::iter::repeat_n;

use carom_core::{Input, Tick};
use serde::{Deserialize, Serialize};

/// An input is a few bytes. This keeps a game's rare commands from being used to fill memory.
const MAX_BYTES_PER_INPUT: usize = 64;

/// A `Reel` as it is sent, so that messages need not know the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tape(Vec<u8>);

/// Inputs that differ from tick to tick, then how many more ticks the last of them is held. Both
/// a moving and a resting hand thus cost nothing but the inputs themselves.
#[derive(Serialize, Deserialize)]
struct Stretch<I> {
    moving: Vec<I>,
    resting: Tick,
}

/// Collects inputs, a tick at a time.
#[derive(Default)]
pub(crate) struct Reel<I>(Vec<Stretch<I>>);

impl<I: Input> Reel<I> {
    pub(crate) fn push(&mut self, input: &I) {
        match self.0.last_mut() {
            Some(last) if last.moving.last() == Some(input) => last.resting += 1,
            Some(last) if last.resting == 0 => last.moving.push(input.clone()),
            _ => self.0.push(Stretch { moving: vec![input.clone()], resting: 0 }),
        }
    }

    pub(crate) fn tape(&self) -> Tape {
        Tape(postcard::to_vec(&self.0).expect("an input serialises"))
    }
}

impl Tape {
    pub fn of<'a, I: Input + 'a>(inputs: impl IntoIterator<Item = &'a I>) -> Self {
        let mut reel = Reel::default();
        inputs.into_iter().for_each(|input| reel.push(input));
        reel.tape()
    }

    /// An input a tick, or `None` if the tape is damaged or has more than `most`.
    pub fn inputs<I: Input>(&self, most: Tick) -> Option<Vec<I>> {
        let mut inputs = Vec::new();
        for Stretch { moving, resting } in postcard::from_bytes::<Vec<Stretch<I>>>(&self.0).ok()? {
            if (inputs.len() + moving.len()) as u64 + u64::from(resting) > u64::from(most) {
                return None;
            }
            let held = moving.last()?.clone();
            inputs.extend(moving.into_iter().chain(repeat_n(held, resting as usize)));
        }
        (self.0.len() <= (inputs.len() + 1) * MAX_BYTES_PER_INPUT).then_some(inputs)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Lever(u8);

    impl Input for Lever {
        fn released(&self) -> Self {
            Self(0)
        }
    }

    proptest! {
        #[test]
        fn a_tape_gives_back_its_inputs_and_no_more_than_allowed(
            inputs in prop::collection::vec((0..3u8).prop_map(Lever), 1..100),
        ) {
            let (tape, ticks) = (Tape::of(&inputs), inputs.len() as Tick);
            prop_assert_eq!(tape.inputs::<Lever>(ticks - 1), None);
            prop_assert_eq!(tape.inputs(ticks), Some(inputs));
        }

        #[test]
        fn any_bytes_are_read_within_the_limit(bytes: Vec<u8>) {
            prop_assert!(Tape(bytes).inputs::<Lever>(50).is_none_or(|inputs| inputs.len() <= 50));
        }
    }

    #[test]
    fn a_resting_hand_costs_next_to_nothing() {
        assert_eq!(Tape::of(&vec![Lever(7); 100]).0.len(), 4);
    }
}
