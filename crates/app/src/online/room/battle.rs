//! A round on screen: playing it, watching it, and its menu.

use carom_core::replay::Replay;
use carom_net::{Phase, Presence, RoomState, Seconds, Session, ToServer};
use egui::{Align2, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::arena::{self, Arena, Tile};
use super::{AnyRound, Invite, Wish, results};
use crate::Shell;
use crate::audio::{Song, Speaker};
use crate::draw::{Canvas, Text, ordinal};
use crate::input::Action;
use crate::online::look;
use crate::screens::open_route;
use crate::session::Surface;
use crate::ui::theme::{CONTROL_HEIGHT, GAP, GOLD, MARGIN};
use crate::ui::{self, Button, Focusable, icons, sounds};

/// How long a world's last moment stays in view, before the others or the results take over.
const LINGER_SECONDS: f32 = 1.6;
/// A replay any shorter is of a game that never got going.
const SHORTEST_KEPT_TICKS: u32 = 180;

pub(super) struct Battle {
    pub(super) number: u32,
    pub(super) round: Box<dyn AnyRound>,
    is_offline: bool,
    is_menu_open: bool,
    /// The world that a spectator has enlarged.
    featured: Option<usize>,
    /// How long this player has been out, and the round over.
    seconds_out: f32,
    seconds_over: f32,
    /// What has been announced with a sound: the second of the countdown, and how many are placed.
    announced: (i32, usize),
    is_replay_kept: bool,
    confetti: ui::Confetti,
}

impl Battle {
    pub(super) fn new(number: u32, round: Box<dyn AnyRound>, is_offline: bool) -> Self {
        let announced = (i32::MIN, usize::MAX);
        Self {
            number,
            round,
            is_offline,
            is_menu_open: false,
            featured: None,
            seconds_out: 0.0,
            seconds_over: 0.0,
            announced,
            is_replay_kept: false,
            confetti: ui::Confetti::default(),
        }
    }

    /// Only a game against bots stops for its menu.
    pub(super) fn is_paused(&self) -> bool {
        self.is_offline && self.is_menu_open
    }

    fn has_begun(&self) -> bool {
        self.round.time().is_none_or(|time| time >= 0.0)
    }

    pub(super) fn music(&self) -> Option<&'static Song<'static>> {
        self.round.music().filter(|_| self.has_begun() && self.seconds_over == 0.0 && !self.is_paused())
    }

    pub(super) fn run_unseen(&mut self, now: Seconds, session: &mut Session, is_hidden: bool, shell: &Shell) {
        // A slow device also draws seldom, but its player still has their hands on it.
        if is_hidden || shell.controls.is_unfocused() || self.is_menu_open {
            self.is_menu_open |= self.is_offline;
            self.round.release();
            self.round.advance(now, session, None, &mut Speaker::default());
        }
    }

    pub(super) fn keep_replay(&mut self, shell: &mut Shell) {
        let replay =
            (!std::mem::replace(&mut self.is_replay_kept, true)).then(|| self.round.replay()).flatten();
        if let Some(replay) = replay
            .and_then(|file| Replay::open(file).ok())
            .filter(|replay| replay.summary.ticks >= SHORTEST_KEPT_TICKS)
        {
            shell.library.add(&mut shell.store, &replay, false);
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        now: Seconds,
        session: &mut Session,
        invite: Option<&Invite>,
        is_matched: bool,
        shell: &mut Shell,
    ) -> Option<Wish> {
        let room = session.room()?.clone();
        let seat = session.seat().map(usize::from);
        let is_over = matches!(room.phase, Phase::Results(_));
        let own_world = seat.map(|seat| seat.min(self.round.worlds() - 1));
        let is_playing =
            seat.and_then(|seat| room.players.get(seat)).zip(own_world).is_some_and(|(own, world)| {
                !own.retired && own.placing.is_none() && !self.round.has_ended(world)
            });
        self.seconds_over += if is_over { shell.elapsed } else { 0.0 };
        self.seconds_out += if is_playing || is_over { 0.0 } else { shell.elapsed };

        let on_stage = match own_world {
            _ if self.round.worlds() == 1 => Some(0),
            Some(world) if self.seconds_out < LINGER_SECONDS => Some(world),
            _ => self.featured,
        };
        let screen = ui.ctx().content_rect();
        let layout = on_stage.map(|_| Arena::with_stage(screen, self.round.worlds() - 1));
        let stage = layout.as_ref().map_or(screen, |layout| layout.stage);
        if is_playing && !self.is_menu_open && self.has_begun() {
            shell.controls.playing = true;
            self.round.control(ui, shell, stage);
        } else {
            self.round.release();
        }
        let mut speaker = Speaker::default();
        self.round.advance(now, session, on_stage, &mut speaker);
        shell.audio.play_all(speaker);
        self.announce(&room, shell);

        self.paint_worlds(ui, &room, on_stage.zip(layout), own_world, !is_playing && !is_over, shell);
        if !self.is_paused() && self.seconds_over < 3.0 * LINGER_SECONDS {
            ui.ctx().request_repaint();
        }
        if self.seconds_over >= LINGER_SECONDS {
            self.keep_results(ui, seat, &room, shell);
            self.confetti.show(ui.ctx(), shell.elapsed);
            return results::show(ui.ctx(), &room, session, is_matched);
        }
        self.paint_news(ui, stage, &room, is_playing, shell);
        self.menu(ui, stage, session, invite, is_playing, shell)
    }

    /// Done once, as the results first appear.
    fn keep_results(&mut self, ui: &Ui, seat: Option<usize>, room: &RoomState, shell: &mut Shell) {
        let has_won =
            seat.and_then(|seat| room.players.get(seat)?.placing).is_some_and(|placing| placing.won);
        if has_won && !self.is_replay_kept {
            shell.audio.play(sounds::NEW_BEST);
            self.confetti.throw(ui.ctx());
        }
        self.is_menu_open = false;
        self.keep_replay(shell);
    }

    fn announce(&mut self, room: &RoomState, shell: &Shell) {
        let second = self.round.time().map_or(i32::MAX, |time| time.floor() as i32);
        let placed = room.players.iter().filter(|player| player.placing.is_some()).count();
        let (last_second, last_placed) = self.announced;
        match second {
            ..0 if second > last_second => shell.audio.play(look::COUNT),
            0 if second > last_second => shell.audio.play(look::GO),
            _ if placed > last_placed && placed < room.players.len() => shell.audio.play(look::KNOCK_OUT),
            _ => {}
        }
        self.announced = (second.max(last_second), placed);
    }

    fn paint_worlds(
        &mut self,
        ui: &mut Ui,
        room: &RoomState,
        staged: Option<(usize, Arena)>,
        own_world: Option<usize>,
        is_watching: bool,
        shell: &Shell,
    ) {
        let elapsed = if self.is_paused() { 0.0 } else { shell.elapsed };
        let on_stage = staged.as_ref().map(|&(world, _)| world);
        let tiles = match staged {
            Some((world, Arena { stage, tiles })) => {
                self.round.paint(
                    world,
                    &Surface { area: stage, ..Surface::window(ui.ctx()) },
                    false,
                    elapsed,
                    shell,
                );
                if let Some(player) = room.players.get(world).filter(|_| self.featured.is_some()) {
                    let back = Rect::from_min_size(
                        stage.left_bottom() + vec2(GAP, -GAP - CONTROL_HEIGHT),
                        vec2(210.0, CONTROL_HEIGHT),
                    );
                    if Button::new(&player.name).icon(icons::CLOSE).show_at(ui, back).clicked() {
                        self.featured = None;
                    }
                }
                tiles
            }
            None => {
                let below = spectator_header(ui, room, own_world);
                Arena::all_alike(below.shrink(GAP), self.round.worlds())
            }
        };
        let others = room.players.iter().enumerate().filter(|&(seat, _)| Some(seat) != on_stage);
        for ((seat, player), rect) in others.zip(tiles) {
            let tile =
                Tile { rect, seat, player, score: self.round.score(seat), is_own: own_world == Some(seat) };
            tile.show(ui, |picture| {
                self.round.paint(seat, &Surface::within(ui.painter(), picture), true, elapsed, shell)
            });
            let response = ui.interact(
                rect,
                ui.scope_id().with(seat),
                if is_watching { Sense::click() } else { Sense::hover() },
            );
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, is_watching, format!("Watch {}", player.name))
            });
            response.show_focus(ui, GAP);
            if response.clicked() {
                self.featured = Some(seat);
            }
        }
    }

    fn paint_news(&self, ui: &Ui, stage: Rect, room: &RoomState, is_playing: bool, shell: &Shell) {
        if let Some(time) = self.round.time() {
            arena::countdown(ui, stage, time, shell.preferences.reduced_motion);
        }
        let absent =
            room.players.iter().find(|player| player.presence == Presence::Away && player.placing.is_none());
        let news = match absent.filter(|_| self.round.worlds() == 1) {
            _ if self.round.is_out_of_step() => {
                "This device is out of step with the server, whose result will count."
            }
            _ if room.phase == Phase::Stalled => "Waiting for the host…",
            Some(player) => &format!("{} has lost the connection.", player.name),
            None if !self.has_begun() && is_playing => self.round.hint(shell),
            None => "",
        };
        if !news.is_empty() && !self.is_menu_open {
            arena::banner(ui.ctx(), stage, news);
        }
    }

    fn menu(
        &mut self,
        ui: &mut Ui,
        stage: Rect,
        session: &mut Session,
        invite: Option<&Invite>,
        is_playing: bool,
        shell: &mut Shell,
    ) -> Option<Wish> {
        let toggles = shell.controls.pressed(&Action::PAUSE) | ui::back_pressed(ui.ctx());
        if !self.is_menu_open {
            let icon = if self.is_offline { icons::PAUSE } else { look::MENU };
            let is_clicked = ui::corner_button(ui, stage, icon, "Menu");
            self.is_menu_open = is_clicked || toggles || (self.is_offline && shell.controls.lost_focus());
            return None;
        }
        ui.ctx().request_repaint_after_secs(0.1);
        ui::dialog(ui.ctx(), if self.is_offline { "Paused" } else { "The game goes on" }, |ui| {
            let resume =
                look::wide(ui, Button::new("Back to the game").icon(icons::PLAY).primary().height(56.0));
            self.is_menu_open = !(resume.focus_by_default().clicked() || toggles);
            let orders = [
                (is_playing && self.round.time().is_some(), "Give up", icons::FLAG, ToServer::Resign),
                (
                    session.is_host(),
                    if self.is_offline { "End the game" } else { "End the game for everyone" },
                    look::PEOPLE,
                    ToServer::BackToLobby,
                ),
            ];
            for (_, label, icon, message) in orders.into_iter().filter(|(applies, ..)| *applies) {
                if look::wide(ui, Button::new(label).icon(icon)).clicked() {
                    session.send(&message);
                    self.is_menu_open = false;
                }
            }
            if let Some(invite) = invite
                && look::wide(ui, Button::new("Copy link for spectators").icon(look::EYE)).clicked()
            {
                look::copy_link(ui.ctx(), &invite.link, shell);
            }
            let last_row =
                [Button::new("Settings").icon(icons::SETTINGS), Button::new("Leave").icon(icons::HOME)];
            let clicked = ui::button_row(ui, last_row);
            if clicked == Some(0) {
                open_route("settings", shell);
            }
            (clicked == Some(1)).then_some(Wish::Leave)
        })
    }
}

/// Says how this player did, above the worlds of all. Returns the room below it.
fn spectator_header(ui: &Ui, room: &RoomState, own_seat: Option<usize>) -> Rect {
    ui::backdrop(ui.ctx(), 0.0);
    let screen = ui.ctx().content_rect();
    let (header, below) = screen.split_top_bottom_at_y(screen.top() + CONTROL_HEIGHT + MARGIN);
    let words = match own_seat.and_then(|seat| room.players.get(seat)).map(|own| own.placing) {
        Some(Some(placing)) => format!("You came {} of {}", ordinal(placing.place), room.players.len()),
        Some(None) => "Waiting for the others".to_owned(),
        None => "Watching".to_owned(),
    };
    let title = Text::new(words, 30.0).color(GOLD).align(Align2::CENTER_CENTER);
    Canvas::new(ui.painter().clone())
        .text(header.center(), title.max_width(header.width() - 2.0 * (CONTROL_HEIGHT + MARGIN)));
    below
}
