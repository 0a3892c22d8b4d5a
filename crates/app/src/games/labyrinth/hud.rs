//! What lies over the 3D picture: the crosshair, health, the way that hits came from, and news.

use carom_games::labyrinth::{CLOSING, Event, HunterView, Labyrinth, Stance, View};
use egui::{Align2, Color32, Mesh, Pos2, Rect, Vec2, pos2, vec2};

use super::controls::Controls;
use super::eye::Eye;
use super::noise::smooth;
use super::palette::{self, on_screen};
use super::world::World;
use super::{map, overlay};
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
const TITLE: f32 = 3.5;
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
            overlay::paint_tags(canvas, scene, controls.shows_overlay);
            if scene.hunter().health > 0.0 {
                self.paint_crosshair(canvas, scene);
            }
            if shot.viewer.device == Device::Touch && controls.look.is_some() {
                controls.thumbs.paint(canvas, &layout);
            }
        }
        self.paint_health(canvas, scene, layout.health);
        map::paint_small(canvas, scene, layout.map, controls.shows_overlay);
        if controls.shows_map {
            return map::paint_large(canvas, scene, controls.shows_overlay);
        }
        let below = overlay::paint_tally(canvas, scene, layout.map, controls.shows_overlay);
        paint_scores(canvas, scene, below);
        self.paint_words(canvas, scene, controls.awaits_click);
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
        let size = Vec2::splat(0.6 * scene.eye.screen.size().min_elem());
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

    fn paint_words(&mut self, canvas: &Canvas, scene: &Scene, awaits_click: bool) {
        let (shot, area) = (scene.shot, scene.shot.area);
        let line = |height: f32| pos2(area.center().x, egui::lerp(area.y_range(), height));
        let size = (area.size().min_elem() / 11.0).clamp(28.0, 52.0);
        // The words then keep clear of the crown.
        let is_won = shot.view.closing.as_ref().is_some_and(|closing| !closing.finders.is_empty());
        let banner = |title: &str, note: String, opacity: f32| {
            let title = label(title, size).color(rgb(0xffd878)).max_width(area.width() - 32.0).faded(opacity);
            let rect = canvas.text(line(if is_won { 0.2 } else { 0.3 }), title);
            canvas.text(rect.center_bottom() + vec2(0.0, 0.3 * size), label(note, 19.0).faded(opacity));
        };
        let seconds = shot.view.clock as f32 * carom_core::TICK_SECONDS;
        let finder = shot.view.closing.as_ref().and_then(|closing| closing.finders.first());
        match (finder, scene.hunter().returns_in) {
            (Some(&finder), _) if shot.view.hunters.len() > 1 => {
                banner("Treasure found!", format!("by {}", name_of(finder.into(), shot.viewer)), 1.0);
            }
            (Some(_), _) => {
                banner("Treasure found!", format!("Score {}", grouped(scene.hunter().score)), 1.0)
            }
            (None, Some(seconds)) => banner("Fallen", format!("Back in {seconds}"), 1.0),
            _ if scene.hunter().health <= 0.0 => banner("Fallen", String::new(), 1.0),
            _ if seconds < TITLE => {
                let note = match shot.stage.chapter {
                    Some([number, last]) => format!("Maze {number} of {last}"),
                    None if shot.stage.rivals => "Be first to the treasure".to_owned(),
                    None => "Find the treasure".to_owned(),
                };
                banner(
                    &shot.stage.title,
                    note,
                    smooth(TITLE, TITLE - 1.0, seconds) * smooth(0.0, 0.3, seconds),
                );
            }
            _ => {}
        }
        if let Some(((news, color), left)) = fade(&mut self.news, NEWS, shot.elapsed) {
            canvas.text(
                line(0.74),
                label(news, 17.0).color(*color).max_width(area.width() - 32.0).faded(4.0 * left),
            );
        }
        if awaits_click && shot.elapsed > 0.0 {
            canvas.text(line(0.62), label("Click to look with the mouse", 18.0));
        }
    }
}

/// One line a hunter, from `corner` down.
fn paint_scores(canvas: &Canvas, scene: &Scene, corner: Pos2) {
    let View { hunters, .. } = scene.shot.view;
    for (row, hunter) in hunters.iter().enumerate() {
        let (at, opacity) =
            (corner + vec2(12.0, 16.0 + 21.0 * row as f32), if hunter.health > 0.0 { 1.0 } else { 0.45 });
        let icon = Sprite::at(at).tinted(on_screen(palette::of_seat(hunter.id))).faded(opacity);
        canvas.sprite(art!("art/crown.svg"), Vec2::splat(16.0), icon);
        let name = if hunters.len() > 1 { name_of(hunter.id, scene.shot.viewer) } else { String::new() };
        let text = label(format!("{}  {name}", grouped(hunter.score)), 16.0).max_width(170.0);
        canvas.text(at + vec2(14.0, 0.0), text.align(Align2::LEFT_CENTER).faded(opacity));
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
