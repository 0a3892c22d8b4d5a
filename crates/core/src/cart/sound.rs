//! The notation that a cart writes its sound effects and music in.

use serde::{Deserialize, Serialize};

/// Steps a second.
pub const SPEEDS: std::ops::RangeInclusive<f32> = 1.0..=120.0;
pub const MAX_SECONDS: f32 = 120.0;
pub const MAX_STEPS: usize = 2048;
pub const MAX_VOLUME: u8 = 9;
const DEFAULT_VOLUME: u8 = 6;

/// A sound effect or a piece of music: up to one voice of each wave, played together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sound {
    pub name: String,
    /// Steps a second.
    pub speed: f32,
    pub voices: Vec<(Wave, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wave {
    Square,
    Triangle,
    Saw,
    Sine,
    Bell,
    Noise,
}

impl Wave {
    pub const COUNT: usize = 6;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub wave: Wave,
    /// In steps.
    pub start: usize,
    pub steps: usize,
    /// A MIDI key number: 69 is the A of 440 Hz.
    pub key: u8,
    /// The key that it has slid to by its end.
    pub end_key: u8,
    pub volume: u8,
}

/// A [`Sound`] that has been read, and is within the limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notes {
    pub notes: Vec<Note>,
    pub steps: usize,
}

impl Sound {
    /// Reads every voice. One that is shorter than the longest repeats if it ends in `*`.
    ///
    /// # Errors
    /// What is wrong with the notation, or which limit it passes.
    pub fn notes(&self) -> Result<Notes, String> {
        if !SPEEDS.contains(&self.speed) {
            return Err(format!("speed must be from {} to {}", SPEEDS.start(), SPEEDS.end()));
        }
        if self.voices.len() > Wave::COUNT {
            return Err(format!("more than {} voices", Wave::COUNT));
        }
        let voices: Vec<_> =
            self.voices.iter().map(|(wave, text)| Voice::read(*wave, text)).collect::<Result<_, _>>()?;
        let steps = voices.iter().map(|voice| voice.steps).max().unwrap_or(0);
        if steps == 0 {
            return Err("it has no notes".to_owned());
        }
        if steps as f32 / self.speed > MAX_SECONDS {
            return Err(format!("it is longer than {MAX_SECONDS} seconds"));
        }
        Ok(Notes { notes: voices.iter().flat_map(|voice| voice.notes_until(steps)).collect(), steps })
    }
}

#[derive(Default)]
struct Voice {
    notes: Vec<Note>,
    steps: usize,
    repeats: bool,
}

impl Voice {
    fn read(wave: Wave, text: &str) -> Result<Self, String> {
        let mut voice = Self::default();
        let mut volume = DEFAULT_VOLUME;
        for word in
            text.split(|letter: char| letter.is_whitespace() || letter == '|').filter(|word| !word.is_empty())
        {
            if voice.repeats {
                return Err("nothing may follow *".to_owned());
            }
            match word.as_bytes() {
                b"*" => voice.repeats = true,
                b"." => voice.steps += 1,
                b"-" => voice.hold(),
                &[b'v' | b'V', digit @ b'0'..=b'9'] => volume = digit - b'0',
                _ => {
                    let (from, to) = word.split_once('>').unwrap_or((word, word));
                    let (key, end_key) = key_of(from).zip(key_of(to)).ok_or_else(|| {
                        format!("{word:?} is not a note (c4, f#3, bb5, c4>g4), a volume (v0 to v9), \"-\" or \".\"")
                    })?;
                    voice.notes.push(Note { wave, start: voice.steps, steps: 1, key, end_key, volume });
                    voice.steps += 1;
                }
            }
            if voice.steps > MAX_STEPS {
                return Err(format!("a voice has more than {MAX_STEPS} steps"));
            }
        }
        Ok(voice)
    }

    /// Makes the last note, or the last rest, one step longer.
    fn hold(&mut self) {
        if let Some(last) = self.notes.last_mut().filter(|last| last.start + last.steps == self.steps) {
            last.steps += 1;
        }
        self.steps += 1;
    }

    fn notes_until(&self, end: usize) -> impl Iterator<Item = Note> {
        let period = if self.repeats { self.steps.max(1) } else { end };
        (0..end)
            .step_by(period)
            .flat_map(|offset| {
                self.notes.iter().map(move |&note| Note { start: note.start + offset, ..note })
            })
            .filter(move |note| note.start < end)
            .map(move |note| Note { steps: note.steps.min(end - note.start), ..note })
    }
}

fn key_of(name: &str) -> Option<u8> {
    let (letter, shift, octave) = match *name.to_ascii_lowercase().as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = b"ccddeffggaab".iter().position(|&known| known == letter)? as u8;
    let octave = char::from(octave).to_digit(9)? as u8;
    ((octave + 1) * 12 + semitone).checked_add_signed(shift)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn sound(voices: &[&str]) -> Sound {
        let voices = voices.iter().map(|&text| (Wave::Square, text.to_owned())).collect();
        Sound { name: String::new(), speed: 8.0, voices }
    }

    #[test]
    fn notes_are_held_slid_and_repeated() {
        let read = sound(&["A4 - . - | v2 c#4>bb3", "c2 - *"]).notes().unwrap();
        let notes: Vec<_> = read
            .notes
            .iter()
            .map(|note| (note.start, note.steps, note.key, note.end_key, note.volume))
            .collect();
        assert_eq!(read.steps, 5);
        assert_eq!(notes[..2], [(0, 2, 69, 69, 6), (4, 1, 61, 58, 2)]);
        assert_eq!(notes[2..], [(0, 2, 36, 36, 6), (2, 2, 36, 36, 6), (4, 1, 36, 36, 6)]);
    }

    #[test]
    fn a_wrong_word_is_named() {
        assert!(sound(&["c4 h4"]).notes().unwrap_err().starts_with("\"h4\" is not a note"));
    }

    proptest! {
        #[test]
        fn notes_stay_inside_the_sound(first in "([a-g][#b]?[0-9] |[-.*] |v3 ){0,12}", second in "([a-g]4 |- ){0,3}\\*") {
            if let Ok(read) = sound(&[&first, &second]).notes() {
                prop_assert!(read.notes.iter().all(|note| note.steps > 0 && note.start + note.steps <= read.steps));
            }
        }
    }
}
