//! A cart's notes, as the synthesiser's tones.

use carom_core::cart::sound::{MAX_VOLUME, Note, Sound, Wave};

use crate::audio::{self, Tone, Tune};

/// These match the arcade's other games.
const EFFECT_GAIN: f32 = 1.25;
const MUSIC_GAIN: f32 = 0.55;
/// Noise is filtered an octave up, so that its notes span a rumble to a hiss.
const NOISE_BRIGHTNESS: f32 = 2.0;

/// The sound as an effect. Bad notation, which only a damaged stream or replay has, is silent.
pub(super) fn effect(sound: &Sound) -> Vec<Tone> {
    let notes = sound.notes().map(|read| read.notes).unwrap_or_default();
    notes
        .iter()
        .map(|note| tone(note, sound.speed, EFFECT_GAIN).after(note.start as f32 / sound.speed))
        .collect()
}

pub(super) fn tune(sound: &Sound) -> Option<Tune> {
    let read = sound.notes().ok()?;
    let mut steps = vec![Vec::new(); read.steps];
    read.notes.iter().for_each(|note| steps[note.start].push(tone(note, sound.speed, MUSIC_GAIN)));
    Some(Tune::from_steps(1.0 / sound.speed, steps))
}

fn tone(note: &Note, speed: f32, level: f32) -> Tone {
    // The gains make the waves about as loud as each other.
    let (wave, gain, sustain) = match note.wave {
        Wave::Square => (audio::Wave::Square, 0.22, 0.6),
        Wave::Triangle => (audio::Wave::Triangle, 0.4, 0.6),
        Wave::Saw => (audio::Wave::Saw, 0.28, 0.6),
        Wave::Sine => (audio::Wave::Sine, 0.36, 0.6),
        Wave::Bell => (audio::Wave::Bell, 0.36, 0.2),
        Wave::Noise => (audio::Wave::Noise, 0.4, 0.0),
    };
    let hertz = |key: u8| 440.0 * ((f32::from(key) - 69.0) / 12.0).exp2();
    let gain = level * gain * f32::from(note.volume) / f32::from(MAX_VOLUME);
    let tone = Tone::new(wave, hertz(note.key), note.steps as f32 / speed, gain)
        .glide_to(hertz(note.end_key))
        .sustain(sustain);
    if note.wave == Wave::Noise { tone.brightness(NOISE_BRIGHTNESS) } else { tone }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_sounds_at_its_pitch_and_its_time() {
        let sound =
            Sound { name: String::new(), speed: 4.0, voices: vec![(Wave::Sine, ". a3>a4 -".to_owned())] };
        let [tone] = effect(&sound)[..] else { panic!("there is one note") };
        assert_eq!((tone.hertz, tone.glide, tone.delay, tone.seconds), (220.0, 2.0, 0.25, 0.5));
    }
}
