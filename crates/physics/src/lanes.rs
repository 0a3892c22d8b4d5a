//! Eight floats at a time.
//!
//! The width is eight on every target, whatever its registers hold, and only exactly rounded
//! operations are used. That is why every target gives the same bits. Only `min` and `max`
//! differ, on a tie of +0 and -0; nothing depends on a zero's sign, and a step stores each as +0.

use std::ops::{Add, Deref, DerefMut, Mul, Range, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, mask32x8};
use glam::Vec2;

pub(crate) const LANES: usize = 8;

/// Four floats of one body, which one instruction loads.
pub(crate) type Record = [f32; 4];
/// One float from each of eight bodies or contacts, in memory.
pub(crate) type Column = [f32; LANES];
/// The same, in registers.
pub(crate) type Floats<S> = f32x8<S>;

/// The first half of a record.
#[inline(always)]
pub(crate) fn head(record: &Record) -> Vec2 {
    Vec2::new(record[0], record[1])
}

/// The second half of a record.
#[inline(always)]
pub(crate) fn tail(record: &Record) -> Vec2 {
    Vec2::new(record[2], record[3])
}

/// `Vec2::length` is a call into `libm`, which is not inlined. This is one instruction.
#[inline(always)]
pub(crate) fn length(vector: Vec2) -> f32 {
    vector.length_squared().sqrt()
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, column: &Column) -> Floats<S> {
    f32x8::load_array_ref(simd, column)
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, value: f32) -> Floats<S> {
    f32x8::splat(simd, value)
}

/// The greater in each lane, of numbers that are not NaN. Wasm's own takes pains over NaN, and is slow.
#[inline(always)]
pub(crate) fn max<S: Simd>(a: Floats<S>, b: Floats<S>) -> Floats<S> {
    if cfg!(target_arch = "wasm32") { a.simd_gt(b).select(a, b) } else { a.max(b) }
}

/// The counterpart of [`max`].
#[inline(always)]
pub(crate) fn min<S: Simd>(a: Floats<S>, b: Floats<S>) -> Floats<S> {
    if cfg!(target_arch = "wasm32") { a.simd_lt(b).select(a, b) } else { a.min(b) }
}

#[inline(always)]
pub(crate) fn bits<S: Simd>(mask: mask32x8<S>) -> u8 {
    mask.to_bitmask() as u8
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
pub(crate) fn first_lanes(count: usize) -> u8 {
    ((1u32 << count.min(LANES)) - 1) as u8
}

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub(crate) fn each_lane(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = bits.lowest_one().map(|lane| lane as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// The records in `slots`, one field a vector.
#[inline(always)]
pub(crate) fn gather<S: Simd>(simd: S, records: &[Record], slots: &[u32; LANES]) -> [Floats<S>; 4] {
    let mut rows = [splat(simd, 0.0); 4];
    for (lane, row) in rows.iter_mut().enumerate() {
        let low = f32x4::load_array_ref(simd, &records[slots[lane] as usize]);
        *row = low.combine(f32x4::load_array_ref(simd, &records[slots[lane + 4] as usize]));
    }
    transpose(simd, rows)
}

/// The inverse of [`gather`].
#[inline(always)]
pub(crate) fn scatter<S: Simd>(
    simd: S,
    records: &mut [Record],
    slots: &[u32; LANES],
    fields: [Floats<S>; 4],
) {
    for (lane, row) in transpose(simd, fields).into_iter().enumerate() {
        let (low, high) = row.split();
        low.store_array(&mut records[slots[lane] as usize]);
        high.store_array(&mut records[slots[lane + 4] as usize]);
    }
}

const IN_ORDER: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];

/// Eight records in a row, one field a vector.
#[inline(always)]
pub(crate) fn read<S: Simd>(simd: S, records: &[Record; LANES]) -> [Floats<S>; 4] {
    gather(simd, records, &IN_ORDER)
}

/// The inverse of [`read`].
#[inline(always)]
pub(crate) fn write<S: Simd>(simd: S, records: &mut [Record; LANES], fields: [Floats<S>; 4]) {
    scatter(simd, records, &IN_ORDER, fields);
}

/// Transposes two 4 x 4 matrices, one in each half of the vectors.
#[inline(always)]
fn transpose<S: Simd>(simd: S, [a, b, c, d]: [Floats<S>; 4]) -> [Floats<S>; 4] {
    let ([ac_low, ac_high], [bd_low, bd_high]) = (zip_halves(simd, a, c), zip_halves(simd, b, d));
    let ([x, y], [z, w]) = (zip_halves(simd, ac_low, bd_low), zip_halves(simd, ac_high, bd_high));
    [x, y, z, w]
}

/// Interleaves the low halves of two vectors, and apart from them the high halves.
#[inline(always)]
fn zip_halves<S: Simd>(simd: S, a: Floats<S>, b: Floats<S>) -> [Floats<S>; 2] {
    // AVX does both halves in one instruction, which the portable operations cannot express.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use std::arch::x86_64::{__m256, _mm256_unpackhi_ps, _mm256_unpacklo_ps};
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack(_avx2: Avx2, a: __m256, b: __m256) -> (__m256, __m256) {
                (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b))
            }
        );
        let (low, high) = unpack(avx2, a.into(), b.into());
        return [low.simd_into(simd), high.simd_into(simd)];
    }
    let ((a_low, a_high), (b_low, b_high)) = (simd.split_f32x8(a), simd.split_f32x8(b));
    let (low, high) = (a_low.interleave(b_low), a_high.interleave(b_high));
    [low.0.combine(high.0), low.1.combine(high.1)]
}

/// Records that start on a cache line, so that no load of two straddles one.
#[derive(Debug, Default)]
pub(crate) struct AlignedRecords {
    buffer: Vec<Record>,
    used: Range<usize>,
}

impl AlignedRecords {
    /// Leaves the contents unspecified.
    pub(crate) fn resize(&mut self, len: usize) {
        const LINE: usize = 64;
        self.buffer.resize(len + LINE / size_of::<Record>(), [0.0; 4]);
        let start = self.buffer.as_ptr().addr().wrapping_neg() % LINE / size_of::<Record>();
        self.used = start..start + len;
    }
}

impl Deref for AlignedRecords {
    type Target = [Record];

    #[inline(always)]
    fn deref(&self) -> &[Record] {
        &self.buffer[self.used.clone()]
    }
}

impl DerefMut for AlignedRecords {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Record] {
        &mut self.buffer[self.used.clone()]
    }
}

/// Eight 2D vectors.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Simd>(pub(crate) Floats<S>, pub(crate) Floats<S>);

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, value: Vec2) -> Self {
        Self(splat(simd, value.x), splat(simd, value.y))
    }

    /// The first half of gathered records.
    #[inline(always)]
    pub(crate) fn head(fields: [Floats<S>; 4]) -> Self {
        Self(fields[0], fields[1])
    }

    /// The second half of gathered records.
    #[inline(always)]
    pub(crate) fn tail(fields: [Floats<S>; 4]) -> Self {
        Self(fields[2], fields[3])
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> Floats<S> {
        self.0 * other.0 + self.1 * other.1
    }

    #[inline(always)]
    pub(crate) fn perp(self) -> Self {
        Self(-self.1, self.0)
    }

    #[inline(always)]
    pub(crate) fn length_squared(self) -> Floats<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub(crate) fn length(self) -> Floats<S> {
        self.length_squared().sqrt()
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl<S: Simd> Mul<Floats<S>> for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: Floats<S>) -> Self {
        Self(self.0 * scale, self.1 * scale)
    }
}
