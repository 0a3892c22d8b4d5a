//! Where each world goes on the screen, and what is drawn over them.

use carom_core::Score;
use carom_net::{Player, Presence, Seconds};
use egui::emath::easing;
use egui::{Align2, Area, Color32, Context, Frame, Id, Margin, Order, Rect, Ui, Vec2, pos2, vec2};

use crate::draw::{Canvas, Text, grouped};
use crate::online::look;
use crate::ui::theme::{CORAL, GOLD, MARGIN, NIGHT, PANEL, RAISED, TEXT, WELL};
use crate::ui::{medal, round_off};

/// The shape that a small picture is given, width over height: an upright jar or field.
const TILE_ASPECT: f32 = 0.62;
const TILE_GAP: f32 = 6.0;
const TILE_BORDER: f32 = 3.0;
/// The most of the screen that the others take: of its width, or of its height when upright.
const SIDE_SHARE: f32 = 0.3;
const STRIP_SHARE: f32 = 0.2;

/// Places for one large world, if there is one, and for the small ones.
pub(super) struct Arena {
    pub(super) stage: Rect,
    pub(super) tiles: Vec<Rect>,
}

impl Arena {
    pub(super) fn with_stage(screen: Rect, others: usize) -> Self {
        if others == 0 {
            return Self { stage: screen, tiles: Vec::new() };
        }
        let is_wide = screen.width() > screen.height();
        let room = if is_wide { vec2(SIDE_SHARE, 1.0) } else { vec2(1.0, STRIP_SHARE) } * screen.size();
        let grid = Grid::fit(room, others);
        let (stage, rest) = if is_wide {
            screen.split_left_right_at_x(screen.right() - grid.size().x - TILE_GAP)
        } else {
            let (rest, stage) = screen.split_top_bottom_at_y(screen.top() + grid.size().y);
            (stage, rest)
        };
        Self { stage, tiles: grid.tiles(rest) }
    }

    pub(super) fn all_alike(screen: Rect, worlds: usize) -> Vec<Rect> {
        Grid::fit(screen.size(), worlds).tiles(screen)
    }
}

struct Grid {
    count: usize,
    columns: usize,
    cell: Vec2,
}

impl Grid {
    /// The arrangement of `count` cells within `room` that makes them largest.
    fn fit(room: Vec2, count: usize) -> Self {
        let with_columns = |columns: usize| {
            let width = (room.x / columns as f32).min(TILE_ASPECT * room.y / count.div_ceil(columns) as f32);
            Self { count, columns, cell: vec2(width, width / TILE_ASPECT) }
        };
        // Of equals, the last is taken: the one with fewest columns, whose rows are most even.
        let grids = (1..=count.max(1)).rev().map(with_columns);
        grids.max_by(|one, other| one.cell.x.total_cmp(&other.cell.x)).expect("there is a grid of one column")
    }

    fn size(&self) -> Vec2 {
        self.cell * vec2(self.columns as f32, self.count.div_ceil(self.columns) as f32)
    }

    /// Each row is centred in `area`, so that a short last row is too.
    fn tiles(&self, area: Rect) -> Vec<Rect> {
        let tile = |index: usize| {
            let (row, column) = (index / self.columns, index % self.columns);
            let in_row = self.columns.min(self.count - row * self.columns);
            let offset = vec2(column as f32 - in_row as f32 / 2.0, row as f32) * self.cell
                - vec2(0.0, self.size().y / 2.0);
            Rect::from_min_size(area.center() + offset, self.cell).shrink(TILE_GAP / 2.0)
        };
        (0..self.count).map(tile).collect()
    }
}

/// A small picture of one player's world, in a frame with their name and score.
pub(super) struct Tile<'a> {
    pub(super) rect: Rect,
    pub(super) seat: usize,
    pub(super) player: &'a Player,
    pub(super) score: Score,
    pub(super) is_own: bool,
}

impl Tile<'_> {
    pub(super) fn show(&self, ui: &Ui, paint: impl FnOnce(Rect)) {
        let Self { rect, player, .. } = *self;
        let canvas = Canvas::new(ui.painter().clone());
        let size = (rect.width() / 11.0).clamp(12.0, 20.0).round();
        let is_narrow = rect.width() < 10.0 * size;
        let caption = rect
            .with_min_y(rect.bottom() - size * if is_narrow { 2.5 } else { 1.9 })
            .shrink2(vec2(0.6 * size, 0.0));
        let picture = rect.shrink(TILE_BORDER).with_max_y(caption.top());
        let (fill, corner) = (if self.is_own { RAISED } else { PANEL }, 0.6 * size);
        canvas.rect(rect.translate(vec2(0.0, 3.0)), corner + TILE_BORDER, look::seat_color(self.seat));
        canvas.rect(rect, corner + TILE_BORDER, fill);
        paint(picture);
        self.show_state(&canvas, picture);
        round_off(ui, picture, corner, fill);

        let name = Text::new(&player.name, size).color(TEXT);
        let score = Text::new(grouped(self.score), size).color(GOLD);
        if is_narrow {
            canvas.text(caption.center() - vec2(0.0, 0.55 * size), name.max_width(caption.width()));
            canvas.text(caption.center() + vec2(0.0, 0.55 * size), score);
        } else {
            let left = canvas.text(caption.right_center(), score.align(Align2::RIGHT_CENTER)).left();
            canvas.text(
                caption.left_center(),
                name.align(Align2::LEFT_CENTER).max_width(left - caption.left() - size / 2.0),
            );
        }
    }

    fn show_state(&self, canvas: &Canvas, picture: Rect) {
        let radius = (0.2 * picture.width()).min(44.0);
        match (self.player.placing, self.player.presence) {
            (Some(placing), _) => {
                canvas.rect(picture, 0.0, NIGHT.gamma_multiply(if placing.won { 0.0 } else { 0.55 }));
                medal(canvas, picture.center(), radius, placing.place.into());
            }
            (None, Presence::Here) => {}
            (None, absence) => {
                let word = if absence == Presence::Away { "Away" } else { "Left" };
                canvas.rect(picture, 0.0, NIGHT.gamma_multiply(0.4));
                canvas.text(picture.center(), Text::new(word, radius.round()).outline(2.5, CORAL));
            }
        }
    }
}

/// The seconds before a round, each of which pops up, and then "Go!".
pub(super) fn countdown(ui: &Ui, stage: Rect, time: Seconds, is_still: bool) {
    const GO_SECONDS: f32 = 0.6;
    let (time, canvas) = (time as f32, Canvas::new(ui.painter().clone()));
    if time >= GO_SECONDS {
        return;
    }
    let (word, age) = if time < 0.0 {
        (format!("{}", -time.floor()), time - time.floor())
    } else {
        ("Go!".to_owned(), time / GO_SECONDS)
    };
    let pop = if is_still { 1.0 } else { easing::back_out((4.0 * age).min(1.0)) };
    let size = (0.3 * stage.size().min_elem()).min(150.0).round();
    let text = Text::new(word, size)
        .color(if time < 0.0 { Color32::WHITE } else { GOLD })
        .outline(size / 16.0, NIGHT);
    canvas.text(
        pos2(stage.center().x, stage.center().y - 0.05 * stage.height()),
        text.scaled(pop).faded((5.0 * (1.0 - age)).min(1.0)),
    );
}

/// A line of news near the foot of `area`, which takes no input.
pub(super) fn banner(ctx: &Context, area: Rect, words: &str) {
    let anchor = area.center_bottom() - vec2(0.0, 1.5 * MARGIN);
    let layer = Area::new(Id::unique(words)).order(Order::Foreground).interactable(false);
    layer.pivot(Align2::CENTER_BOTTOM).fixed_pos(anchor).show(ctx, |ui| {
        ui.set_max_width((area.width() - 4.0 * MARGIN).min(520.0));
        let frame = Frame::new()
            .fill(WELL.gamma_multiply(0.92))
            .corner_radius(16)
            .inner_margin(Margin::symmetric(16, 10));
        frame.show(ui, |ui| ui.add(egui::Label::new(words).wrap().halign(egui::Align::Center)));
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_opponent_is_on_screen_and_clear_of_the_stage_and_of_each_other() {
        for size in [vec2(390.0, 844.0), vec2(844.0, 390.0), vec2(1180.0, 760.0), vec2(350.0, 350.0)] {
            for others in 1..=4 {
                let screen = Rect::from_min_size(pos2(0.0, 40.0), size);
                let Arena { stage, tiles } = Arena::with_stage(screen, others);
                assert!(tiles.len() == others && stage.area() > 0.65 * screen.area());
                for (index, tile) in tiles.iter().enumerate() {
                    let is_clear =
                        tiles[..index].iter().chain([&stage]).all(|other| !other.intersects(*tile));
                    assert!(screen.contains_rect(*tile) && is_clear, "{others} others on {size}");
                }
            }
        }
    }
}
