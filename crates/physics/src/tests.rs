//! The invariants that cannot be seen from outside. Behaviour is tested in `tests/`.

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::Level;
use proptest::prelude::*;

use crate::pairs::Bounds;
use crate::store::Slot;
use crate::{Body, BodyId, Config, Kind, Material, Shape, Vec2, World};

#[derive(Clone, Debug)]
enum Edit {
    Add(Body),
    Remove(usize),
    Move(usize, Vec2),
    Throw(usize, Vec2),
    Resize(usize, f32),
    Weigh(usize, f32),
}

fn vector(reach: f32) -> impl Strategy<Value = Vec2> {
    (-reach..reach, -reach..reach).prop_map(Vec2::from)
}

fn size() -> impl Strategy<Value = f32> {
    prop_oneof![20 => 0.2f32..0.5, 2 => 0.01f32..1.5, 1 => 1.5f32..6.0]
}

fn body() -> impl Strategy<Value = Body> {
    let half = || (size(), size()).prop_map(Vec2::from);
    let shape = prop_oneof![
        10 => size().prop_map(|radius| (Kind::Free, Shape::Circle(radius))),
        1 => size().prop_map(|radius| (Kind::Driven, Shape::Circle(radius))),
        1 => half().prop_map(|half| (Kind::Free, Shape::Box(half))),
        1 => half().prop_map(|half| (Kind::Fixed, Shape::Box(half))),
        1 => half().prop_map(|half| (Kind::Fixed, Shape::Segment(half))),
    ];
    let position = prop_oneof![200 => vector(12.0), 1 => vector(1e7)];
    (shape, position, vector(8.0), 0.0f32..=1.0, prop::bool::weighted(0.03)).prop_map(
        |((kind, shape), position, velocity, restitution, sensor)| Body {
            velocity: if kind == Kind::Fixed { Vec2::ZERO } else { velocity },
            material: Material { friction: 0.3, restitution },
            sensor,
            ..Body::new(kind, shape, position)
        },
    )
}

fn edit() -> impl Strategy<Value = Edit> {
    let which = || 0..1000usize;
    prop_oneof![
        body().prop_map(Edit::Add),
        which().prop_map(Edit::Remove),
        (which(), vector(12.0)).prop_map(|(which, to)| Edit::Move(which, to)),
        (which(), vector(400.0)).prop_map(|(which, velocity)| Edit::Throw(which, velocity)),
        (which(), size()).prop_map(|(which, radius)| Edit::Resize(which, radius)),
        (which(), 1e-3f32..1e3).prop_map(|(which, mass)| Edit::Weigh(which, mass)),
    ]
}

/// Starting bodies, and the edits before each step.
fn story() -> impl Strategy<Value = (Vec<Body>, Vec<Vec<Edit>>)> {
    use prop::collection::vec;
    (vec(body(), 1..200), vec(vec(edit(), 0..3), 60))
}

fn begin(bodies: &[Body]) -> (World, Vec<BodyId>) {
    let mut world = World::new(Config { damping: 6.0, sleep_speed: 0.5, ..Config::default() }).unwrap();
    let ids = bodies.iter().map(|&body| world.add(body).unwrap()).collect();
    (world, ids)
}

/// Some edits name a removed body or the wrong kind, and must be refused without harm.
fn apply(world: &mut World, ids: &mut Vec<BodyId>, edits: &[Edit]) {
    for edit in edits {
        let id = |which: usize| ids[which % ids.len()];
        match *edit {
            Edit::Add(body) => ids.extend(world.add(body)),
            Edit::Remove(which) => drop(world.remove(id(which))),
            Edit::Move(which, to) => drop(world.set_position(id(which), to)),
            Edit::Throw(which, velocity) => drop(world.set_velocity(id(which), velocity)),
            Edit::Resize(which, radius) => drop(world.set_radius(id(which), radius)),
            Edit::Weigh(which, mass) => drop(world.set_mass(id(which), mass)),
        }
    }
}

fn pairs_by_brute_force(world: &World) -> Vec<[Slot; 2]> {
    let bounds = Bounds::new(&world.broad.bounds, &world.bodies);
    let slots: BTreeSet<Slot> = world.bodies.living().collect();
    let all = slots.iter().flat_map(|&a| slots.iter().map(move |&b| [a, b]));
    all.filter(|&[a, b]| {
        let (first, second) = (world.bodies.traits(a), world.bodies.traits(b));
        let collide = !first.sensor && !second.sensor && (first.is_free() || second.is_free());
        a < b && collide && bounds.overlap(a, b)
    })
    .collect()
}

fn bits(world: &World) -> Vec<u32> {
    let records = world.bodies.places.iter().chain(&world.bodies.velocities);
    records.flatten().map(|value| value.to_bits()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_pairs_are_those_whose_bounds_overlap((bodies, steps) in story()) {
        let (mut world, mut ids) = begin(&bodies);
        for edits in steps {
            apply(&mut world, &mut ids, &edits);
            world.step();
            let pairs = world.graph.pairs().chain(world.sleep.pairs.iter().copied());
            let mut pairs: Vec<_> = pairs.map(|pair| [pair.a.min(pair.b), pair.a.max(pair.b)]).collect();
            pairs.sort_unstable();
            prop_assert_eq!(pairs, pairs_by_brute_force(&world));
        }
    }

    #[test]
    fn a_batch_holds_each_free_body_once_and_no_sleeper((bodies, steps) in story()) {
        let (mut world, mut ids) = begin(&bodies);
        for edits in steps {
            apply(&mut world, &mut ids, &edits);
            world.step();
            for batch in world.graph.batches() {
                let mut seen = BTreeSet::new();
                for &slot in batch.a.iter().chain(&batch.b).filter(|&&slot| world.bodies.traits(slot).is_free()) {
                    prop_assert!(seen.insert(slot) && !world.sleep.is_asleep(slot));
                }
            }
        }
    }

    /// In these tests a few dozen bodies are enough to be reordered, and cut into regions.
    #[test]
    fn the_wave_gives_the_bits_of_one_whole_stage_after_another((bodies, steps) in story()) {
        let (mut world, mut ids) = begin(&bodies);
        for edits in steps {
            apply(&mut world, &mut ids, &edits);
            // A longer reach would also follow lively bounces further.
            ids.iter().for_each(|&id| drop(world.set_material(id, Material { friction: 0.3, restitution: 0.4 })));
            let mut clone = world.clone();
            clone.graph.reach = clone.bodies.slots();
            clone.step();
            world.step();
            prop_assert_eq!(bits(&world), bits(&clone));
        }
    }

    #[test]
    fn reordering_changes_nothing_that_a_handle_sees((bodies, steps) in story()) {
        let seen = |world: &World| {
            let by_handle = |(id, _)| (id, (world.body(id), world.is_asleep(id)));
            let bodies: BTreeMap<_, _> = world.bodies().map(by_handle).collect();
            (bodies, world.touching().collect::<BTreeSet<_>>())
        };
        let (mut world, mut ids) = begin(&bodies);
        for edits in steps {
            apply(&mut world, &mut ids, &edits);
            world.step();
            let before = seen(&world);
            world.tidy();
            prop_assert_eq!(seen(&world), before);
        }
    }

    #[test]
    fn a_clone_on_the_oldest_instruction_set_gives_the_same_finite_bits((bodies, steps) in story()) {
        let (mut world, mut ids) = begin(&bodies);
        for edits in steps {
            apply(&mut world, &mut ids, &edits);
            let mut clone = world.clone();
            clone.step_on(Level::baseline());
            world.step();
            prop_assert_eq!(bits(&world), bits(&clone));
            prop_assert_eq!(world.events(), clone.events());
            prop_assert!(bits(&world).into_iter().all(|bits| f32::from_bits(bits).is_finite()));
        }
    }
}
