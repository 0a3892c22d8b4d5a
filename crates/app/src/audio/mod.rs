//! Sound and music, all synthesised as it plays.

mod device;
mod mixer;
mod song;
mod tone;
mod voice;

use std::sync::Arc;

pub use device::open_device;
use egui::mutex::Mutex;
pub use mixer::Mixer;
pub use song::{Part, Song, Tune};
pub use tone::{Sound, Style, Tone, Wave};

/// Collects the sounds of a moment. A preview or a seek simply drops them.
#[derive(Default)]
pub struct Speaker {
    tones: Vec<(Tone, f32)>,
}

impl Speaker {
    pub fn play(&mut self, sound: &Sound) {
        self.play_styled(sound, Style::default());
    }

    pub fn play_styled(&mut self, sound: &Sound, style: Style) {
        self.tones.extend(sound.iter().map(|tone| (tone.styled(style), style.pan)));
    }
}

/// The app's end of the mixer. With no device to drain it, it is silent.
#[derive(Clone, Default)]
pub struct Audio {
    mixer: Arc<Mutex<Mixer>>,
}

impl Audio {
    pub fn play(&self, sound: &Sound) {
        let mut speaker = Speaker::default();
        speaker.play(sound);
        self.play_all(speaker);
    }

    pub fn play_all(&self, speaker: Speaker) {
        self.mixer.lock().play_all(speaker);
    }

    /// Starts `song` unless it is playing already. `None` lets the last notes ring out.
    pub fn set_music(&self, song: Option<&Song>) {
        self.mixer.lock().set_music(song);
    }

    /// Starts `tune` unless this very one is playing already.
    pub fn set_tune(&self, tune: Arc<Tune>) {
        self.mixer.lock().set_tune(tune);
    }

    pub fn set_volumes(&self, music: f32, effects: f32) {
        self.mixer.lock().set_volumes(music, effects);
    }
}
