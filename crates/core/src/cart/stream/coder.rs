//! A binary range coder with adaptive odds.

/// The chance that the next bit is set, out of 2^16. It learns from each bit.
#[derive(Clone, Copy)]
pub(super) struct Odds {
    chance: u16,
    seen: u8,
}

impl Odds {
    pub(super) const EVEN: Self = Self { chance: 1 << 15, seen: 0 };
    /// The first few bits move the odds most; from this many on, all count the same.
    const MEMORY: u8 = 120;

    fn learn(&mut self, bit: bool) {
        let (chance, target) = (i32::from(self.chance), if bit { i32::from(u16::MAX) } else { 0 });
        self.chance = (chance + (target - chance) / (i32::from(self.seen) + 2)) as u16;
        self.seen = (self.seen + 1).min(Self::MEMORY);
    }
}

/// Either end of a stream. The same model drives both, so they cannot disagree.
pub(super) trait Coder {
    /// A writer writes `bit` and returns it. A reader ignores it, and returns the bit that it reads.
    fn bit(&mut self, odds: &mut Odds, bit: bool) -> bool;

    /// Codes a number below `tree.len()`, which is a power of two.
    fn number(&mut self, tree: &mut [Odds], number: u8) -> u8 {
        let mut node = 1;
        for place in (0..tree.len().ilog2()).rev() {
            node = 2 * node + usize::from(self.bit(&mut tree[node], number >> place & 1 == 1));
        }
        (node - tree.len()) as u8
    }
}

struct Range {
    low: u32,
    high: u32,
}

impl Range {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The last value that stands for a set bit.
    fn split(&self, odds: Odds) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(odds.chance)) >> 16) as u32
    }

    fn narrow(&mut self, odds: &mut Odds, bit: bool) {
        let split = self.split(*odds);
        if bit {
            self.high = split;
        } else {
            self.low = split + 1;
        }
        odds.learn(bit);
    }

    /// Removes the top byte, if it is settled.
    fn shift(&mut self) -> Option<u8> {
        let top = self.low >> 24;
        (top == self.high >> 24).then(|| {
            *self = Self { low: self.low << 8, high: self.high << 8 | 0xff };
            top as u8
        })
    }
}

pub(super) struct Writer {
    range: Range,
    bytes: Vec<u8>,
}

impl Writer {
    /// Writes after `bytes`.
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Self { range: Range::WHOLE, bytes }
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        // The top bytes differ, so this byte and the zeros that a reader pads with lie in range.
        self.bytes.push((self.range.high >> 24) as u8);
        self.bytes
    }
}

impl Coder for Writer {
    fn bit(&mut self, odds: &mut Odds, bit: bool) -> bool {
        self.range.narrow(odds, bit);
        self.bytes.extend(std::iter::from_fn(|| self.range.shift()));
        bit
    }
}

pub(super) struct Reader<'a> {
    range: Range,
    value: u32,
    bytes: std::slice::Iter<'a, u8>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let mut reader = Self { range: Range::WHOLE, value: 0, bytes: bytes.iter() };
        (0..4).for_each(|_| reader.take_byte());
        reader
    }

    fn take_byte(&mut self) {
        self.value = self.value << 8 | u32::from(self.bytes.next().copied().unwrap_or(0));
    }
}

impl Coder for Reader<'_> {
    fn bit(&mut self, odds: &mut Odds, _: bool) -> bool {
        let bit = self.value <= self.range.split(*odds);
        self.range.narrow(odds, bit);
        while self.range.shift().is_some() {
            self.take_byte();
        }
        bit
    }
}
