use super::{Sound, Style, Tone};

/// Music as a tracker writes it: parts that each loop over a line of steps.
#[derive(Clone, Copy, Debug)]
pub struct Song<'a> {
    pub steps_per_minute: f32,
    pub parts: &'a [Part<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    pub instrument: &'a Sound,
    /// From -1, left, to 1, right.
    pub pan: f32,
    /// A word a step: a note (`c4`, `f#3`, `bb2`), a chord (`c4+e4+g4`), `x` for the instrument as
    /// it is, `-` to hold the note before, or `.` to rest. A `|` marks a bar for the reader.
    pub steps: &'a str,
}

impl Part<'_> {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.steps.split_whitespace().filter(|&word| word != "|")
    }
}

impl Song<'_> {
    /// Tells songs apart without keeping one.
    pub(super) fn fingerprint(&self) -> u64 {
        let lines: Vec<_> = self.parts.iter().map(|part| part.steps).collect();
        egui::util::hash((self.steps_per_minute.to_bits(), lines))
    }

    /// The first word that is neither a note nor a sign. It would be played as a rest.
    pub fn misspelling(&self) -> Option<&str> {
        let is_valid =
            |word: &&str| matches!(*word, "." | "-") || word.split('+').all(|note| semitones(note).is_some());
        self.parts.iter().flat_map(Part::words).find(|word| !is_valid(word))
    }
}

/// A song made ready to play.
pub struct Tune {
    pub(super) step_seconds: f32,
    /// For each part, its pan and the tones that start on each step.
    parts: Vec<(f32, Vec<Vec<Tone>>)>,
}

impl Tune {
    /// A loop of steps, each with the tones that start on it.
    pub fn from_steps(step_seconds: f32, steps: Vec<Vec<Tone>>) -> Self {
        Self { step_seconds, parts: vec![(0.0, steps)] }
    }

    pub(super) fn new(song: &Song) -> Self {
        let step_seconds = 60.0 / song.steps_per_minute.clamp(1.0, 6000.0);
        let arrange = |part: &Part| {
            let words: Vec<_> = part.words().collect();
            let tones_at = |step: usize| {
                let held = words[step + 1..].iter().take_while(|&&word| word == "-").count();
                let notes = words[step].split('+').filter_map(semitones);
                notes.flat_map(|note| played(part.instrument, note, held as f32 * step_seconds)).collect()
            };
            (part.pan, (0..words.len()).map(tones_at).collect())
        };
        Self { step_seconds, parts: song.parts.iter().map(arrange).collect() }
    }

    pub(super) fn tones_at(&self, step: usize) -> impl Iterator<Item = (Tone, f32)> {
        let parts = self.parts.iter().filter(|(_, steps)| !steps.is_empty());
        parts.flat_map(move |(pan, steps)| steps[step % steps.len()].iter().map(|&tone| (tone, *pan)))
    }
}

fn played(instrument: &Sound, semitones: f32, held_seconds: f32) -> impl Iterator<Item = Tone> {
    let style = Style { semitones, ..Style::default() };
    instrument.iter().map(move |tone| Tone { seconds: tone.seconds + held_seconds, ..tone.styled(style) })
}

/// How far a note lies above A4.
fn semitones(note: &str) -> Option<f32> {
    let (letter, accidental, octave) = match *note.as_bytes() {
        [b'x'] => return Some(0.0),
        [letter, octave] => (letter, 0.0, octave),
        [letter, b'#', octave] => (letter, 1.0, octave),
        [letter, b'b', octave] => (letter, -1.0, octave),
        _ => return None,
    };
    let above_c = b"c d ef g a b".iter().position(|&name| name == letter)? as f32;
    Some(above_c + accidental - 9.0 + 12.0 * (char::from(octave).to_digit(10)? as f32 - 4.0))
}
