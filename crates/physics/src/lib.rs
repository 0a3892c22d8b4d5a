//! Deterministic 2D physics for circles among boxes.

mod aabb;
pub mod cast;

pub use glam::Vec2;

pub use crate::aabb::Aabb;
