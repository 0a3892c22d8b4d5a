//! What bricks drop, and the effects that run for a time.

use carom_core::{TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bonus {
    Points(u16),
    GoldRush,
    Longer,
    Shorter,
    Life,
    Sticky,
    Energy,
    ExtraBall,
    Floor,
    Frozen,
    Gun,
    Random,
    Fast,
    Slow,
    Joker,
    Darkness,
    Chaos,
    Ghost,
    Reset,
    ExtraTime,
    Explosive,
    GoodMagnet,
    BadMagnet,
    Weak,
}

/// Whether a player wants to catch a bonus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    Good,
    Bad,
    Gamble,
}

impl Bonus {
    /// Every bonus, with its character in a level file.
    pub const ALL: [(u8, Self); 29] = [
        (b'0', Self::Points(200)),
        (b'1', Self::Points(500)),
        (b'2', Self::Points(1000)),
        (b'3', Self::Points(2000)),
        (b'4', Self::Points(5000)),
        (b'5', Self::Points(10_000)),
        (b'g', Self::GoldRush),
        (b'+', Self::Longer),
        (b'l', Self::Life),
        (b's', Self::Sticky),
        (b'm', Self::Energy),
        (b'b', Self::ExtraBall),
        (b'w', Self::Floor),
        (b'p', Self::Gun),
        (b'<', Self::Slow),
        (b'j', Self::Joker),
        (b'&', Self::ExtraTime),
        (b'*', Self::Explosive),
        (b'}', Self::GoodMagnet),
        (b'?', Self::Random),
        (b'-', Self::Shorter),
        (b'f', Self::Frozen),
        (b'>', Self::Fast),
        (b'd', Self::Darkness),
        (b'c', Self::Chaos),
        (b'~', Self::Ghost),
        (b'!', Self::Reset),
        (b'{', Self::BadMagnet),
        (b'W', Self::Weak),
    ];

    pub fn from_symbol(symbol: u8) -> Option<Self> {
        Self::ALL.iter().find(|&&(known, _)| known == symbol).map(|&(_, bonus)| bonus)
    }

    pub fn nature(self) -> Nature {
        match self {
            Self::Shorter
            | Self::Frozen
            | Self::Fast
            | Self::Darkness
            | Self::Chaos
            | Self::Ghost
            | Self::Reset
            | Self::BadMagnet
            | Self::Weak => Nature::Bad,
            Self::Random => Nature::Gamble,
            _ => Nature::Good,
        }
    }

    /// How long its effect runs, unless it acts at once.
    pub fn duration(self) -> Option<Tick> {
        let seconds = match self {
            Self::Frozen => 1,
            Self::Energy | Self::Explosive => 5,
            Self::Floor | Self::Gun | Self::Weak => 10,
            Self::GoldRush
            | Self::Sticky
            | Self::Fast
            | Self::Slow
            | Self::Darkness
            | Self::Chaos
            | Self::Ghost
            | Self::GoodMagnet
            | Self::BadMagnet => 20,
            _ => return None,
        };
        Some(seconds * TICKS_PER_SECOND)
    }

    fn opposite(self) -> Option<Self> {
        match self {
            Self::Fast => Some(Self::Slow),
            Self::Slow => Some(Self::Fast),
            Self::GoodMagnet => Some(Self::BadMagnet),
            Self::BadMagnet => Some(Self::GoodMagnet),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    pub bonus: Bonus,
    pub ticks_left: Tick,
    /// What `ticks_left` was when it was last raised: the length of a full gauge.
    pub ticks: Tick,
}

impl Effect {
    fn extend(&mut self, ticks: Tick) {
        self.ticks_left += ticks;
        self.ticks = self.ticks_left;
    }
}

/// The running effects, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effects(Vec<Effect>);

impl Effects {
    pub fn has(&self, bonus: Bonus) -> bool {
        self.get(bonus).is_some()
    }

    pub fn get(&self, bonus: Bonus) -> Option<&Effect> {
        self.0.iter().find(|effect| effect.bonus == bonus)
    }

    pub fn running(&self) -> &[Effect] {
        &self.0
    }

    /// Starts an effect and ends its opposite. One that is running already gains the time.
    pub(super) fn start(&mut self, bonus: Bonus) {
        let Some(ticks) = bonus.duration() else { return };
        self.0.retain(|effect| Some(effect.bonus) != bonus.opposite());
        match self.0.iter_mut().find(|effect| effect.bonus == bonus) {
            Some(effect) => effect.extend(ticks),
            None => self.0.push(Effect { bonus, ticks_left: ticks, ticks }),
        }
    }

    pub(super) fn extend_all(&mut self, ticks: Tick) {
        self.0.iter_mut().for_each(|effect| effect.extend(ticks));
    }

    pub(super) fn end_all(&mut self) {
        self.0.clear();
    }

    pub(super) fn run_down(&mut self) {
        self.0.retain_mut(|effect| {
            effect.ticks_left -= 1;
            effect.ticks_left > 0
        });
    }
}
