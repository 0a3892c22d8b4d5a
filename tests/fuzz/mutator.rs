//! A few small changes to something valid, made at the level of its bytes, its text or its structure.

use carom_core::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[rustfmt::skip]
const INTEGERS: &[i64] = &[
    0, 0, 1, 1, 2, 3, 5, 9, 99, 255, 256, 2000, 32_767, 65_535, 1 << 24, 0x7fff_ffff, 0xffff_fffe, 0xffff_ffff,
    i64::MAX, -1, -128, -32_768, -0x8000_0000, i64::MIN,
];
const FLOATS: &[f64] =
    &[0.0, 1e-30, 1e-4, 0.5, 1.0, 2.0, 50.0, 999.0, 9999.0, 99_999.0, 1e7, 1e16, 1e30, 1e300];
const ODD_NUMBERS: &[&str] = &["nan", "inf", "-inf", "-0", "1e999", "99999999999999999999999", "0x10", ""];
const ODD_TEXTS: &[&str] =
    &["", " ", "\0", "\r", "\n", "\t", "é", "수박", "\u{202e}", "\u{feff}", "../", "\""];
/// How often a list, a line or a word is repeated.
const REPEATS: &[usize] = &[2, 3, 10, 100, 300, 5000];
/// Repeating stops at about this size, so that it is the reader that is tested and not the mutator.
const MOST_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Mutator {
    pub(crate) rng: Rng,
}

impl Mutator {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed) }
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.rng.below(bound as u32) as usize
    }

    fn edits(&mut self) -> usize {
        *self.rng.pick(&[1, 1, 1, 2, 2, 4])
    }

    fn repeats(&mut self, bytes: usize) -> usize {
        (*self.rng.pick(REPEATS)).min(1 + MOST_BYTES / (bytes + 1))
    }

    fn float(&mut self) -> f64 {
        self.rng.pick(FLOATS) * self.rng.pick(&[1.0, 1.0, -1.0])
    }

    pub(crate) fn bytes(&mut self, valid: &[u8]) -> Vec<u8> {
        let mut bytes = valid.to_vec();
        for _ in 0..self.edits() {
            let start = self.below(bytes.len());
            let within = |length: usize| start..(start + length).min(bytes.len());
            let not_finite = *self.rng.pick(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY]);
            let (old, new) = match self.below(9) {
                0 | 1 => (within(1), vec![self.below(256) as u8]),
                2 | 3 => (within(1), vec![self.below(8) as u8]),
                4 => (within(1), postcard::to_vec(&(*self.rng.pick(INTEGERS) as u64)).unwrap()),
                5 => (within(4), not_finite.to_le_bytes().into()),
                6 => (within(8), f64::from(not_finite).to_le_bytes().into()),
                7 => (within(*self.rng.pick(&[1, 8, MOST_BYTES])), Vec::new()),
                _ => (within(0), bytes[within(1 + self.below(16))].repeat(self.repeats(16))),
            };
            bytes.splice(old, new);
        }
        bytes
    }

    pub(crate) fn text(&mut self, valid: &[u8]) -> Vec<u8> {
        if valid.is_empty() || self.rng.chance(0.1) {
            return self.bytes(valid);
        }
        let mut text = valid.to_vec();
        for _ in 0..self.edits() {
            let at = self.below(text.len());
            let run_at = |at: usize, belongs: fn(&u8) -> bool| {
                at - text[..at].iter().rev().take_while(|byte| belongs(byte)).count()
                    ..at + text[at..].iter().take_while(|byte| belongs(byte)).count()
            };
            let line = run_at(at, |&byte| byte != b'\n');
            let digit = (at..text.len()).find(|&at| text[at].is_ascii_digit());
            let number = digit.map(|at| run_at(at, |byte| b"0123456789.-".contains(byte)));
            let letter = at..text.len().min(at + 1);
            let (old, new) = match (self.below(10), number) {
                (0 | 1, Some(number)) => (number, self.rng.pick(INTEGERS).to_string().into()),
                (2 | 3, Some(number)) => (number, format!("{:?}", self.float()).into()),
                (4, Some(number)) => (number, (*self.rng.pick(ODD_NUMBERS)).into()),
                (5, _) => (line, Vec::new()),
                (6, _) => (line.clone(), vec![&text[line.clone()]; self.repeats(line.len())].join(&b'\n')),
                (7, _) => (letter, (*self.rng.pick(ODD_TEXTS)).into()),
                _ => (letter, vec![*self.rng.pick(valid)]),
            };
            text.splice(old, new);
        }
        text
    }

    pub(crate) fn json(&mut self, value: &mut Value) {
        for _ in 0..self.edits() {
            // A generator each, so that values of much the same shape are changed in the same places.
            Self { rng: self.rng.fork() }.edit(value);
        }
    }

    fn edit(&mut self, value: &mut Value) {
        match value {
            _ if self.rng.chance(0.01) => *value = Value::Null,
            Value::Null => *value = (*self.rng.pick(INTEGERS)).into(),
            Value::Bool(switch) => *switch = !*switch,
            Value::Number(number) if number.is_f64() => *value = self.float().into(),
            Value::Number(_) => *value = (*self.rng.pick(INTEGERS)).into(),
            Value::String(text) => *text = self.string(text),
            Value::Array(items) if !items.is_empty() => {
                let at = self.below(items.len());
                match self.below(12) {
                    0 => items.clear(),
                    1 => drop(items.remove(at)),
                    2 => items.reverse(),
                    3 => items.extend(vec![items[at].clone(); self.repeats(items[at].to_string().len())]),
                    _ => self.edit(&mut items[at]),
                }
            }
            Value::Object(fields) if !fields.is_empty() => {
                let at = self.below(fields.len());
                self.edit(fields.values_mut().nth(at).unwrap());
            }
            Value::Array(_) | Value::Object(_) => {}
        }
    }

    fn string(&mut self, valid: &str) -> String {
        // A message holds its setup as a string of JSON.
        if let Ok(mut inner @ Value::Object(_)) = serde_json::from_str(valid) {
            self.edit(&mut inner);
            return inner.to_string();
        }
        match self.below(3) {
            0 => self.rng.pick(ODD_TEXTS).repeat(*self.rng.pick(&[1, 1, 100_000])),
            1 => valid.repeat(self.repeats(valid.len())),
            _ => String::from_utf8_lossy_owned(self.text(valid.as_bytes())),
        }
    }

    /// Changes JSON text, mostly by its structure.
    pub(crate) fn document(&mut self, valid: &[u8]) -> Vec<u8> {
        let parsed = serde_json::from_slice(valid).ok().filter(|_| self.rng.chance(0.8));
        let Some(mut value) = parsed else { return self.text(valid) };
        self.json(&mut value);
        value.to_string().into()
    }

    /// A value of the same type, and mostly another one. Going by its bytes reaches what JSON
    /// cannot: other variants, and floats that are not finite.
    pub(crate) fn typed<T: Clone + Serialize + DeserializeOwned>(&mut self, valid: &T) -> T {
        let mutant = |_| {
            if self.rng.chance(0.5) {
                let padding = [(); 48].map(|()| *self.rng.pick(&[0, 0, 1, 2, 0x42, 0x43, 0x7f, 0x80, 0xff]));
                let bytes = [self.bytes(&postcard::to_vec(valid).unwrap()), padding.into()].concat();
                return postcard::from_bytes(&bytes).ok();
            }
            let mut value = serde_json::to_value(valid).unwrap();
            self.json(&mut value);
            T::deserialize(&value).ok()
        };
        (0..8).find_map(mutant).unwrap_or_else(|| valid.clone())
    }
}
