//! A round of a streamed room. The host runs the cart and sends its frames; guests send their pads.

use std::sync::Arc;

use carom_core::cart::stream::{Decoder, Encoder};
use carom_core::cart::worker::{decode, encode};
use carom_core::cart::{Cart, MAX_PLAYERS, Pad, Stage};
use carom_core::{Frame, Input, Seat};
use carom_net::{Choice, Feed, Presence, Seconds, Session, ToServer, random_seed};
use egui::{Context, Rect, Ui};
use serde_json::json;
use web_time::{Duration, Instant};

use super::controls::{Layout, Players};
use super::run::Run;
use super::{CartPainter, Cartridge, SHELF, painter};
use crate::Shell;
use crate::audio::{Speaker, Tune};
use crate::draw::Text;
use crate::games::{Painter, Viewer};
use crate::input::Device;
use crate::online::AnyRound;
use crate::session::{Scene, Surface};
use crate::ui::theme::NIGHT;

/// A guest repeats its pad this often, in case one was lost with a connection.
const REPEAT_PAD: Duration = Duration::from_millis(500);
/// A guest whose pad is older than this has let go of everything.
const STALE_PAD: Duration = Duration::from_secs(2);
/// A moving pointer is sent no more often than the cart can use it.
const POINTER_GAP: Duration = Duration::from_millis(33);

/// The sounds of a backlog would come all at once, so only this many frames of one are heard.
const HEARD_FRAMES: usize = 4;
const GREETING_FRAMES: u32 = 60;

/// What to ask of a room, to play the cart of `stage` in it.
pub fn streaming(stage: &Stage) -> Choice {
    Choice::Stream { title: stage.title.clone(), seats: stage.players }
}

pub(crate) struct CartRound {
    role: Role,
    scene: Scene<CartPainter>,
    players: Players,
    seat: Option<Seat>,
    frames: u32,
}

enum Role {
    Host(Box<Host>),
    Guest { decoder: Box<Decoder>, sent: Option<(Pad, Instant)> },
}

struct Host {
    cartridge: Cartridge,
    run: Option<Run>,
    encoder: Option<Encoder>,
    /// By seat, with when each came.
    guests: [Option<(Pad, Instant)>; MAX_PLAYERS],
}

impl CartRound {
    /// # Errors
    /// For a host who has reloaded the page, and so no longer has the cart.
    pub(crate) fn new(cart: Option<&Cartridge>, session: &Session) -> Result<Self, String> {
        let role = if session.is_host() {
            let title = session.room().and_then(|room| room.listing.as_ref()?.title.as_deref());
            let shipped = || Some(SHELF.iter().find(|cart| Some(cart.title) == title)?.cartridge());
            let cartridge = cart.cloned().or_else(shipped).ok_or("its cart must be opened again")?;
            Role::Host(Box::new(Host { cartridge, run: None, encoder: None, guests: [None; _] }))
        } else {
            Role::Guest { decoder: Box::default(), sent: None }
        };
        Ok(Self {
            role,
            scene: painter::blank_scene(),
            players: Players::default(),
            seat: session.seat(),
            frames: 0,
        })
    }

    fn send_pad(&mut self, session: &mut Session) {
        let pad = self.players.first();
        match &mut self.role {
            Role::Host(host) => host.pass_on_pads(pad, session),
            Role::Guest { sent, .. } => {
                let is_due = sent.is_none_or(|(last, at)| {
                    last.held != pad.held
                        || at.elapsed() >= if last == pad { REPEAT_PAD } else { POINTER_GAP }
                });
                if is_due && self.seat.is_some() {
                    *sent = Some((pad, Instant::now()));
                    session.send(&ToServer::Stream(encode(&pad)));
                }
            }
        }
    }
}

impl AnyRound for CartRound {
    fn attend(&mut self, ctx: &Context, session: &mut Session, shell: &mut Shell) {
        let frames = match &mut self.role {
            Role::Host(host) => host.exchange(ctx, session, shell),
            Role::Guest { decoder, .. } => {
                let frame = |feed| {
                    let Feed::Stream(_, packet) = feed else { return None };
                    let (view, events) = decoder.decode(&packet)?;
                    Some(Frame { tick: 0, stage: decoder.stage().clone(), view, events })
                };
                std::iter::from_fn(|| session.next_feed()).filter_map(frame).collect()
            }
        };
        self.send_pad(session);
        self.frames += frames.len() as u32;
        let (backlog, mut speaker) = (frames.len().saturating_sub(HEARD_FRAMES), Speaker::default());
        frames
            .into_iter()
            .skip(backlog)
            .for_each(|frame| self.scene.push(frame, &Viewer::default(), &mut speaker));
        shell.audio.play_all(speaker);
    }

    fn control(&mut self, ui: &mut Ui, shell: &mut Shell, _: Rect) {
        self.players.read(ui.ctx(), &shell.controls, &Layout::new(ui.ctx(), shell.controls.device), 1);
    }

    fn release(&mut self) {
        self.players.release();
    }

    fn advance(&mut self, _: Seconds, session: &mut Session, _: Option<usize>, _: &mut Speaker) {
        self.send_pad(session);
    }

    fn paint(&mut self, _: usize, surface: &Surface, _: bool, _: f32, shell: &Shell) {
        let (canvas, ctx) = (&surface.canvas, surface.canvas.painter.ctx());
        let layout =
            Layout::new(ctx, if self.seat.is_some() { shell.controls.device } else { Device::Mouse });
        layout.paint(ctx, &mut self.scene, self.players.first());
        layout.paint_keys(canvas, &shell.controls, &self.players, self.seat.is_some().into());
        if self.frames < GREETING_FRAMES {
            let part = self
                .seat
                .map_or("You are watching".to_owned(), |seat| format!("You are player {}", seat + 1));
            canvas.text(layout.screen.center(), Text::new(part, 30.0).outline(3.0, NIGHT));
        }
    }

    fn tune(&self) -> Option<Arc<Tune>> {
        self.scene.painter.tune()
    }

    fn status(&self) -> serde_json::Value {
        json!({ "frames": self.frames, "view": self.scene.frame.view })
    }
}

impl Host {
    fn exchange(&mut self, ctx: &Context, session: &mut Session, shell: &mut Shell) -> Vec<Frame<Cart>> {
        while let Some(feed) = session.next_feed() {
            match feed {
                Feed::Stream(seat, bytes) => {
                    if let (Some(guest), Some(pad)) = (self.guests.get_mut(usize::from(seat)), decode(bytes))
                    {
                        *guest = Some((pad, Instant::now()));
                    }
                }
                // A history comes after a reconnection, and packets were lost during that.
                Feed::KeyframeWanted | Feed::History(..) => {
                    self.encoder.iter_mut().for_each(Encoder::start_over)
                }
                Feed::Relay(_) | Feed::Pong { .. } => {}
            }
        }
        let had_failed = self.run.as_ref().is_some_and(|run| run.fault().is_some());
        let run = self.run.get_or_insert_with(|| Run::start(&self.cartridge, random_seed(), ctx, shell));
        let frames = run.poll(ctx, shell);
        for frame in &frames {
            let encoder = self.encoder.get_or_insert_with(|| Encoder::new(&frame.stage));
            session.send(&ToServer::Stream(encoder.encode(&frame.view, &frame.events)));
        }
        if let Some(fault) = run.fault().filter(|_| !had_failed) {
            shell.toasts.problem(format!("The cart stopped: {}", fault.message));
            session.send(&ToServer::BackToLobby);
        }
        frames
    }

    fn pass_on_pads(&mut self, own: Pad, session: &Session) {
        let players = session.room().map_or(&[][..], |room| &room.players);
        let guest = |seat: usize| {
            players.get(seat).filter(|player| player.presence == Presence::Here && !player.retired)?;
            self.guests[seat].map(|(pad, at)| if at.elapsed() > STALE_PAD { pad.released() } else { pad })
        };
        let pads = std::array::from_fn(|seat| if seat == 0 { Some(own) } else { guest(seat) });
        self.run.iter_mut().for_each(|run| run.set_pads(pads));
    }
}
