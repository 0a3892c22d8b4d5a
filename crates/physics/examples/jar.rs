//! Drops balls into a jar, prints their hardest knocks, and waits for the heap to fall asleep.

use carom_physics::{Aabb, Body, Config, Error, Event, Material, Vec2, World};

fn main() -> Result<(), Error> {
    let gravity = Vec2::new(0.0, -10.0);
    let mut world = World::new(Config { gravity, spin_damping: 1.0, ..Config::default() })?;
    world.add(Body::wall(Aabb::new(Vec2::new(-1.0, -1.0), Vec2::new(5.0, 0.0))))?;
    for x in [0.0, 4.0] {
        world.add(Body::segment(Vec2::new(x, 0.0), Vec2::new(x, 10.0)))?;
    }

    let material = Material { friction: 0.3, restitution: 0.2 };
    for tag in 0..40 {
        let center = Vec2::new(0.6 + 0.4 * (tag * 3 % 8) as f32, 8.0);
        world.add(Body { material, tag, ..Body::circle(center, 0.2 + 0.07 * (tag % 5) as f32) })?;
        for _ in 0..30 {
            world.step();
            for event in world.events() {
                if let Event::Hit { point, speed: speed @ 10.0.., .. } = event {
                    println!("{:5.2} s: a knock of {speed:.1} m/s at {point:.1}", world.age());
                }
            }
        }
    }

    while !world.is_still() {
        world.step();
    }
    let deepest = world.contacts().map(|contact| contact.overlap).fold(0.0, f32::max);
    println!("{:5.2} s: asleep, with no overlap deeper than {:.1} mm", world.age(), deepest * 1000.0);
    Ok(())
}
