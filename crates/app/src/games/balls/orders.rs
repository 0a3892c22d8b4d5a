use std::collections::VecDeque;

use carom_games::balls::{Command, Input, Laws, View};

/// Commands on their way to the game, which takes one a tick.
#[derive(Default)]
pub(super) struct Orders {
    waiting: VecDeque<Command>,
    sent: Option<Command>,
}

impl Orders {
    /// A slider gives a command a frame, so one that only updates the one before replaces it.
    pub(super) fn give(&mut self, command: Command) {
        let is_update = match (self.waiting.back(), &command) {
            (Some(Command::Restyle { id: a, .. }), Command::Restyle { id: b, .. })
            | (Some(Command::Throw { id: a, .. }), Command::Throw { id: b, .. }) => a == b,
            (Some(Command::Legislate(_)), Command::Legislate(_))
            | (Some(Command::Limit(_)), Command::Limit(_)) => true,
            (last @ Some(Command::Remove(_)), _) => last == Some(&command),
            _ => false,
        };
        if is_update {
            self.waiting.pop_back();
        }
        self.waiting.push_back(command);
    }

    /// Puts the next command in `input` once the last has been carried out.
    pub(super) fn send(&mut self, input: &mut Input, view: &View) {
        if view.commands == input.commands {
            self.sent = self.waiting.pop_front();
            if let Some(command) = &self.sent {
                input.command = command.clone();
                input.commands.press();
            }
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.sent.is_none() && self.waiting.is_empty()
    }

    /// The laws as they will be, so that two quick changes do not undo each other.
    pub(super) fn laws(&self, view: &View) -> Laws {
        let mut newest_first = self.waiting.iter().rev().chain(&self.sent);
        newest_first
            .find_map(|command| if let Command::Legislate(laws) = command { Some(laws) } else { None })
            .unwrap_or(&view.laws)
            .clone()
    }
}
