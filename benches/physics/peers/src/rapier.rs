use physics_scenes::{Engine, Laws, Outline, Point, Thing};
use rapier2d::prelude::*;

pub struct Rapier {
    world: PhysicsWorld,
    laws: Laws,
}

impl Engine for Rapier {
    type Handle = RigidBodyHandle;

    fn new(laws: Laws) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -laws.gravity);
        world.integration_parameters.max_ccd_substeps = 0;
        Self { world, laws }
    }

    fn add(&mut self, thing: &Thing) -> RigidBodyHandle {
        let body = if thing.is_fixed { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::dynamic() };
        let body = body.translation(thing.position.into()).linvel(thing.velocity.into()).can_sleep(false);
        let (body, collider) = match thing.outline {
            Outline::Circle { radius } => (body, ColliderBuilder::ball(radius)),
            Outline::Box { half: [x, y] } => (body.lock_rotations(), ColliderBuilder::cuboid(x, y)),
        };
        self.world.insert(body, collider.friction(self.laws.friction).restitution(self.laws.restitution)).0
    }

    fn remove(&mut self, handle: RigidBodyHandle) {
        self.world.remove_body(handle);
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn motion(&self, handle: RigidBodyHandle) -> (Point, Point) {
        let body = &self.world.bodies[handle];
        (body.translation().into(), body.linvel().into())
    }
}
