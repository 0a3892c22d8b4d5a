//! Pointing at the world, by mouse, finger, keys or stick.

use std::collections::VecDeque;

use carom_games::balls::{Command, Grip, Id, MAX_SPEED, PALETTE, Shape, Thing, View};
use egui::{Color32, Pos2, Vec2};
use glam::Vec2 as Point;

use super::board::DEEP;
use super::layout::Lens;
use super::orders::Orders;
use super::overlays::{ARROW_SECONDS, paint_overlap, paint_velocity};
use super::things::{Marbles, Moment};
use crate::draw::{Canvas, Text};
use crate::ui::theme::{CORAL, GOLD, TEXT};

/// A press that strays less than this many points is a tap.
const TAP_SLOP: f32 = 7.0;
/// How far from a thing a press still catches it, in points.
const REACH: f32 = 10.0;
/// A fling has the pointer's mean velocity over this long.
const FLING_SECONDS: f32 = 0.09;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Hand,
    Ball,
    Box,
    Eraser,
}

/// Whichever device is pointing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub(super) position: Pos2,
    pub(super) is_down: bool,
}

#[derive(Clone, Copy)]
enum Gesture {
    Pan,
    Carry {
        id: Id,
        offset: Point,
        velocity_before: Point,
    },
    /// A new thing, whose velocity is being drawn.
    Place(Thing),
    Erase,
}

/// What the next new thing will be like.
pub(super) struct Brush {
    pub(super) ball: Thing,
    pub(super) block: Thing,
    /// Until a colour is chosen, each new thing takes the next one.
    pub(super) cycles_colors: bool,
}

impl Default for Brush {
    fn default() -> Self {
        let ball = Thing::new(Shape::Circle(18.0), Point::ZERO, PALETTE[0]);
        let block = Thing::new(Shape::Box(Point::new(30.0, 16.0)), Point::ZERO, PALETTE[3]);
        Self { ball, block, cycles_colors: true }
    }
}

#[derive(Default)]
pub(super) struct Hand {
    pub(super) tool: Tool,
    pub(super) brush: Brush,
    pub(super) selected: Option<Id>,
    /// Where it points, unless that is nowhere, as with a lifted finger.
    pub(super) position: Option<Pos2>,
    gesture: Option<Gesture>,
    start: Pos2,
    has_strayed: bool,
    /// Recent places, each with its age in seconds. Oldest first.
    path: VecDeque<(Point, f32)>,
}

impl Hand {
    pub(super) fn brush_mut(&mut self) -> &mut Thing {
        if self.tool == Tool::Box { &mut self.brush.block } else { &mut self.brush.ball }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub(super) fn cancel(&mut self) {
        (self.gesture, self.position) = (None, None);
    }

    /// Returns how far the picture is dragged.
    pub(super) fn follow(
        &mut self,
        touch: Touch,
        lens: Lens,
        view: &View,
        elapsed: f32,
        orders: &mut Orders,
    ) -> Vec2 {
        let slide = touch.position - self.position.replace(touch.position).unwrap_or(touch.position);
        let at = lens.to_world(touch.position);
        if touch.is_down && self.gesture.is_none() {
            (self.start, self.has_strayed, self.path) = (touch.position, false, VecDeque::new());
            self.gesture = Some(self.begin(at, lens, view));
            return Vec2::ZERO;
        }
        self.has_strayed |= touch.position.distance(self.start) > TAP_SLOP;
        self.remember(at, elapsed);
        match &mut self.gesture {
            Some(Gesture::Place(thing)) if self.has_strayed && !thing.fixed => {
                thing.velocity = ((at - thing.position) / ARROW_SECONDS).clamp_length_max(MAX_SPEED * 0.999);
            }
            Some(Gesture::Place(thing)) if self.has_strayed => thing.position = at,
            Some(Gesture::Erase) => {
                thing_at(view, at, lens).into_iter().for_each(|(id, _)| orders.give(Command::Remove(id)))
            }
            _ => {}
        }
        let is_panning = matches!(self.gesture, Some(Gesture::Pan));
        if let Some(gesture) = self.gesture.take_if(|_| !touch.is_down) {
            self.finish(gesture, view, orders);
        }
        if is_panning { slide } else { Vec2::ZERO }
    }

    pub(super) fn grip(&self, lens: Lens) -> Option<Grip> {
        let Some(Gesture::Carry { id, offset, .. }) = self.gesture else { return None };
        Some(Grip::new(
            id,
            lens.to_world(if self.has_strayed { self.position? } else { self.start }) + offset,
        ))
    }

    /// The thing that a press would catch.
    pub(super) fn target(&self, lens: Lens, view: &View) -> Option<Id> {
        thing_at(view, lens.to_world(self.position?), lens).map(|(id, _)| id)
    }

    fn begin(&mut self, at: Point, lens: Lens, view: &View) -> Gesture {
        match (self.tool, thing_at(view, at, lens)) {
            (Tool::Hand, Some((id, thing))) => {
                self.selected = Some(id);
                Gesture::Carry { id, offset: thing.position - at, velocity_before: thing.velocity }
            }
            (Tool::Hand, None) => Gesture::Pan,
            (Tool::Ball | Tool::Box, _) => Gesture::Place(Thing { position: at, ..*self.brush_mut() }),
            (Tool::Eraser, _) => Gesture::Erase,
        }
    }

    fn finish(&mut self, gesture: Gesture, view: &View, orders: &mut Orders) {
        match gesture {
            Gesture::Pan if !self.has_strayed => self.selected = None,
            // A tap only selects, so the thing goes on as it was.
            Gesture::Carry { id, velocity_before, .. } if view.running => {
                orders.give(Command::Throw {
                    id,
                    velocity: if self.has_strayed { self.fling() } else { velocity_before },
                });
            }
            Gesture::Place(thing) => {
                orders.give(Command::Add(thing));
                if self.brush.cycles_colors {
                    let next =
                        PALETTE.iter().position(|&color| color == thing.color).map_or(0, |index| index + 1);
                    self.brush_mut().color = PALETTE[next % PALETTE.len()];
                }
            }
            _ => {}
        }
    }

    fn remember(&mut self, at: Point, elapsed: f32) {
        self.path.iter_mut().for_each(|(_, age)| *age += elapsed);
        while self.path.get(1).is_some_and(|&(_, age)| age >= FLING_SECONDS) {
            self.path.pop_front();
        }
        self.path.push_back((at, 0.0));
    }

    fn fling(&self) -> Point {
        let Some(((from, seconds), (to, _))) = self.path.front().zip(self.path.back()) else {
            return Point::ZERO;
        };
        ((to - from) / seconds.max(1e-3)).clamp_length_max(MAX_SPEED)
    }

    pub(super) fn paint(&mut self, canvas: &Canvas, lens: Lens, moment: &Moment, marbles: &mut Marbles) {
        if let Some(thing) = self.selected.and_then(|id| moment.thing(id)) {
            paint_ring(canvas, lens, &thing, TEXT);
            paint_velocity(canvas, lens, &thing, GOLD);
        }
        let ghost = match (self.gesture, self.tool, self.position) {
            (Some(Gesture::Place(thing)), ..) => Some(thing),
            (None, Tool::Ball | Tool::Box, Some(at)) => {
                Some(Thing { position: lens.to_world(at), ..*self.brush_mut() })
            }
            _ => None,
        };
        if let Some(ghost) = ghost {
            let mut faint = canvas.clone();
            faint.painter.multiply_opacity(if self.is_busy() { 0.85 } else { 0.5 });
            marbles.paint_one(&faint, lens, &ghost);
            for thing in moment.things().filter(|thing| thing.aabb().overlaps(&ghost.aabb())).take(500) {
                paint_overlap(&faint, lens, &ghost, &thing);
            }
            paint_launch(canvas, lens, &ghost);
        } else if let Some(thing) =
            self.target(lens, moment.view).filter(|_| !self.is_busy()).and_then(|id| moment.thing(id))
        {
            paint_ring(
                canvas,
                lens,
                &thing,
                if self.tool == Tool::Eraser { CORAL } else { TEXT.gamma_multiply(0.45) },
            );
        }
    }
}

/// The nearest thing within reach.
fn thing_at(view: &View, at: Point, lens: Lens) -> Option<(Id, Thing)> {
    let reach = REACH / lens.scale;
    let near = view.things().filter(|(_, thing)| thing.aabb().grown(reach).contains(at));
    let gaps = near.map(|(id, thing)| (thing.shape.at(thing.position).gap(at, 0.0).distance, (id, thing)));
    gaps.filter(|(gap, _)| *gap < reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, found)| found)
}

fn paint_ring(canvas: &Canvas, lens: Lens, thing: &Thing, color: Color32) {
    let bounds = lens.rect(thing.position, thing.shape.half_size()).expand(5.0);
    if thing.is_round() {
        canvas.ring(bounds.center(), bounds.width() / 2.0 - 2.0, 2.0, color);
    } else {
        canvas.outline(bounds, 6.0, 2.0, color);
    }
}

fn paint_launch(canvas: &Canvas, lens: Lens, thing: &Thing) {
    if thing.velocity != Point::ZERO && !thing.fixed {
        paint_velocity(canvas, lens, thing, GOLD);
        let label = format!("{:.0} px/s at {:.0}°", thing.velocity.length(), degrees(thing.velocity));
        let above = lens.rect(thing.position, thing.shape.half_size()).center_top() - Vec2::Y * 16.0;
        canvas.text(above, Text::new(label, 15.0).color(GOLD).outline(2.0, DEEP));
    }
}

/// From +x towards +y, 0 to 360.
pub(super) fn degrees(vector: Point) -> f32 {
    vector.to_angle().to_degrees().rem_euclid(360.0)
}
