//! `physics-peers ENGINE CASE SEED` runs the case's scene, and prints its samples as JSON.

mod box2d;
mod rapier;

use physics_scenes::{Scene, run};

fn main() {
    let [_, engine, case, seed] = &std::env::args().collect::<Vec<_>>()[..] else {
        panic!("expected ENGINE CASE SEED")
    };
    let scene = Scene::all().find(|scene| scene.cases.contains(&case.as_str())).expect("a known case");
    let seed = seed.parse().expect("a whole number");
    let samples = match engine.as_str() {
        "rapier" => run::<rapier::Rapier>(&[scene], seed),
        "box2d" => run::<box2d::Box2d>(&[scene], seed),
        _ => panic!("unknown engine {engine}"),
    };
    println!("{}", serde_json::to_string(&samples[0]).expect("samples serialise"));
}
