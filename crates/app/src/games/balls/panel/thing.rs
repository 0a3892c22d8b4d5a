use carom_games::balls::{Command, Id, MAX_SPEED, RADII, Shape, Thing, View};

use super::super::BallsCabinet;
use super::super::hand::Tool;
use super::widgets::Form;
use crate::draw::grouped;
use crate::ui::{self, Button, icons};

/// The ends of the sliders. A field takes more.
const USUAL_RADIUS: f32 = 100.0;
const USUAL_SPEED: f32 = 600.0;

impl BallsCabinet {
    pub(super) fn thing_page(&mut self, form: &mut Form, view: &View) {
        match self.hand.selected.and_then(|id| Some((id, view.thing(id)?))) {
            Some((id, thing)) => self.edit_selected(form, id, thing),
            None => self.edit_brush(form),
        }
    }

    fn edit_selected(&mut self, form: &mut Form, id: Id, mut thing: Thing) {
        form.heading(&format!("{}{} {id}", thing.noun()[..1].to_uppercase(), &thing.noun()[1..]));
        let mass = if thing.fixed {
            "fixed".to_owned()
        } else {
            format!("mass {}", grouped(thing.shape.area() as i64))
        };
        ui::note(form.ui, &format!("At ({:.0}, {:.0}), {mass}", thing.position.x, thing.position.y));
        if edit_looks(form, &mut thing) {
            self.orders.give(Command::Restyle {
                id,
                shape: thing.shape,
                color: thing.color,
                fixed: thing.fixed,
            });
        }
        if self.edit_velocity(form, &mut thing) {
            self.orders.give(Command::Throw { id, velocity: thing.velocity });
        }
        match form.buttons([Button::new("Delete").icon(icons::TRASH), Button::new("Done")]) {
            Some(0) => self.orders.give(Command::Remove(id)),
            Some(_) => self.hand.selected = None,
            None => {}
        }
    }

    fn edit_brush(&mut self, form: &mut Form) {
        let before = *self.hand.brush_mut();
        let mut thing = before;
        form.heading(if thing.is_round() { "New ball" } else { "New box" });
        ui::note(
            form.ui,
            match self.hand.tool {
                Tool::Ball | Tool::Box => "Press to add one. Drag to throw it.",
                Tool::Hand | Tool::Eraser => "To change a thing, tap it with the hand.",
            },
        );
        let is_changed = edit_looks(form, &mut thing) | self.edit_velocity(form, &mut thing);
        self.hand.brush.cycles_colors &= thing.color == before.color;
        *self.hand.brush_mut() = thing;
        if is_changed && self.hand.tool != Tool::Box {
            self.choose(Tool::Ball);
        }
        match form.buttons([Button::new("Scatter ten"), Button::new("Clear").icon(icons::TRASH)]) {
            Some(0) => self.orders.give(Command::Scatter(10)),
            Some(_) => self.orders.give(Command::Clear),
            None => {}
        }
    }

    fn edit_velocity(&mut self, form: &mut Form, thing: &mut Thing) -> bool {
        if thing.fixed {
            return false;
        }
        let rest = form.row("Velocity", 70.0);
        let mut way = usize::from(self.panel.is_velocity_polar);
        ui::stepper(&mut form.within(rest), "Velocity by", &mut way, &["dx and dy", "angle and speed"]);
        self.panel.is_velocity_polar = way == 1;
        if self.panel.is_velocity_polar {
            return form.polar("Speed", &mut thing.velocity, self.panel.angle(0), USUAL_SPEED, MAX_SPEED);
        }
        let mut axis = |label, speed| form.number(label, speed, -USUAL_SPEED..=USUAL_SPEED, 5.0, MAX_SPEED);
        axis("dx", &mut thing.velocity.x) | axis("dy", &mut thing.velocity.y)
    }
}

fn edit_looks(form: &mut Form, thing: &mut Thing) -> bool {
    let (least, most) = (*RADII.start(), *RADII.end());
    let is_resized = match &mut thing.shape {
        Shape::Circle(radius) => form.number("Radius", radius, least..=USUAL_RADIUS, 1.0, most),
        Shape::Box(half) => {
            let mut size = *half * 2.0;
            let mut side =
                |label, length| form.number(label, length, 2.0 * least..=4.0 * USUAL_RADIUS, 1.0, 2.0 * most);
            let is_changed = side("Width", &mut size.x) | side("Height", &mut size.y);
            *half = size / 2.0;
            is_changed
        }
        Shape::Segment(_) => return form.color(&mut thing.color),
    };
    is_resized | form.color(&mut thing.color) | form.switch("Fixed in place", &mut thing.fixed)
}
