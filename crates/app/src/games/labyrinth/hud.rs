//! What lies over the 3D picture: the crosshair, health, the way that hits came from, and news.

use carom_core::Score;
use carom_games::labyrinth::{CLOSING, Event, HunterView, Labyrinth, Stance, View};
use egui::{Align2, Color32, Mesh, Pos2, Rect, Vec2, pos2, vec2};

use super::controls::Controls;
use super::eye::Eye;
use super::noise::smooth;
use super::palette::{self, on_screen};
use super::world::World;
use super::{map, overlay, words};
use crate::art;
use crate::draw::{Canvas, Sprite, Text, ease_share, grouped, rgb};
use crate::games::{Shot, Viewer};
use crate::input::Device;

pub(super) const PARCHMENT: Color32 = rgb(0xfff0d4);
pub(super) const BRASS: Color32 = rgb(0xd9a648);
pub(super) const PANEL: Color32 = Color32::from_rgba_premultiplied(10, 9, 16, 190);
const BLOOD: Color32 = rgb(0xf0302c);
const MARGIN: f32 = 12.0;
/// Below this part of full health, the picture's edges throb.
pub(super) const LOW_HEALTH: f32 = 0.3;

// Seconds for which each shows.
const GAIN: f32 = 1.1;
const NEWS: f32 = 2.6;
const HIT: f32 = 1.4;
const MARK: f32 = 0.25;
const WASH: f32 = 0.6;

/// One moment, as the parts of the display need it.
pub(super) struct Scene<'a> {
    pub(super) shot: &'a Shot<'a, Labyrinth>,
    pub(super) world: &'a World,
    pub(super) eye: &'a Eye,
    pub(super) seat: usize,
}

impl Scene<'_> {
    pub(super) fn hunter(&self) -> &HunterView {
        &self.shot.view.hunters[self.seat]
    }
}

pub(super) fn name_of(seat: u32, viewer: &Viewer) -> String {
    viewer.names.get(seat as usize).cloned().unwrap_or_else(|| format!("Hunter {}", u64::from(seat) + 1))
}

pub(super) fn label(text: impl ToString, size: f32) -> Text {
    Text::new(text, size).color(PARCHMENT).outline(0.07 * size, Color32::from_black_alpha(150))
}

pub(super) fn panel(canvas: &Canvas, rect: Rect) {
    canvas.rect(rect, 10.0, PANEL);
    canvas.outline(rect, 10.0, 1.5, BRASS.gamma_multiply(0.7));
}

/// Where things go. With thumbs on the lower corners, everything keeps to the top.
pub(super) struct Layout {
    pub(super) area: Rect,
    pub(super) map: Rect,
    pub(super) overlay_button: Rect,
    pub(super) resting_stick: Pos2,
    pub(super) fire_button: Pos2,
    health: Rect,
}

impl Layout {
    pub(super) fn new(area: Rect, device: Device) -> Self {
        let inner = area.shrink(MARGIN);
        let map =
            Rect::from_min_size(inner.min, Vec2::splat((0.27 * area.size().min_elem()).clamp(96.0, 170.0)));
        let health = if device == Device::Touch {
            Rect::from_min_size(
                map.right_top() + vec2(10.0, 0.0),
                vec2((area.width() - map.width() - 92.0).min(210.0), 38.0),
            )
        } else {
            Align2::LEFT_BOTTOM.anchor_size(inner.left_bottom(), vec2(230.0, 42.0))
        };
        Self {
            area,
            map,
            health,
            overlay_button: Rect::from_min_size(area.right_top() + vec2(-52.0, 62.0), Vec2::splat(46.0)),
            resting_stick: inner.left_bottom() + vec2(78.0, -86.0),
            fire_button: inner.right_bottom() + vec2(-66.0, -86.0),
        }
    }
}

/// Something that shows for a while.
struct Fading<T> {
    value: T,
    age: f32,
}

fn fresh<T>(value: T) -> Option<Fading<T>> {
    Some(Fading { value, age: 0.0 })
}

/// Ages it, and returns it with the part of its time that is left.
fn fade<T>(slot: &mut Option<Fading<T>>, seconds: f32, elapsed: f32) -> Option<(&T, f32)> {
    slot.take_if(|fading| fading.age >= seconds);
    let fading = slot.as_mut()?;
    fading.age += elapsed;
    Some((&fading.value, (1.0 - fading.age / seconds).max(0.0)))
}

#[derive(Default)]
pub(super) struct Hud {
    news: Option<Fading<(String, Color32)>>,
    /// Where the latest hits were thrown from.
    hits: [Option<Fading<glam::Vec2>>; 3],
    /// A throw has landed, and whether it killed.
    mark: Option<Fading<bool>>,
    wash: Option<Fading<Color32>>,
    /// The bar trails behind a loss, to show its size.
    trailing_health: f32,
    spread: f32,
    score: Option<Score>,
    /// Points just won.
    gain: Option<Fading<Score>>,
}

impl Hud {
    /// A maze that follows another comes up out of the dark.
    pub(super) fn new(follows_another: bool) -> Self {
        Self { wash: fresh(Color32::BLACK).filter(|_| follows_another), ..Self::default() }
    }

    pub(super) fn react(&mut self, event: &Event, view: &View, seat: u32, viewer: &Viewer) {
        let mut wash =
            |color: Color32| self.wash = fresh(color.gamma_multiply(0.3)).filter(|_| !viewer.reduced_motion);
        match *event {
            Event::Hurt { who, from, .. } if who == seat => {
                wash(BLOOD);
                self.hits.rotate_right(1);
                self.hits[0] = fresh(from);
            }
            Event::Healed { who, .. } | Event::Returned { who, .. } if who == seat => {
                wash(on_screen(palette::HEALING))
            }
            Event::Teleported { who, .. } if who == seat => wash(Color32::WHITE),
            Event::Hurt { by, .. } if by == seat => self.mark = fresh(false),
            Event::Fell { who, by, .. } => {
                if by == seat {
                    self.mark = fresh(true);
                }
                if who != seat && (who as usize) < view.hunters.len() {
                    self.news = fresh((
                        format!("{} has fallen", name_of(who, viewer)),
                        on_screen(palette::of_seat(who)),
                    ));
                }
            }
            Event::Switched { stance, .. } => {
                let news =
                    if stance == Stance::Defend { "A guard is called home" } else { "A guard goes hunting" };
                self.news = fresh((news.to_owned(), on_screen(palette::of_stance(stance) + 0.3)));
            }
            _ => {}
        }
    }

    pub(super) fn paint(&mut self, canvas: &Canvas, scene: &Scene, controls: &Controls) {
        let shot = scene.shot;
        self.paint_tints(canvas, scene);
        if shot.viewer.thumbnail {
            return;
        }
        let layout = Layout::new(shot.area, shot.viewer.device);
        if shot.view.closing.is_none() {
            overlay::paint_tags(canvas, scene, controls.views.overlay);
            if scene.hunter().health > 0.0 {
                self.paint_crosshair(canvas, scene);
            }
            if shot.viewer.device == Device::Touch && controls.look.is_some() {
                controls.thumbs.paint(canvas, &layout);
            }
        }
        if controls.views.map {
            return map::paint_large(canvas, scene, controls.views.overlay);
        }
        self.paint_health(canvas, scene, layout.health);
        map::paint_small(canvas, scene, layout.map, controls.views.overlay);
        let below = overlay::paint_tally(canvas, scene, layout.map, controls.views.overlay);
        let scores = words::paint_scores(canvas, scene, below, layout.map.width());
        let is_crowded = shot.area.center().x - scores.right() < 130.0;
        words::paint_banner(canvas, scene, if is_crowded { scores.bottom() } else { shot.area.top() });
        self.paint_notes(canvas, scene, controls.awaits_click);
    }

    fn paint_tints(&mut self, canvas: &Canvas, scene: &Scene) {
        let (shot, screen) = (scene.shot, scene.eye.screen);
        let weakness = smooth(LOW_HEALTH + 0.15, 0.0, scene.hunter().health / shot.stage.hunter_health);
        let throb = if shot.viewer.reduced_motion { 0.8 } else { 0.8 + 0.2 * (6.0 * shot.time).sin() };
        vignette(
            canvas,
            screen,
            Color32::from_black_alpha(110).blend(rgb(0xa00810).gamma_multiply(0.75 * weakness * throb)),
        );
        if let Some((color, left)) = fade(&mut self.wash, WASH, shot.elapsed) {
            canvas.rect(screen, 0.0, color.gamma_multiply(left * left));
        }
        let leads_on = shot.stage.chapter.is_some_and(|[number, last]| number < last);
        if let Some(closing) =
            shot.view.closing.as_ref().filter(|closing| leads_on && !closing.finders.is_empty())
        {
            let since = shot.view.clock.saturating_sub(closing.since) as f32 / CLOSING as f32;
            canvas.rect(screen, 0.0, Color32::BLACK.gamma_multiply(smooth(0.85, 1.0, since)));
        }
    }

    /// The gap between its ticks is the width of the cone in which a throw may go.
    fn paint_crosshair(&mut self, canvas: &Canvas, scene: &Scene) {
        let (centre, elapsed) = (scene.eye.screen.center(), scene.shot.elapsed);
        self.spread += (scene.hunter().spread - self.spread)
            * if self.spread == 0.0 { 1.0 } else { ease_share(12.0, elapsed) };
        let gap = self.spread.tan() * scene.eye.points_per_tangent();
        let tick = |direction: Vec2, from: f32, length: f32, color: Color32| {
            let ends = |spare: f32| {
                [centre + direction * (from - spare), centre + direction * (from + length + spare)]
            };
            canvas.line(ends(1.0), 4.0, Color32::from_black_alpha(color.a() / 2));
            canvas.line(ends(0.0), 2.0, color);
        };
        [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN]
            .into_iter()
            .for_each(|side| tick(side, gap.max(3.0), 8.0, PARCHMENT));
        if gap > 8.0 {
            canvas.circle(centre, 1.5, PARCHMENT);
        }
        if let Some((&killed, left)) = fade(&mut self.mark, MARK, elapsed) {
            let color = if killed { BLOOD } else { BRASS }.gamma_multiply(left.sqrt());
            (0..4).for_each(|turn| {
                tick(
                    Vec2::angled((turn as f32 + 0.5) * std::f32::consts::FRAC_PI_2),
                    17.0 - 6.0 * left,
                    9.0,
                    color,
                )
            });
        }
        let size = Vec2::splat((0.6 * scene.eye.screen.size().min_elem()).min(330.0));
        for (&from, left) in self.hits.iter_mut().filter_map(|hit| fade(hit, HIT, elapsed)) {
            let angle = (from - scene.eye.ground()).to_angle()
                - scene.eye.facing().to_angle()
                - std::f32::consts::FRAC_PI_2;
            canvas.sprite(
                art!("art/hit.svg"),
                size,
                Sprite::at(centre).turned(angle).tinted(BLOOD).faded(2.0 * left),
            );
        }
    }

    fn paint_health(&mut self, canvas: &Canvas, scene: &Scene, rect: Rect) {
        let health = scene.hunter().health;
        let share = (health / scene.shot.stage.hunter_health).clamp(0.0, 1.0);
        self.trailing_health = (self.trailing_health - 0.35 * scene.shot.elapsed).max(share);
        let color = if share > LOW_HEALTH { rgb(0xff7a3c) } else { BLOOD };
        panel(canvas, rect);
        canvas.sprite(
            art!("art/heart.svg"),
            Vec2::splat(20.0),
            Sprite::at(rect.left_center() + vec2(22.0, 0.0)).tinted(color),
        );
        let bar =
            Rect::from_min_max(rect.left_center() + vec2(40.0, -7.0), rect.right_center() + vec2(-52.0, 7.0));
        let up_to = |share: f32| bar.with_max_x(egui::lerp(bar.x_range(), share));
        canvas.rect(bar, 3.0, Color32::from_white_alpha(22));
        canvas.rect(up_to(self.trailing_health), 3.0, PARCHMENT);
        canvas.rect(up_to(share), 3.0, color);
        canvas.rect(up_to(share).with_max_y(bar.center().y - 2.0), 3.0, Color32::from_white_alpha(50));
        canvas.text(
            rect.right_center() - vec2(26.0, 0.0),
            Text::new(health.ceil(), 19.0).color(PARCHMENT).max_width(42.0),
        );
    }

    /// News, points just won and advice, down the middle.
    fn paint_notes(&mut self, canvas: &Canvas, scene: &Scene, awaits_click: bool) {
        let (shot, area, score) = (scene.shot, scene.shot.area, scene.hunter().score);
        let line = |height: f32| pos2(area.center().x, egui::lerp(area.y_range(), height));
        let note = |text: &str| label(text, 18.0).max_width(area.width() - 32.0);
        let gain = score.saturating_sub(self.score.replace(score).unwrap_or(score));
        if gain > 0 {
            self.gain = fresh(gain);
        }
        if let Some((&gain, left)) = fade(&mut self.gain, GAIN, shot.elapsed) {
            let points = label(format!("+{}", grouped(gain)), 26.0).color(on_screen(palette::GOLD));
            canvas.text(line(0.6) + vec2(0.0, 22.0 * left * left), points.faded(3.0 * left));
        }
        if shot.view.closing.is_some() {
            return;
        }
        if let Some(((news, color), left)) = fade(&mut self.news, NEWS, shot.elapsed) {
            canvas.text(line(0.76), note(news).color(*color).faded(4.0 * left));
        }
        if awaits_click && shot.elapsed > 0.0 {
            canvas.text(line(0.68), note("Click to look with the mouse"));
        } else if let Some(advice) = words::advice(scene).filter(|_| !shot.viewer.seats.is_empty()) {
            canvas.text(line(0.68), note(advice));
        }
    }
}

/// Shades the edges of `screen` with `color`, from nothing in the middle.
fn vignette(canvas: &Canvas, screen: Rect, color: Color32) {
    const SPOKES: u32 = 24;
    let mut mesh = Mesh::default();
    for spoke in 0..SPOKES {
        let reach = Vec2::angled(std::f32::consts::TAU * spoke as f32 / SPOKES as f32) * screen.size();
        for (radius, share) in [(0.3, 0.0), (0.5, 0.3), (0.72, 1.0)] {
            mesh.colored_vertex(screen.center() + reach * radius, color.gamma_multiply(share));
        }
        let (this, next) = (3 * spoke, 3 * ((spoke + 1) % SPOKES));
        mesh.indices.extend(
            (0..2)
                .flat_map(|ring| [this, this + 1, next, next, this + 1, next + 1].map(|index| index + ring)),
        );
    }
    canvas.painter.add(mesh);
}
