//! The shell's look, and widgets that work by mouse, touch, keyboard and gamepad alike.

mod button;
mod dialog;
mod fields;
mod focus;
pub(crate) mod icons;
mod laurels;
mod layout;
pub(crate) mod sounds;
pub(crate) mod theme;
mod toasts;

pub(crate) use button::{Button, corner_button, keycap};
pub(crate) use dialog::{dialog, dialog_of_width, room_beside_dialog, side_dialog};
use egui::output::OutputEvent;
use egui::{Context, Id};
pub(crate) use fields::{slider, stepper, text_field, toggle};
pub(crate) use focus::{Focusable, back_pressed};
pub(crate) use laurels::{Confetti, medal};
pub(crate) use layout::{
    backdrop, button_row, card, header, heading, note, page, readout, round_off, row, vacancy, veil,
};
pub(crate) use toasts::Toasts;

use crate::input::Device;
use crate::{Shell, draw};

/// What widgets need to know of the shell.
#[derive(Clone, Copy, Default)]
struct Habits {
    device: Device,
    reduced_motion: bool,
}

impl Habits {
    fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }
}

pub(crate) fn begin_frame(ctx: &Context, shell: &Shell) {
    let habits = Habits { device: shell.controls.device, reduced_motion: shell.preferences.reduced_motion };
    ctx.data_mut(|data| data.insert_temp(Id::NULL, habits));
    ctx.set_zoom_factor(theme::zoom_for(ctx.viewport_rect().size() * ctx.zoom_factor()));
}

pub(crate) fn end_frame(ctx: &Context, shell: &Shell) {
    ctx.output(|output| {
        for event in &output.events {
            match event {
                OutputEvent::Clicked(_) if !shell.controls.playing => shell.audio.play(sounds::CLICK),
                OutputEvent::FocusGained(_) if focus::is_shown(shell.controls.device) => {
                    shell.audio.play(sounds::STEP)
                }
                _ => {}
            }
        }
    });
    draw::forget_unused_art(ctx);
}
