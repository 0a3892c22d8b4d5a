use std::sync::Arc;

use egui::{Context, Ui};

use crate::audio::{Audio, Song, Tune};
use crate::games::Viewer;
use crate::input::Controls;
use crate::online::Online;
use crate::platform::{OpenedFile, Platform};
use crate::storage::{Library, Preferences, Store};
use crate::ui::Toasts;

/// What every screen shares.
pub struct Shell {
    pub audio: Audio,
    pub controls: Controls,
    pub library: Library,
    pub online: Online,
    pub platform: Platform,
    pub preferences: Preferences,
    pub store: Store,
    pub(crate) toasts: Toasts,
    /// Seconds since the last drawn frame, capped after a stall.
    pub elapsed: f32,
    pub(crate) moves: Vec<Move>,
}

/// A change to the stack of screens, made once the frame is drawn.
pub(crate) enum Move {
    Push(Box<dyn Screen>),
    Pop,
}

impl Shell {
    pub fn open(&mut self, screen: impl Screen) {
        self.moves.push(Move::Push(Box::new(screen)));
    }

    pub fn go_back(&mut self) {
        self.moves.push(Move::Pop);
    }

    /// Brings the parts of `viewer` that follow preferences and devices up to date.
    pub fn refresh(&self, viewer: &mut Viewer) {
        viewer.reduced_motion = self.preferences.reduced_motion;
        viewer.device = self.controls.device;
    }
}

/// One page of the arcade. Only the top of the stack is drawn.
pub trait Screen: 'static {
    /// What follows `#/` in the browser's address.
    fn route(&self) -> String;

    /// A screen that moves by itself asks for a repaint. One that does not costs no CPU.
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell);

    /// Runs before each frame for every screen in the stack, and now and then while the window is
    /// hidden, when `ui` does not.
    fn logic(&mut self, _ctx: &Context, _shell: &mut Shell) {}

    fn music(&self) -> Option<&Song<'_>> {
        Some(&crate::ui::sounds::MENU_MUSIC)
    }

    /// What can be seen on it but not read from its widgets, for tests and scripts to wait on.
    fn status(&self) -> serde_json::Value {
        serde_json::Value::Null
    }

    /// Music that was made while running, such as a cart's. It takes the place of [`Self::music`].
    fn tune(&self) -> Option<Arc<Tune>> {
        None
    }

    /// It has come to the top: newly, or because the screen above was closed.
    fn shown(&mut self, _shell: &mut Shell) {}

    /// It is about to be dropped, or the app to end: save what must be kept.
    fn closing(&mut self, _shell: &mut Shell) {}

    /// Offered files that were picked or dropped. It returns them if they are not its business.
    fn take_files(&mut self, files: Vec<OpenedFile>, _shell: &mut Shell) -> Option<Vec<OpenedFile>> {
        Some(files)
    }
}
