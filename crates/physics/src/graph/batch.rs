use crate::Event;
use crate::lanes::{Column, LANES, first_lanes};
use crate::store::{Bodies, Role, Slot};

/// Two bodies that may touch, and what is remembered of their contact. `b` is free.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pair {
    pub(crate) a: Slot,
    pub(crate) b: Slot,
    pub(crate) touching: bool,
    push: f32,
    rub: f32,
}

impl Pair {
    pub(crate) fn new(a: Slot, b: Slot, bodies: &Bodies) -> Self {
        let (a, b) = if bodies.role(b) == Role::Free { (a, b) } else { (b, a) };
        Self { a, b, ..Self::default() }
    }

    /// Ends the pair.
    #[inline]
    pub(crate) fn part(self, bodies: &Bodies, events: &mut Vec<Event>) {
        if self.touching {
            events.push(Event::parted(bodies, self.a, self.b));
        }
    }
}

/// Up to eight pairs that share no free body. An unused lane is all zeros, and has no effect.
///
/// This is all that lasts from step to step, and so all that a large world fetches from memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Batch {
    pub(crate) a: [Slot; LANES],
    pub(crate) b: [Slot; LANES],
    /// The normal impulse of one substep.
    pub(crate) push: Column,
    /// The friction impulse of one substep.
    pub(crate) rub: Column,
    pub(super) len: u8,
    /// A bit a lane: reported as touching.
    pub(crate) touching: u8,
}

impl Batch {
    /// A bit for each lane in use.
    #[inline(always)]
    pub(crate) fn used(&self) -> u8 {
        first_lanes(self.len.into())
    }

    #[inline(always)]
    pub(crate) fn slots(&self, lane: usize) -> [Slot; 2] {
        [self.a[lane], self.b[lane]]
    }

    #[inline(always)]
    pub(crate) fn pair(&self, lane: usize) -> Pair {
        let touching = self.touching >> lane & 1 == 1;
        Pair { a: self.a[lane], b: self.b[lane], touching, push: self.push[lane], rub: self.rub[lane] }
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, lane: usize, Pair { a, b, touching, push, rub }: Pair) {
        (self.a[lane], self.b[lane], self.push[lane], self.rub[lane]) = (a, b, push, rub);
        self.touching = self.touching & !(1 << lane) | u8::from(touching) << lane;
    }
}
