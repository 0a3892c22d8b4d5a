//! The whole arcade with no window, driven by input events and read by its widgets' labels.

mod balls;
mod cannon;
mod driver;
mod every_cabinet;
mod labyrinth;
mod online;
mod paddles;
mod shell;
mod sound;
mod storage;
