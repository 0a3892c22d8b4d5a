//! Before there is a room, and after there has been one.

use carom_core::Setup;
use carom_net::{Refusal, Seconds, Status};
use egui::{Ui, pos2, vec2};

use super::Wish;
use crate::Shell;
use crate::draw::Canvas;
use crate::online::find_server::change_server;
use crate::online::look;
use crate::ui::theme::{MINT, RAISED, TEXT, WELL};
use crate::ui::{self, Button, Focusable};

/// How long a player waits alone before bots are offered.
const LONELY_SECONDS: Seconds = 10.0;
const SLOT_RADIUS: f32 = 24.0;

pub(super) fn show(
    ui: &Ui,
    status: &Status,
    wanted: Option<&Setup>,
    waited: Seconds,
    shell: &Shell,
) -> Option<Wish> {
    ui::backdrop(ui.ctx(), shell.elapsed);
    let queue =
        wanted.zip(if let Status::Waiting(players) = status { Some(*players as usize) } else { None });
    let wish =
        ui::dialog(ui.ctx(), if wanted.is_some() { "Finding a match" } else { "Connecting…" }, |ui| {
            let mut wish = None;
            match queue {
                Some((setup, players)) => {
                    let seats = shell.online.catalog.room_for(setup).map_or(0, |(_, seats)| *seats.end());
                    slots(ui, players, seats.into(), shell);
                    if players > 1 {
                        look::centered(ui, &format!("{players} players. Starting in a moment!"), 19.0, MINT);
                    } else {
                        look::centered(ui, "Waiting for another player…", 19.0, TEXT);
                    }
                    if players == 1 && waited >= LONELY_SECONDS {
                        let bots = Button::new("Play against bots").icon(look::BOT).primary().height(56.0);
                        wish = look::wide(ui, bots).clicked().then_some(Wish::PlayBots);
                    }
                }
                None => look::spinner(ui, shell),
            }
            wish.or(look::wide(ui, Button::new("Cancel")).focus_by_default().clicked().then_some(Wish::Leave))
        });
    wish.or_else(|| ui::back_pressed(ui.ctx()).then_some(Wish::Leave))
}

/// A ball for each player in the queue, and a ripple through the seats that are still empty.
fn slots(ui: &mut Ui, players: usize, seats: usize, shell: &Shell) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 4.0 * SLOT_RADIUS));
    let canvas = Canvas::new(ui.painter().clone());
    let time = if shell.preferences.reduced_motion { 0.0 } else { ui.ctx().time() };
    for seat in 0..seats {
        let x = rect.center().x + (seat as f32 - (seats as f32 - 1.0) / 2.0) * 2.5 * SLOT_RADIUS;
        let (center, wave) =
            (pos2(x, rect.center().y), (4.0 * time - 0.8 * seat as f64).sin().max(0.0) as f32);
        if seat < players {
            let icon = (seat > 0).then_some(look::PEOPLE);
            let (center, name) = (center - vec2(0.0, 9.0 * wave), shell.preferences.player_name());
            look::avatar(&canvas, center, SLOT_RADIUS, look::seat_color(seat), name, icon);
        } else {
            canvas.circle(center, SLOT_RADIUS, WELL);
            canvas.circle(center, 4.0 + 5.0 * wave, RAISED);
        }
    }
    if !shell.preferences.reduced_motion {
        ui.ctx().request_repaint();
    }
}

pub(super) fn show_ending(ui: &Ui, refusal: &Refusal, shell: &mut Shell) -> Option<Wish> {
    ui::backdrop(ui.ctx(), 0.0);
    let is_unreachable = matches!(refusal, Refusal::Unreachable(_));
    let (leaves, changes) =
        ui::dialog(ui.ctx(), if is_unreachable { "No connection" } else { "Sorry!" }, |ui| {
            look::centered(ui, &refusal.to_string(), 18.0, TEXT);
            let leaves = look::wide(ui, Button::new("Back").primary()).focus_by_default().clicked();
            (leaves, is_unreachable && look::wide(ui, Button::new("Change server")).clicked())
        });
    if changes {
        shell.go_back();
        change_server(shell);
    }
    (leaves || ui::back_pressed(ui.ctx())).then_some(Wish::Leave)
}
