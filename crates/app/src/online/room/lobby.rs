//! The room between rounds: how to get in, what is played, and who is there.

use carom_core::Skill;
use carom_net::{Choice, Member, Presence, RoomState, Session, ToServer};
use egui::{Rect, Role, ScrollArea, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

use super::programme::{Programme, describe};
use super::{Invite, Wish};
use crate::Shell;
use crate::draw::{Canvas, Text};
use crate::games::find_cabinet;
use crate::online::look::{self, Row};
use crate::online::standard_setup;
use crate::ui::theme::{CORAL, FAINT, GAP, GOLD, MARGIN, RAISED, TEXT, WELL};
use crate::ui::{self, Button, Focusable, icons};

/// A screen this wide has the invitation in a column of its own.
const TWO_COLUMNS: f32 = 680.0;
const INVITE_WIDTH: f32 = 320.0;
const PLAYERS_WIDTH: f32 = 520.0;
const SMALL_QR: f32 = 132.0;

pub(super) struct Lobby {
    /// What the host has picked, unless the room is streamed.
    programme: Option<Programme>,
}

impl Lobby {
    pub(super) fn new(choice: Option<&Choice>) -> Self {
        let Some(Choice::Game { setup, .. }) = choice else { return Self { programme: None } };
        Self { programme: Some(Programme::new(Some((**setup).clone()))) }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        invite: Option<&Invite>,
        shell: &mut Shell,
    ) -> Option<Wish> {
        let room = session.room()?.clone();
        let leaves = match invite {
            Some(invite) if ui.available_width() >= TWO_COLUMNS => {
                ui::backdrop(ui.ctx(), 0.0);
                let leaves = ui::header(ui, "Room");
                let free = ui.available_rect_before_wrap();
                let side = ((free.width() - INVITE_WIDTH - PLAYERS_WIDTH) / 2.0).max(GAP);
                let body = free.shrink2(vec2(side, 0.0));
                let (left, right) =
                    body.split_left_right_at_x(body.left() + INVITE_WIDTH.min(0.38 * body.width()));
                column(ui, "invite", left, |ui| invite_card(ui, invite, true, shell));
                column(ui, "players", right, |ui| self.arrangements(ui, &room, session, true, shell));
                leaves
            }
            _ => ui::page(ui, if invite.is_some() { "Room" } else { "Against bots" }, |ui| {
                invite.into_iter().for_each(|invite| invite_card(ui, invite, false, shell));
                self.arrangements(ui, &room, session, invite.is_some(), shell);
            }),
        };
        leaves.then_some(Wish::Leave)
    }

    fn arrangements(
        &mut self,
        ui: &mut Ui,
        room: &RoomState,
        session: &mut Session,
        is_online: bool,
        shell: &mut Shell,
    ) {
        ui::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = GAP / 2.0;
            self.game_card(ui, room, session);
        });
        start_button(ui, room, session);
        ui::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = GAP / 2.0;
            let seated: Vec<_> = room.seated().collect();
            for (seat, member) in seated.iter().enumerate() {
                member_row(ui, member, look::seat_color(seat), room, session);
            }
            room.members
                .iter()
                .filter(|member| !member.seated)
                .for_each(|member| member_row(ui, member, FAINT, room, session));
            let listing = room.listing.as_ref().filter(|listing| listing.mode.is_some());
            if session.is_host()
                && listing.is_some_and(|listing| seated.len() < usize::from(*listing.seats.end()))
            {
                bot_buttons(ui, session);
            }
        });
        ui::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if look::nickname_field(ui, shell).changed() {
                session.send(&ToServer::Rename(shell.preferences.player_name().to_owned()));
            }
            if is_online {
                switches(ui, room, session);
            }
        });
    }

    fn game_card(&mut self, ui: &mut Ui, room: &RoomState, session: &mut Session) {
        let title = room.listing.as_ref().and_then(|listing| listing.title.as_deref());
        let listed =
            room.listing.as_ref().and_then(|listing| listing.mode.as_ref()).and_then(|(game, mode)| {
                let cabinet = find_cabinet(game).ok()?;
                Some((cabinet, cabinet.info().mode(mode).ok()?))
            });
        let is_streamed = listed.is_none() && room.listing.is_some();
        if session.is_host() && !is_streamed {
            // A host who has reloaded the page, or inherited the room, starts from what it plays.
            let has_no_game = self.programme.is_none() && listed.is_none();
            let from_listing = || Programme::new(listed.map(|(cabinet, mode)| standard_setup(cabinet, mode)));
            let programme = self.programme.get_or_insert_with(from_listing);
            if programme.pickers(ui, true) || has_no_game {
                session.send(&ToServer::Choose(Choice::game(programme.setup().clone())));
            }
        } else if let Some((cabinet, mode)) = listed {
            ui::heading(ui, &format!("{}: {}", cabinet.info().title, mode.title));
            ui::note(ui, &describe(mode, title));
        } else {
            ui::heading(ui, title.unwrap_or("The host is picking a game"));
        }
    }
}

fn column(ui: &mut Ui, name: &str, rect: Rect, content: impl FnOnce(&mut Ui)) {
    let mut column = ui.new_child(UiBuilder::new().max_rect(rect).id_salt(name));
    ScrollArea::vertical().auto_shrink(false).content_margin(MARGIN - GAP).show(&mut column, content);
}

fn invite_card(ui: &mut Ui, invite: &Invite, is_tall: bool, shell: &mut Shell) {
    let mut words = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        look::small_print(ui, "Room code");
        code_tiles(ui, &invite.code);
        ui.add_space(GAP / 2.0);
        if look::wide(ui, Button::new("Copy link").icon(look::LINK)).clicked() {
            look::copy_link(ui.ctx(), &invite.link, shell);
        }
    };
    ui::card(ui, |ui| {
        let mut qr_and_words = |ui: &mut Ui, side: f32| {
            let (_, rect) = ui.allocate_space(Vec2::splat(side));
            invite.qr.paint(ui, rect);
            ui.vertical(&mut words);
        };
        if is_tall {
            ui.vertical_centered(|ui| {
                qr_and_words(ui, ui.available_width().min(0.34 * ui.ctx().content_rect().height()))
            });
        } else {
            ui.horizontal_top(|ui| qr_and_words(ui, SMALL_QR));
        }
        look::centered(ui, &invite.link, 14.0, FAINT);
        invite.reach.iter().for_each(|reach| look::centered(ui, reach, 15.0, TEXT));
    });
}

/// A tile a character, since set as a word the tail of a Q is lost in its neighbour.
fn code_tiles(ui: &mut Ui, code: &str) {
    let pitch = ui.available_width() / code.len() as f32;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 1.3 * pitch.min(42.0)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, code));
    let canvas = Canvas::new(ui.painter().clone());
    for (index, character) in code.chars().enumerate() {
        let center = rect.left_center() + vec2((index as f32 + 0.5) * pitch, 0.0);
        canvas.rect(Rect::from_center_size(center, vec2(pitch - 3.0, rect.height())), 8.0, WELL);
        canvas.text(center, Text::new(character, 0.7 * rect.height()).color(GOLD));
    }
}

fn start_button(ui: &mut Ui, room: &RoomState, session: &mut Session) {
    let host = room.host.and_then(|host| room.member(host));
    let words = match host {
        _ if session.is_host() && room.can_start() => {
            let start = Button::new("Start").icon(icons::PLAY).primary().height(56.0);
            if look::wide(ui, start).focus_by_default().clicked() {
                session.send(&ToServer::Start);
            }
            return;
        }
        _ if !room.can_start() => "Waiting for more players…".to_owned(),
        Some(host) if host.presence == Presence::Away => format!("Waiting for {} to come back…", host.name),
        host => format!("Waiting for {} to start…", host.map_or("the host", |host| &host.name)),
    };
    ui.allocate_ui(vec2(ui.available_width(), 56.0), |ui| {
        ui.centered_and_justified(|ui| ui.label(egui::RichText::new(words).size(19.0).color(FAINT)))
    });
}

fn member_row(ui: &mut Ui, member: &Member, color: egui::Color32, room: &RoomState, session: &mut Session) {
    let is_own = Some(member.id) == session.me();
    let mut row = Row::new(ui, &member.name, is_own);
    look::avatar(
        &row.canvas,
        row.badge,
        Row::BADGE_RADIUS,
        color,
        &member.name,
        member.bot.map(|_| look::BOT),
    );
    if session.is_host() && !is_own {
        let label = format!("Remove {}", member.name);
        if Button::square(icons::CLOSE, &label).colors(RAISED, TEXT).show_at(ui, row.take_square()).clicked()
        {
            session.send(&ToServer::Remove(member.id));
        }
    }
    if room.host == Some(member.id) {
        row.icon(look::CROWN, GOLD);
    }
    match member.bot {
        Some(skill) => row.figure(look::skill_name(skill), 15.0, FAINT),
        None if member.presence == Presence::Away => row.figure("away", 15.0, CORAL),
        None if !member.seated => row.icon(look::EYE, FAINT),
        None => {}
    }
    row.name(&member.name, if member.seated { TEXT } else { FAINT });
}

fn bot_buttons(ui: &mut Ui, session: &mut Session) {
    ui::note(ui, "Add a bot");
    let buttons = Skill::ALL.map(|skill| Button::new(look::skill_name(skill)).icon(look::BOT).height(42.0));
    if let Some(clicked) = ui::button_row(ui, buttons) {
        session.send(&ToServer::AddBot(Skill::ALL[clicked]));
    }
}

fn switches(ui: &mut Ui, room: &RoomState, session: &mut Session) {
    let is_streaming =
        session.is_host() && room.listing.as_ref().is_some_and(|listing| listing.mode.is_none());
    let mut watches = session.me().and_then(|me| room.member(me)).is_some_and(|me| me.spectator);
    if !is_streaming && ui::row(ui, "Just watch", |ui| ui::toggle(ui, "Just watch", &mut watches)).changed() {
        session.send(&ToServer::Spectate(watches));
    }
    let mut locked = room.locked;
    if session.is_host()
        && ui::row(ui, "Lock the room", |ui| ui::toggle(ui, "Lock the room", &mut locked)).changed()
    {
        session.send(&ToServer::Lock(locked));
    }
}
