//! A cart's frames as the packets of a streamed room.
//!
//! Each packet builds on all of those since the last key packet, which holds the stage too. The
//! host sends a key packet whenever a guest arrives or has missed something.

mod coder;
mod pixels;

use std::sync::Arc;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use self::coder::{Reader, Writer};
use self::pixels::Model;
use super::{Event, MAX_EVENTS, Stage, View};

pub(super) const MAX_STAGE_BYTES: usize = 256 << 10;
const COMPRESSION_LEVEL: u8 = 6;

/// What comes before the pixels.
#[derive(Serialize, Deserialize)]
struct Head {
    /// Counts packets, wrapping, so that a gap is noticed.
    number: u8,
    /// In a key packet, the stage, deflated.
    stage: Option<Vec<u8>>,
    music: Option<u8>,
    events: Vec<Event>,
}

pub struct Encoder {
    stage: Vec<u8>,
    /// `None` when the next packet is to be a key packet.
    model: Option<Model>,
    number: u8,
}

impl Encoder {
    pub fn new(stage: &Stage) -> Self {
        let stage = postcard::to_vec(stage).expect("a stage serialises");
        Self { stage: compress_to_vec(&stage, COMPRESSION_LEVEL), model: None, number: 0 }
    }

    /// Makes the next packet one that needs none before it.
    pub fn start_over(&mut self) {
        self.model = None;
    }

    pub fn next_is_key(&self) -> bool {
        self.model.is_none()
    }

    pub fn encode(&mut self, view: &View, events: &[Event]) -> Vec<u8> {
        self.number = self.number.wrapping_add(1);
        let stage = self.next_is_key().then(|| self.stage.clone());
        let head = Head { number: self.number, stage, music: view.music, events: events.to_vec() };
        let mut writer = Writer::new(postcard::to_vec(&head).expect("a head serialises"));
        self.model.get_or_insert_default().code(&mut writer, Some(&view.pixels));
        writer.finish()
    }
}

#[derive(Default)]
pub struct Decoder {
    stage: Arc<Stage>,
    /// `None` until a key packet comes.
    model: Option<Model>,
    number: u8,
}

impl Decoder {
    /// The same `Arc` for as long as the stage is unchanged.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    /// Gives nothing for a damaged packet, or for one that builds on a packet that never came.
    pub fn decode(&mut self, packet: &[u8]) -> Option<(View, Vec<Event>)> {
        let model = self.model.take();
        let (mut head, pixels) = postcard::take_from_bytes::<Head>(packet).ok()?;
        let model = match head.stage {
            Some(deflated) => {
                let stage = decompress_to_vec_with_limit(&deflated, MAX_STAGE_BYTES).ok()?;
                let stage: Stage = postcard::from_bytes(&stage).ok()?;
                if stage != *self.stage {
                    self.stage = Arc::new(stage);
                }
                Model::default()
            }
            None => model.filter(|_| head.number == self.number.wrapping_add(1))?,
        };
        self.number = head.number;
        head.events.truncate(MAX_EVENTS);
        let pixels = self.model.insert(model).code(&mut Reader::new(pixels), None);
        Some((View { pixels, music: head.music }, head.events))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Rng;
    use crate::cart::SIDE;

    /// Noise that scrolls by `speed` pixels a frame.
    fn scrolling(seed: u64, speed: usize) -> impl Iterator<Item = View> {
        let mut rng = Rng::new(seed);
        let mut view = View::default();
        view.pixels.0.as_flattened_mut().fill_with(|| rng.below(16) as u8);
        std::iter::repeat_with(move || {
            view.pixels.0.iter_mut().for_each(|row| row.rotate_left(speed));
            view.pixels.0[rng.below(SIDE as u32) as usize][9] = rng.below(16) as u8;
            view.clone()
        })
    }

    #[test]
    fn scrolling_costs_little_even_when_the_picture_is_noise() {
        let mut encoder = Encoder::new(&Stage::default());
        let sizes: Vec<_> = scrolling(1, 3).take(20).map(|view| encoder.encode(&view, &[]).len()).collect();
        assert!(sizes[0] > 2000 && sizes[19] < 40, "{sizes:?}");
    }

    #[test]
    fn a_guest_who_missed_a_packet_waits_for_a_key_packet() {
        let stage = Stage { title: "Noise".to_owned(), ..Stage::default() };
        let (mut encoder, mut decoder) = (Encoder::new(&stage), Decoder::default());
        let views: Vec<_> = scrolling(2, 1).take(4).collect();
        assert!(decoder.decode(&encoder.encode(&views[0], &[])).is_some());
        encoder.encode(&views[1], &[]);
        assert_eq!(decoder.decode(&encoder.encode(&views[2], &[])), None);
        encoder.start_over();
        assert_eq!(decoder.decode(&encoder.encode(&views[3], &[])), Some((views[3].clone(), Vec::new())));
        assert_eq!(**decoder.stage(), stage);
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(16))]

        #[test]
        fn what_is_decoded_is_what_was_encoded(seed: u64, speed in 0..12_usize, sound: u8) {
            let (mut encoder, mut decoder) = (Encoder::new(&Stage::default()), Decoder::default());
            for view in scrolling(seed, speed).take(4) {
                let events = vec![Event::Sound(sound)];
                prop_assert_eq!(decoder.decode(&encoder.encode(&view, &events)), Some((view, events)));
            }
        }

        #[test]
        fn any_bytes_decode_to_colours_of_the_palette(noise: Vec<u8>) {
            let mut decoder = Decoder::default();
            decoder.decode(&Encoder::new(&Stage::default()).encode(&View::default(), &[]));
            let (view, _) = decoder.decode(&[&[2, 0, 0, 0], &noise[..]].concat()).unwrap();
            prop_assert!(view.pixels.0.as_flattened().iter().all(|&color| color < 16));
        }
    }
}
