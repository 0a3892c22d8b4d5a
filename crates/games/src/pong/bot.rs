//! Bots that play as people do: late, a little off, and worse against a fast ball.

use carom_core::{Rng, Seat, Skill, Tick};

use super::court::{self, CENTRE, HEIGHT};
use super::{Input, Pong, Position, Side};

struct Person {
    /// From the start of a flight until the hand starts to move.
    reaction: Tick,
    /// The standard deviation, in u, with which even a slow ball is misjudged.
    aim_error: f32,
    /// u a tick.
    hand_speed: f32,
}

impl Person {
    fn of(skill: Skill) -> Self {
        match skill {
            Skill::Easy => Self { reaction: 24, aim_error: 3.0, hand_speed: 0.8 },
            Skill::Normal => Self { reaction: 17, aim_error: 1.6, hand_speed: 1.3 },
            Skill::Hard => Self { reaction: 11, aim_error: 0.8, hand_speed: 2.0 },
        }
    }
}

/// What the ball covers in a reaction time cannot be corrected for. This share of it is error.
const BLIND_ERROR: f32 = 0.1;
/// The share of the way to its target that a hand covers in a tick, up to its top speed.
const HAND_EASING: f32 = 0.25;
/// Players angle their returns with up to this share of the paddle's reach.
const BOLDNESS: f32 = 0.4;

pub struct Bot {
    person: Person,
    seat: Seat,
    rng: Rng,
    flight: Option<u16>,
    watched: Tick,
    /// Where the hand is and where it is going. It starts where the paddle is.
    hand: Option<f32>,
    target: f32,
}

impl Bot {
    fn plan(&mut self, game: &Pong) -> f32 {
        let blind = game.ball.velocity.length() * self.person.reaction as f32 * BLIND_ERROR;
        let deviation = (self.person.aim_error * self.person.aim_error + blind * blind).sqrt();
        // Three uniform numbers add up to a bell with a standard deviation of 1.
        let bell: f32 = (0..3).map(|_| self.rng.between(-1.0, 1.0)).sum();
        let aim = self.rng.between(-BOLDNESS, BOLDNESS) * court::reach(game.paddle_height());
        (court::arrival(&game.ball) + aim + bell * deviation).clamp(0.0, HEIGHT)
    }
}

impl carom_core::Bot<Pong> for Bot {
    fn new(skill: Skill, seat: Seat, rng: Rng) -> Self {
        Self { person: Person::of(skill), seat, rng, flight: None, watched: 0, hand: None, target: CENTRE.y }
    }

    fn input(&mut self, game: &Pong) -> Input {
        if self.flight.replace(game.flight) != Some(game.flight) {
            self.watched = 0;
        }
        self.watched += 1;
        if self.watched == self.person.reaction {
            let is_mine = game.player_of(Side::receiving(&game.ball)) == Some(self.seat);
            self.target = if is_mine && game.serve_in == 0 { self.plan(game) } else { CENTRE.y };
        }
        let paddle = &game.paddles[usize::from(self.seat)];
        let hand = self.hand.get_or_insert(paddle.y);
        *hand += ((self.target - *hand) * HAND_EASING).clamp(-self.person.hand_speed, self.person.hand_speed);
        Input { position: Position::from_y(*hand), seen: paddle.last_return, ..Input::default() }
    }
}
