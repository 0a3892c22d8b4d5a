use glam::Vec2;

use crate::store::{Bodies, Slot};
use crate::{Event, Shape};

/// A sensor and a free body near it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Watch {
    pub(crate) sensor: Slot,
    pub(crate) body: Slot,
    pub(crate) inside: bool,
}

impl Watch {
    pub(crate) fn new(sensor: Slot, body: Slot) -> Self {
        Self { sensor, body, inside: false }
    }

    /// Reports what changes as the body moves by `travel` relative to the sensor.
    pub(crate) fn update(&mut self, bodies: &Bodies, travel: Vec2, events: &mut Vec<Event>) {
        let (sensor, body) = (bodies.traits(self.sensor).shape, bodies.traits(self.body).shape);
        let offset = bodies.position(self.body) - bodies.position(self.sensor);
        let ends_inside = sensor.gap(body, offset + travel).distance < 0.0;
        if !self.inside && (ends_inside || crosses(sensor, body, offset, travel)) {
            self.inside = true;
            events.push(Event::Entered { sensor: bodies.id(self.sensor), body: bodies.id(self.body) });
        }
        if !ends_inside {
            self.leave(bodies, events);
        }
    }

    pub(crate) fn leave(&mut self, bodies: &Bodies, events: &mut Vec<Event>) {
        if std::mem::take(&mut self.inside) {
            events.push(Event::Left { sensor: bodies.id(self.sensor), body: bodies.id(self.body) });
        }
    }
}

fn crosses(sensor: Shape, body: Shape, offset: Vec2, travel: Vec2) -> bool {
    sensor.at(Vec2::ZERO).sweep(offset, body.inner_radius(), travel).is_some()
}
