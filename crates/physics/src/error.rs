use std::ops::RangeInclusive;

use glam::Vec2;

/// The greatest coordinate, speed or acceleration that is accepted. Products of a few such values
/// still fit an `f32`.
pub const MAX_MAGNITUDE: f32 = 1e9;

pub(crate) const ANY: RangeInclusive<f32> = -MAX_MAGNITUDE..=MAX_MAGNITUDE;
pub(crate) const NOT_NEGATIVE: RangeInclusive<f32> = 0.0..=MAX_MAGNITUDE;
pub(crate) const POSITIVE: RangeInclusive<f32> = 1e-6..=MAX_MAGNITUDE;

/// Why a call was refused. The world is unchanged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// A number is not finite, or is absurd.
    #[error("{name} is {value}, but must be from {} to {}", .range.start(), .range.end())]
    OutOfRange {
        /// What the number stands for.
        name: &'static str,
        /// The number.
        value: f32,
        /// What would be accepted.
        range: RangeInclusive<f32>,
    },
    /// The handle is of a body that has been removed.
    #[error("the body has been removed")]
    Removed,
    /// The body's shape or kind does not allow it.
    #[error("{0}")]
    Unsupported(&'static str),
}

pub(crate) fn check(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), Error> {
    if range.contains(&value) { Ok(()) } else { Err(Error::OutOfRange { name, value, range }) }
}

pub(crate) fn check_vector(name: &'static str, value: Vec2, range: RangeInclusive<f32>) -> Result<(), Error> {
    check(name, value.x, range.clone())?;
    check(name, value.y, range)
}

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Unsupported(otherwise)) }
}
