use boxdd_sys::ffi::*;
use physics_scenes::{Engine, Laws, Outline, Point, Thing};

/// The world lasts as long as the process, which runs one scene.
pub struct Box2d {
    world: b2WorldId,
    laws: Laws,
}

fn vector([x, y]: Point) -> b2Vec2 {
    b2Vec2 { x, y }
}

// SAFETY, for each call below: Box2D is used from one thread, every definition starts from its
// default, and Box2D copies what a pointer refers to. A scene uses no handle after removing it.
impl Engine for Box2d {
    type Handle = b2BodyId;

    fn new(laws: Laws) -> Self {
        let definition = b2WorldDef {
            gravity: vector([0.0, -laws.gravity]),
            restitutionThreshold: laws.bounce_speed,
            enableSleep: false,
            enableContinuous: false,
            ..unsafe { b2DefaultWorldDef() }
        };
        Self { world: unsafe { b2CreateWorld(&definition) }, laws }
    }

    fn add(&mut self, thing: &Thing) -> b2BodyId {
        let (mut body, mut shape) = unsafe { (b2DefaultBodyDef(), b2DefaultShapeDef()) };
        body.type_ = if thing.is_fixed { b2BodyType_b2_staticBody } else { b2BodyType_b2_dynamicBody };
        body.position = vector(thing.position);
        body.linearVelocity = vector(thing.velocity);
        body.motionLocks.angularZ = matches!(thing.outline, Outline::Box { .. });
        shape.material.friction = self.laws.friction;
        shape.material.restitution = self.laws.restitution;
        unsafe {
            let id = b2CreateBody(self.world, &body);
            match thing.outline {
                Outline::Circle { radius } => {
                    b2CreateCircleShape(id, &shape, &b2Circle { center: vector([0.0; 2]), radius })
                }
                Outline::Box { half: [x, y] } => b2CreatePolygonShape(id, &shape, &b2MakeBox(x, y)),
            };
            id
        }
    }

    fn remove(&mut self, handle: b2BodyId) {
        unsafe { b2DestroyBody(handle) }
    }

    fn step(&mut self) {
        unsafe { b2World_Step(self.world, 1.0 / 60.0, 4) }
    }

    fn motion(&self, handle: b2BodyId) -> (Point, Point) {
        let (position, velocity) = unsafe { (b2Body_GetPosition(handle), b2Body_GetLinearVelocity(handle)) };
        ([position.x, position.y], [velocity.x, velocity.y])
    }
}
