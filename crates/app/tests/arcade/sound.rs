//! Listens by measurement to what the games really play.

use carom_app::audio::{Mixer, Song, Speaker};
use carom_app::games::{AnyCabinet, CABINETS};
use carom_app::measure::MENU_MUSIC;
use carom_app::session::Player;
use carom_app::storage::Preferences;
use carom_core::{Skill, TICK_SECONDS};

const SAMPLE_RATE: u32 = 24_000;
const SAMPLES_PER_TICK: usize = SAMPLE_RATE as usize / 60;
const TICKS: usize = 20 * 60;

fn mixer() -> Mixer {
    let (mut mixer, usual) = (Mixer::default(), Preferences::default());
    mixer.set_sample_rate(SAMPLE_RATE);
    mixer.set_volumes(usual.music_volume, usual.effects_volume);
    mixer
}

/// The left channel, while `on_tick` feeds the mixer.
fn listen(mut on_tick: impl FnMut(&mut Mixer)) -> Vec<f32> {
    let (mut mixer, mut samples) = (mixer(), vec![[0.0; 2]; TICKS * SAMPLES_PER_TICK]);
    for tick in samples.chunks_mut(SAMPLES_PER_TICK) {
        on_tick(&mut mixer);
        mixer.render(tick);
    }
    samples.into_iter().map(|[left, _]| left).collect()
}

fn decibels(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).log10()
}

/// The effects of a bot game, and its music.
fn bot_game(cabinet: &dyn AnyCabinet) -> (Vec<f32>, Option<&'static Song<'static>>) {
    let setup = cabinet.setup(&cabinet.info().modes[0], 1, &Default::default()).unwrap();
    let players = vec![Player::Bot(Skill::Normal); setup.seats.into()];
    let mut session = cabinet.start(setup, &players, None).unwrap();
    let music = session.music();
    let effects = listen(|mixer| {
        let mut speaker = Speaker::default();
        session.advance(TICK_SECONDS, &mut speaker);
        mixer.play_all(speaker);
    });
    (effects, music)
}

#[test]
fn all_games_are_about_as_loud_and_none_clips() {
    let mut songs = vec![("menu", &MENU_MUSIC)];
    let mut levels = Vec::new();
    for cabinet in CABINETS {
        let (effects, music) = bot_game(*cabinet);
        let loudest_moment = effects.chunks(SAMPLE_RATE as usize / 5).map(decibels).fold(f32::MIN, f32::max);
        assert!(effects.iter().all(|sample| sample.abs() < 0.9), "{}", cabinet.info().id);
        levels.push((cabinet.info().id, "effects", loudest_moment, -22.0..-15.0));
        songs.extend(music.map(|song| (cabinet.info().id, song)));
    }
    for (name, song) in songs {
        assert_eq!(song.misspelling(), None, "{name}");
        levels.push((name, "music", decibels(&listen(|mixer| mixer.set_music(Some(song)))), -33.5..-29.5));
    }
    levels.retain(|(_, _, level, allowed)| !allowed.contains(level));
    assert!(levels.is_empty(), "{levels:.1?}");
}

#[test]
fn a_tone_starts_and_stops_without_a_click_and_a_din_does_not_clip() {
    use carom_app::audio::{Tone, Wave};
    let abrupt = Tone::new(Wave::Sine, 103.0, 0.05, 0.5).attack(0.0).sustain(1.0);
    let play = |copies: usize| {
        listen(|mixer| {
            let mut speaker = Speaker::default();
            speaker.play(&vec![abrupt; copies]);
            mixer.play_all(speaker);
        })
    };
    let steepest = play(1).windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
    assert!((0.001..0.03).contains(&steepest), "{steepest}");
    let peak = play(40).into_iter().map(f32::abs).fold(0.0, f32::max);
    assert!((0.9..1.0).contains(&peak), "{peak}");
}
