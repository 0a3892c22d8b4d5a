use std::sync::Arc;

use super::song::Tune;
use super::voice::Voice;
use super::{Song, Speaker, Tone};

/// More at once would be a wall of noise, so further tones are dropped.
const MAX_VOICES_PER_BUS: usize = 48;
/// Frames mixed at a time. Filters and the song's steps move between blocks.
const BLOCK: usize = 64;
const ECHO_SECONDS: f32 = 0.19;
const ECHO_GAIN: f32 = 0.22;
/// Samples up to this level pass unchanged, and louder ones are bent to stay under 1.
const LIMITER_KNEE: f32 = 0.6;

/// Turns tones and a song into stereo samples.
#[derive(Default)]
pub struct Mixer {
    /// Zero until a device is open.
    sample_rate: f32,
    effects: Bus,
    music: Bus,
    playing: Option<Playing>,
    echo: Vec<[f32; 2]>,
    echo_position: usize,
}

struct Playing {
    fingerprint: u64,
    tune: Arc<Tune>,
    step: usize,
    seconds_to_step: f32,
}

#[derive(Default)]
struct Bus {
    voices: Vec<Voice>,
    volume: f32,
    target_volume: f32,
}

impl Bus {
    fn start(&mut self, tone: Tone, pan: f32, sample_rate: f32) {
        let is_playable =
            [tone.hertz, tone.glide, tone.gain].iter().all(|value| value.is_finite() && *value > 0.0);
        let has_room = self.voices.len() < MAX_VOICES_PER_BUS;
        if is_playable && pan.is_finite() && has_room && self.target_volume > 0.0 && sample_rate > 0.0 {
            self.voices.push(Voice::new(tone, pan, sample_rate));
        }
    }

    fn render(&mut self, out: &mut [[f32; 2]]) {
        self.voices.retain_mut(|voice| voice.add_to(out));
        for frame in out {
            self.volume += (self.target_volume - self.volume).clamp(-0.001, 0.001);
            *frame = frame.map(|sample| sample * self.volume);
        }
    }
}

impl Mixer {
    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate as f32;
        self.echo = vec![[0.0; 2]; (ECHO_SECONDS * self.sample_rate) as usize + 1];
        self.echo_position = 0;
    }

    /// Volumes run from 0 to 1, as heard.
    pub fn set_volumes(&mut self, music: f32, effects: f32) {
        self.music.target_volume = music.clamp(0.0, 1.0).powi(2);
        self.effects.target_volume = effects.clamp(0.0, 1.0).powi(2);
    }

    pub fn play_all(&mut self, speaker: Speaker) {
        for (tone, pan) in speaker.tones {
            self.effects.start(tone, pan, self.sample_rate);
        }
    }

    pub fn set_music(&mut self, song: Option<&Song>) {
        if song.map(Song::fingerprint) != self.playing.as_ref().map(|playing| playing.fingerprint) {
            self.playing = song.map(|song| Playing {
                fingerprint: song.fingerprint(),
                tune: Arc::new(Tune::new(song)),
                step: 0,
                seconds_to_step: 0.0,
            });
        }
    }

    pub fn set_tune(&mut self, tune: Arc<Tune>) {
        if !self.playing.as_ref().is_some_and(|playing| Arc::ptr_eq(&playing.tune, &tune)) {
            self.playing = Some(Playing { fingerprint: 0, tune, step: 0, seconds_to_step: 0.0 });
        }
    }

    pub fn render(&mut self, out: &mut [[f32; 2]]) {
        for block in out.chunks_mut(BLOCK) {
            self.start_due_notes(block.len() as f32 / self.sample_rate);
            let mut effects = [[0.0; 2]; BLOCK];
            block.fill([0.0; 2]);
            self.music.render(block);
            self.effects.render(&mut effects[..block.len()]);
            for (frame, effect) in block.iter_mut().zip(effects) {
                let music = self.with_echo(*frame);
                *frame = [limit(music[0] + effect[0]), limit(music[1] + effect[1])];
            }
        }
    }

    fn start_due_notes(&mut self, seconds: f32) {
        let Some(playing) = &mut self.playing else { return };
        playing.seconds_to_step -= seconds;
        if playing.seconds_to_step <= 0.0 {
            for (tone, pan) in playing.tune.tones_at(playing.step) {
                self.music.start(tone, pan, self.sample_rate);
            }
            playing.step += 1;
            playing.seconds_to_step += playing.tune.step_seconds;
        }
    }

    /// An echo that crosses sides gives the music a room to play in.
    fn with_echo(&mut self, [left, right]: [f32; 2]) -> [f32; 2] {
        let earlier = &mut self.echo[self.echo_position];
        let mixed = [left + ECHO_GAIN * earlier[1], right + ECHO_GAIN * earlier[0]];
        // A tail left to decay for ever turns into subnormal numbers, which are slow.
        *earlier = mixed.map(|sample| if sample.abs() < 1e-6 { 0.0 } else { sample });
        self.echo_position = (self.echo_position + 1) % self.echo.len();
        mixed
    }
}

fn limit(sample: f32) -> f32 {
    let excess = (sample.abs() - LIMITER_KNEE).max(0.0);
    let headroom = 1.0 - LIMITER_KNEE;
    (sample.abs().min(LIMITER_KNEE) + headroom * excess / (headroom + excess)).copysign(sample)
}
