//! `physics-peers ENGINE CASE SEED` runs the case's scene, and prints its samples as JSON.

mod box2d;
mod rapier;

use physics_scenes::Scene;

fn main() {
    let [_, engine, case, seed] = &std::env::args().collect::<Vec<_>>()[..] else {
        panic!("expected ENGINE CASE SEED")
    };
    let scene = Scene::all().find(|scene| scene.cases.contains(&case.as_str())).expect("a known case");
    let seed = seed.parse().expect("a whole number");
    let samples = match engine.as_str() {
        "rapier" => scene.run::<rapier::Rapier>(seed),
        "box2d" => scene.run::<box2d::Box2d>(seed),
        _ => panic!("unknown engine {engine}"),
    };
    println!("{}", serde_json::to_string(&samples).expect("samples serialise"));
}
