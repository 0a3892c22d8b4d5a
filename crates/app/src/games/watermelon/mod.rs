//! Watermelon, at a picnic in an orchard.

mod effects;
mod fruit;
mod hud;
mod layout;
mod scenery;
mod sounds;

use carom_core::{Ending, Frame};
use carom_games::watermelon::{
    DROP_Y, FruitView, HEIGHT, Kind, OVERFLOW_TICKS, RELOAD_TICKS, View, WIDTH, Watermelon, within_walls,
};
use effects::Effects;
use egui::emath::easing;
use egui::{Color32, Key, Rect, Ui, lerp, pos2, vec2};
use fruit::Mood;
use layout::Layout;

use super::{Cabinet, Desk, Facade, Painter, Shot, Viewer};
use crate::art;
use crate::audio::{Song, Speaker};
use crate::draw::{Art, Canvas, Sprite, Text, ease_share, rgb};
use crate::input::{Action, PadButton, Steering, Stick};

const LEFT: Action =
    Action::new("watermelon.left", "Move left", &[Key::A, Key::ArrowLeft], &[PadButton::DPadLeft]);
const RIGHT: Action =
    Action::new("watermelon.right", "Move right", &[Key::D, Key::ArrowRight], &[PadButton::DPadRight]);
const DROP: Action = Action::new(
    "watermelon.drop",
    "Drop",
    &[Key::S, Key::ArrowDown, Key::Space],
    &[PadButton::South, PadButton::DPadDown],
);

/// By key or stick, in pixels a second.
const TOP_SPEED: f32 = 500.0;
/// Fruit this close to the line gets nervous, and the line starts to glow.
const NERVOUS_DEPTH: f32 = 70.0;
/// In `survival`, the countdown shows its last part in red.
const HURRY_PERCENT: u8 = 30;

const CLOUD: Art = art!("art/cloud.svg");
const JAR_BACK: Art = art!("art/jar-back.svg");
const JAR_FRONT: Art = art!("art/jar-front.svg");
const JAR_PICTURE: Rect = Rect::from_min_max(pos2(-40.0, -40.0), pos2(WIDTH + 40.0, HEIGHT + 45.0));
const ALARM: Color32 = rgb(0xff3355);
const COCOA: Color32 = rgb(0x7a4438);

#[derive(Default)]
pub(super) struct WatermelonCabinet {
    effects: Effects,
    hud: hud::Hud,
    /// Where the player aims, finer than an input can say.
    aim: Option<f32>,
    steering: Steering,
    /// The cloud trails a little behind the fruit, and leans into its motion.
    cloud_x: Option<f32>,
    /// Remembered, since two watermelons vanish.
    largest: Option<Kind>,
}

impl Painter for WatermelonCabinet {
    type Shown = Watermelon;

    fn react(&mut self, frame: &Frame<Watermelon>, _: &Viewer, speaker: &mut Speaker) {
        self.effects.react(frame, speaker);
        self.largest = self.largest.max(largest_in(&frame.view));
    }

    fn paint(&mut self, screen: &Canvas, shot: &Shot<Watermelon>) {
        let layout = Layout::new(shot.area, shot.viewer.thumbnail);
        let still = screen.through(layout.camera);
        scenery::paint(&still, if shot.viewer.reduced_motion { 0.0 } else { shot.time });
        if !shot.viewer.thumbnail {
            self.hud.paint(&still, &layout, shot);
        }
        self.effects.pass(shot.elapsed);
        let canvas = screen.through(shot.shaken(layout.camera, &mut self.effects.shake));
        canvas.picture(JAR_BACK, JAR_PICTURE);
        if !shot.view.is_over {
            self.paint_dropper(&canvas, shot);
        }
        self.paint_fruits(&canvas, shot);
        canvas.picture(JAR_FRONT, JAR_PICTURE);
        paint_line(&canvas, shot);
        self.effects.paint(&canvas, shot.elapsed, shot.viewer.thumbnail);
    }

    fn music(_: &Frame<Watermelon>) -> Option<&'static Song<'static>> {
        Some(&sounds::MUSIC)
    }
}

impl WatermelonCabinet {
    fn paint_dropper(&mut self, canvas: &Canvas, shot: &Shot<Watermelon>) {
        let held = shot.view.held;
        let center = pos2(shot.between(|view| view.held.x), DROP_Y);
        let reload = shot.between(|view| view.held.reload_ticks as f32).max(held.reload_ticks as f32);
        let readiness = (2.0 * (1.0 - reload / RELOAD_TICKS as f32) - 1.0).max(0.0);
        paint_guide(canvas, center.x, shot.view, readiness);

        let cloud_x = self.cloud_x.get_or_insert(center.x);
        *cloud_x += (center.x - *cloud_x) * ease_share(28.0, shot.elapsed);
        let recoil = (reload / RELOAD_TICKS as f32).powi(3);
        let cloud = Sprite::at(pos2(*cloud_x, DROP_Y - 62.0 + 2.5 * (2.2 * shot.time).sin() - 12.0 * recoil))
            .turned(((center.x - *cloud_x) / 90.0).clamp(-0.3, 0.3))
            .stretched(vec2(1.0 + 0.1 * recoil, 1.0 - 0.1 * recoil));
        canvas.sprite(CLOUD, vec2(136.0, 85.0), cloud);
        let mood = match () {
            () if shot.view.overflow_ticks > 0 => Mood::Scared,
            () if self.effects.is_celebrating() => Mood::Joyful,
            () => Mood::Calm,
        };
        fruit::paint_face(
            canvas,
            mood.face(held.kind),
            44.0,
            Sprite { center: cloud.center - vec2(0.0, 12.0), ..cloud },
        );
        fruit::paint(canvas, held.kind, Mood::Calm, Sprite::at(center).scaled(easing::back_out(readiness)));

        if let Some(percent) = held.percent_left.filter(|_| held.reload_ticks == 0) {
            let along = |step: u8| {
                center
                    + egui::Vec2::angled((f32::from(step) * 3.6 - 90.0).to_radians())
                        * (held.kind.radius() + 9.0)
            };
            canvas.line(
                (0..=percent).map(along),
                6.0,
                if percent < HURRY_PERCENT { ALARM } else { rgb(0x4d7de0) },
            );
        }
    }

    fn paint_fruits(&self, canvas: &Canvas, shot: &Shot<Watermelon>) {
        for now in &shot.view.fruits {
            let found = shot.before.fruits.binary_search_by_key(&now.id, |fruit| fruit.id);
            let before = found.map_or(now, |index| &shot.before.fruits[index]);
            let center = pos2(before.x, before.y).lerp(pos2(now.x, now.y), shot.blend);
            let turn = (now.degrees - before.degrees + 540.0) % 360.0 - 180.0;
            let sprite = Sprite::at(center)
                .turned((before.degrees + turn * shot.blend).to_radians())
                .scaled(lerp(before.radius..=now.radius, shot.blend) / now.kind.radius())
                .stretched(self.effects.wobble(now.id));
            fruit::paint(canvas, now.kind, self.mood(now, now.y - before.y, shot), sprite);
        }
    }

    fn mood(&self, fruit: &FruitView, fall: f32, shot: &Shot<Watermelon>) -> Mood {
        let top = fruit.y - fruit.radius;
        // Each blinks on a beat of its own.
        let is_blinking = (shot.time + fruit.id as f32 * 1.7) % (3.0 + (fruit.id % 5) as f32 * 0.6) < 0.14;
        match self.effects.mood(fruit.id) {
            _ if shot.view.overflow_ticks >= OVERFLOW_TICKS => Mood::Dazed,
            _ if shot.view.is_over => Mood::Joyful,
            Some(mood) => mood,
            None if fall > 2.5 || top < shot.view.pile_top - 1.0 => Mood::Thrilled,
            None if top < NERVOUS_DEPTH => Mood::Scared,
            None if is_blinking => Mood::Blinking,
            None => Mood::Calm,
        }
    }
}

fn largest_in(view: &View) -> Option<Kind> {
    view.fruits.iter().map(|fruit| fruit.kind).max()
}

/// A dotted line down to a ghost of the fruit, where it will first touch.
fn paint_guide(canvas: &Canvas, x: f32, view: &View, opacity: f32) {
    let (radius, color) = (view.held.kind.radius(), COCOA.gamma_multiply(0.3 * opacity));
    let dots = (0..)
        .map(|dot| DROP_Y + radius + 18.0 * dot as f32)
        .take_while(|&y| y < view.held.landing_y.min(HEIGHT) - radius - 4.0);
    dots.for_each(|y| canvas.circle(pos2(x, y), 3.0, color));
    canvas.circle(
        pos2(x, view.held.landing_y),
        radius,
        fruit::juice(view.held.kind).gamma_multiply(0.2 * opacity),
    );
    canvas.ring(pos2(x, view.held.landing_y), radius - 2.0, 2.5, color);
}

/// The line glows as the pile nears it. Once fruit is over it, a bar burns down the second that is left.
fn paint_line(canvas: &Canvas, shot: &Shot<Watermelon>) {
    let nearness = (1.0 - shot.view.pile_top / NERVOUS_DEPTH).clamp(0.0, 1.0);
    let pulse = if shot.viewer.reduced_motion { 1.0 } else { 0.75 + 0.25 * (9.0 * shot.time).sin() };
    let glow = ALARM.gamma_multiply(0.45 * nearness * pulse);
    canvas.gradient(Rect::from_min_size(pos2(0.0, 0.0), vec2(WIDTH, 110.0)), &[glow, Color32::TRANSPARENT]);
    let color = COCOA.gamma_multiply(0.4).lerp_to_gamma(ALARM, nearness.sqrt());
    for dash in 0..18 {
        canvas.rect(
            Rect::from_center_size(pos2(15.0 + 30.0 * dash as f32, 0.0), vec2(18.0, 5.0)),
            2.5,
            color,
        );
    }
    if shot.view.overflow_ticks > 0 && !shot.view.is_over {
        let left = 1.0 - shot.between(|view| view.overflow_ticks as f32) / OVERFLOW_TICKS as f32;
        canvas.rect(Rect::from_center_size(pos2(WIDTH / 2.0, 0.0), vec2(WIDTH * left, 13.0)), 6.0, ALARM);
        let warning = Text::new("Too high!", 52.0).outline(5.0, ALARM).scaled(0.85 + 0.15 * pulse);
        canvas.text(pos2(WIDTH / 2.0, 60.0), warning);
    }
}

impl Cabinet for WatermelonCabinet {
    const FACADE: &'static Facade = &Facade {
        accent: rgb(0x5fd66a),
        actions: &[&LEFT, &RIGHT, &DROP],
        mouse_help: "Point, and click to drop. Two of a kind merge into a bigger fruit.",
        touch_help: "Slide a finger to aim, and lift it to drop. Two of a kind merge into a bigger fruit.",
        gamepad_help: "Aim with the stick or the pad, and drop with the bottom button.",
        local_players: 1,
        preview_lead_seconds: 95,
    };

    fn control(&mut self, _: &mut Ui, desk: &mut Desk<Watermelon>) {
        let [input] = desk.inputs else { return };
        let controls = &desk.shell.controls;
        let camera = Layout::new(desk.area, false).camera;
        let mut aim = self.aim.unwrap_or(input.x());

        let (keys, lean) = (controls.axis(&LEFT, &RIGHT), controls.stick(None, Stick::Left).x);
        let speed = TOP_SPEED * self.steering.speed(keys, lean, desk.elapsed);
        if speed != 0.0 {
            aim = within_walls(desk.frame.view.held.kind, aim) + speed * desk.elapsed;
        }
        let press = controls.pointers.presses.last();
        if let Some(position) = press.map(|press| press.position).or(controls.pointers.mouse_moved_to) {
            aim = camera.to_world(position).x;
        }
        // A finger aims while it is down, so it drops as it lifts.
        if controls.pressed(&DROP)
            || press.is_some_and(|press| if press.is_touch { press.ended } else { press.began })
        {
            input.drops.press();
        }
        input.aim_at(aim);
        self.aim = Some(aim.clamp(0.0, WIDTH));
    }

    fn verdict(_: &Frame<Watermelon>, ending: Option<&Ending>, _: &Viewer) -> Option<String> {
        (ending == Some(&Ending::Lost)).then(|| "The jar is full!".to_owned())
    }

    fn results(&mut self, ui: &mut Ui, frame: &Frame<Watermelon>) {
        if let Some(reached) = self.largest.max(largest_in(&frame.view)) {
            hud::show_harvest(ui, reached);
        }
    }
}
