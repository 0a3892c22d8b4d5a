use carom_physics::{Body, BodyId, Config, Kind, Material, Shape, Vec2, World};
use physics_scenes::{Engine, Laws, Outline, Point, Thing};

pub struct Carom {
    world: World,
    material: Material,
}

impl Engine for Carom {
    type Handle = BodyId;

    fn new(Laws { gravity, friction, restitution, bounce_speed }: Laws) -> Self {
        let gravity = Vec2::new(0.0, -gravity);
        let config =
            Config { gravity, bounce_speed, sleep_speed: 0.0, continuous: false, ..Config::default() };
        Self { world: World::new(config).expect("sane laws"), material: Material { friction, restitution } }
    }

    fn add(&mut self, thing: &Thing) -> BodyId {
        let kind = if thing.is_fixed { Kind::Fixed } else { Kind::Free };
        let shape = match thing.outline {
            Outline::Circle { radius } => Shape::Circle(radius),
            Outline::Box { half } => Shape::Box(half.into()),
        };
        let at_rest = Body::new(kind, shape, thing.position.into());
        self.world
            .add(Body { velocity: thing.velocity.into(), material: self.material, ..at_rest })
            .expect("a sane body")
    }

    fn remove(&mut self, handle: BodyId) {
        self.world.remove(handle);
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn motion(&self, handle: BodyId) -> (Point, Point) {
        let body = self.world.body(handle).expect("a living body");
        (body.position.into(), body.velocity.into())
    }
}
