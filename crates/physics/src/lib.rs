//! Deterministic 2D physics for circles among boxes.
//!
//! A [`World`] holds circles that roll, boxes that stay upright and segments, in any unit of length.
//! It gives the same bits on every target. For a game with only a ball or two, [`cast`] has exact
//! sweeps that need no world.
//!
//! ```
//! use carom_physics::{Body, Config, Vec2, World};
//!
//! let mut world = World::new(Config { gravity: Vec2::new(0.0, -10.0), ..Config::default() })?;
//! world.add(Body::segment(Vec2::new(-5.0, 0.0), Vec2::new(5.0, 0.0)))?;
//! let ball = world.add(Body::circle(Vec2::new(0.0, 3.0), 0.5))?;
//!
//! while !world.is_still() {
//!     world.step();
//! }
//! let height = world.body(ball).unwrap().position.y;
//! assert!((height - 0.5).abs() < 0.001);
//! # Ok::<(), carom_physics::Error>(())
//! ```

#![warn(missing_docs)]

mod aabb;
mod body;
mod cache;
pub mod cast;
mod config;
mod effect;
mod error;
mod event;
mod graph;
pub mod grid;
mod lanes;
mod order;
mod pairs;
mod query;
mod sensor;
mod shape;
mod sleep;
mod solver;
mod store;
#[cfg(test)]
mod tests;
pub mod tiles;
mod world;

pub use glam::Vec2;

pub use crate::aabb::Aabb;
pub use crate::body::{Body, BodyId, Kind, Material};
pub use crate::config::Config;
pub use crate::effect::Effect;
pub use crate::error::{Error, MAX_MAGNITUDE};
pub use crate::event::{Contact, Event};
pub use crate::shape::Shape;
pub use crate::world::World;
