//! Where each mode's scenes come from.

use std::sync::Arc;

use carom_core::{Rng, Setup, SetupError, StateHasher, TICKS_PER_SECOND};

use super::campaign::{self, Entry, Progress};
use super::view::{Card, Kind, Stage};
use super::{CAMPAIGN, ENDLESS, PRACTICE, Settings, generate, scene_file};

#[derive(Clone, Debug)]
pub(super) struct Course {
    pub(super) kind: Kind,
    /// The present scene, counted from 0.
    pub(super) index: usize,
    /// The campaign, or the player's own scene. Endless games and duels generate what lies beyond.
    entries: Arc<[Entry]>,
    pub(super) progress: Arc<Progress>,
}

impl Course {
    pub(super) fn new(setup: &Setup, settings: &Settings) -> Result<Self, SetupError> {
        let kind = match &*setup.mode {
            CAMPAIGN => Kind::Campaign,
            PRACTICE => Kind::Practice,
            ENDLESS => Kind::Endless,
            _ => Kind::Duel {
                hits_to_win: settings.hits_to_win,
                turn_ticks: settings.turn_seconds * TICKS_PER_SECOND,
            },
        };
        let has_list = campaign::is_played_in(&setup.mode);
        let entries = match &setup.level {
            Some(level) => {
                let mut scene = scene_file::read(level)?;
                if matches!(kind, Kind::Duel { .. }) {
                    scene.cannons.extend(scene.target.take().map(|target| target.at));
                }
                Arc::from([Entry { id: level.name.clone(), scene: Arc::new(scene) }])
            }
            None if has_list => campaign::scenes(),
            None => Arc::from([]),
        };
        let progress: Progress = setup.progress()?;
        let index = match (settings.scene as usize).checked_sub(1) {
            Some(index) if has_list && index >= entries.len() => {
                let cause = format!("there is no scene {}; the last is {}", index + 1, entries.len());
                return Err(SetupError::Invalid(cause));
            }
            _ if !has_list => 0,
            Some(index) if progress.picked.is_none() => index,
            _ => progress.start(&entries, kind == Kind::Practice),
        };
        Ok(Self { kind, index, entries, progress: Arc::new(progress) })
    }

    /// The present scene, which is generated if it lies beyond the list.
    pub(super) fn stage(&self, rng: &mut Rng) -> Stage {
        let scene = match (self.entries.get(self.index), self.kind) {
            (Some(entry), _) => entry.scene.clone(),
            (None, Kind::Duel { .. }) => {
                self.entries.first().map_or_else(|| Arc::new(generate::duel(rng)), |own| own.scene.clone())
            }
            (None, _) => Arc::new(generate::endless(self.index as u32, rng).0),
        };
        Stage { kind: self.kind, scene, cards: self.cards() }
    }

    pub(super) fn cards(&self) -> Vec<Card> {
        match self.kind {
            Kind::Campaign => self.progress.cards(&self.entries, false),
            Kind::Practice => self.progress.cards(&self.entries, true),
            Kind::Endless | Kind::Duel { .. } => Vec::new(),
        }
    }

    /// Goes to a scene of the player's choice, if it is open.
    pub(super) fn pick(&mut self, index: usize) -> bool {
        let is_open = self.cards().get(index).is_some_and(|card| card.open || index == self.index);
        if is_open {
            self.index = index;
        }
        is_open
    }

    /// Goes to the next scene, unless the campaign is complete.
    pub(super) fn advance(&mut self) -> bool {
        let is_last = self.index + 1 == self.entries.len();
        match self.kind {
            Kind::Campaign if is_last => return false,
            Kind::Practice if is_last => self.index = 0,
            _ => self.index += 1,
        }
        true
    }

    pub(super) fn award(&mut self, stars: u8) {
        if self.kind == Kind::Campaign {
            Arc::make_mut(&mut self.progress).award(&self.entries[self.index], stars);
        }
    }

    pub(super) fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write(&(self.index as u32, &self.progress));
    }
}
