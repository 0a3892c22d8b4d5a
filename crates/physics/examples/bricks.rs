//! Bounces one ball through a row of bricks with the `cast` module, which needs no world.

use carom_physics::cast::{Ball, Obstacle, Response, advance};
use carom_physics::{Aabb, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Piece {
    Wall,
    Brick(u8),
}

fn main() {
    let corners = [Vec2::ZERO, Vec2::new(80.0, 0.0), Vec2::new(80.0, 60.0), Vec2::new(0.0, 60.0)];
    let walls = (0..4).map(|side| (Piece::Wall, Obstacle::Segment(corners[side], corners[(side + 1) % 4])));
    let bricks = (0..8).map(|column| {
        let center = Vec2::new(5.0 + 10.0 * f32::from(column), 50.0);
        (Piece::Brick(column), Obstacle::Box(Aabb::around(center, Vec2::new(5.0, 2.0))))
    });
    let mut pieces: Vec<_> = walls.chain(bricks).collect();
    let mut ball = Ball { position: Vec2::new(40.0, 10.0), velocity: Vec2::new(70.0, 110.0), radius: 1.5 };

    for tick in 0..600 {
        let mut broken = Vec::new();
        advance(&mut ball, 1.0 / 60.0, &pieces, |impact| {
            if let Piece::Brick(column) = impact.key {
                println!("tick {tick}: brick {column} breaks at {:.1}", impact.point());
                broken.push(impact.key);
            }
            Response::Reflect
        });
        pieces.retain(|(piece, _)| !broken.contains(piece));
    }
}
