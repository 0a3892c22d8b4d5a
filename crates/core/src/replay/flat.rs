//! Splits any serde value into its shape and its numbers.
//!
//! From one frame to the next a view's shape rarely changes, and its numbers change predictably.
//! Taken apart, both compress well, and the track needs to know nothing about any game.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

// JSON text never holds a raw control character, so two of them can stand for numbers.
const INTEGER: u8 = 1;
const FLOAT: u8 = 2;

/// A value as JSON with a hole for each number, and the numbers. Floats count whole steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Flat {
    pub(super) shape: Vec<u8>,
    pub(super) numbers: Vec<i64>,
}

impl Flat {
    /// Replaces the contents with `value`, keeping the buffers.
    pub(super) fn fill(&mut self, value: &(impl Serialize + ?Sized), steps_per_unit: u32) {
        self.shape.clear();
        self.numbers.clear();
        let holes = HolePunch { numbers: &mut self.numbers, steps_per_unit: steps_per_unit.into() };
        value
            .serialize(&mut serde_json::Serializer::with_formatter(&mut self.shape, holes))
            .expect("a view serialises as JSON");
    }

    pub(super) fn to_json(&self, steps_per_unit: u32) -> Vec<u8> {
        let mut json = Vec::with_capacity(self.shape.len() * 2);
        let mut numbers = self.numbers.iter().copied();
        for &byte in &self.shape {
            let written = match byte {
                INTEGER => serde_json::to_writer(&mut json, &numbers.next()),
                FLOAT => {
                    let number = numbers.next().map(|steps| steps as f64 / f64::from(steps_per_unit));
                    serde_json::to_writer(&mut json, &number)
                }
                _ => {
                    json.push(byte);
                    continue;
                }
            };
            written.expect("a number serialises");
        }
        json
    }

    /// Whether no float of `value` is further from zero than `largest`. It uses up the contents.
    pub(super) fn is_within(&mut self, value: &(impl Serialize + ?Sized), largest: f32) -> bool {
        largest.is_infinite() || {
            self.fill(value, 1);
            let mut numbers = float_holes(&self.shape).zip(&self.numbers);
            numbers.all(|(is_float, number)| !is_float || number.unsigned_abs() <= largest as u64)
        }
    }

    /// For each number here, the position in `earlier` of the number that it continues, if any.
    pub(super) fn sources_in(&self, earlier: &Self) -> Vec<Option<u32>> {
        let positions: BTreeMap<_, _> = earlier.identities().zip(0..).collect();
        self.identities().map(|identity| positions.get(&identity).copied()).collect()
    }

    /// Names each number by the last `id` field before it, and by how far behind that it comes.
    fn identities(&self) -> impl Iterator<Item = (Option<i64>, u32)> {
        let labels = self.shape.split(|&byte| is_hole(byte));
        labels.zip(&self.numbers).scan((None, 0), |(owner, offset), (label, &number)| {
            (*owner, *offset) =
                if label.ends_with(b"\"id\":") { (Some(number), 0) } else { (*owner, *offset + 1) };
            Some((*owner, *offset))
        })
    }
}

fn is_hole(byte: u8) -> bool {
    byte == INTEGER || byte == FLOAT
}

/// For each hole in `shape`, whether it is a float's.
pub(super) fn float_holes(shape: &[u8]) -> impl Iterator<Item = bool> {
    shape.iter().filter(|&&byte| is_hole(byte)).map(|&byte| byte == FLOAT)
}

struct HolePunch<'a> {
    numbers: &'a mut Vec<i64>,
    steps_per_unit: f64,
}

macro_rules! punch_integers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<W: ?Sized + Write>(&mut self, shape: &mut W, value: $type) -> io::Result<()> {
            self.numbers.push(value.into());
            shape.write_all(&[INTEGER])
        }
    )*};
}

// A `u64` may not fit among the numbers, so it stays in the shape as text.
impl Formatter for HolePunch<'_> {
    punch_integers!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64);
    punch_integers!(write_u8: u8, write_u16: u16, write_u32: u32);

    fn write_f32<W: ?Sized + Write>(&mut self, shape: &mut W, value: f32) -> io::Result<()> {
        self.write_f64(shape, value.into())
    }

    fn write_f64<W: ?Sized + Write>(&mut self, shape: &mut W, value: f64) -> io::Result<()> {
        // Rounds half away from zero; `round` would be a library call on baseline x86-64.
        self.numbers.push((value * self.steps_per_unit + 0.5_f64.copysign(value)) as i64);
        shape.write_all(&[FLOAT])
    }
}
