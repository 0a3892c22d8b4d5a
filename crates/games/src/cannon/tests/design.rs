//! Measures the campaign: that a person can solve each scene, and not without its idea.

use std::sync::Arc;

use super::super::campaign;
use super::super::scene::{Material, Scene};
use super::super::survey::{Shot, Survey};

#[derive(Clone, Copy, Debug)]
enum Idea {
    Lob,
    Flat,
    Wind,
    Bank,
    Swamp,
    Timing,
}

fn ideas_of(index: usize) -> &'static [Idea] {
    use Idea::{Bank, Flat, Lob, Swamp, Timing, Wind};
    match index + 1 {
        1 => &[],
        2 | 3 => &[Lob],
        4 => &[Flat],
        5..=7 => &[Wind],
        8 => &[Wind, Timing],
        9..=12 | 27 => &[Bank],
        13..=15 => &[Swamp],
        16 => &[Swamp, Bank],
        17..=19 | 21..=24 => &[Timing],
        20 | 29 => &[Timing, Bank],
        25 => &[Wind, Bank],
        26 => &[Wind, Swamp],
        28 => &[Wind, Timing],
        _ => &[Wind, Bank, Swamp, Timing],
    }
}

/// How often a player who does without `idea` hits anyway, from 0 to 1.
fn success_without(idea: Idea, scene: &Scene, survey: &mut Survey, work: u32) -> f32 {
    let hits: Vec<Shot> = survey.hits().map(|&(shot, _)| shot).collect();
    let share = |count: usize| count as f32 / hits.len() as f32;
    let mut altered = scene.clone();
    match idea {
        Idea::Timing => return best_share_of_cycle(scene, survey),
        Idea::Flat => return share(hits.iter().filter(|shot| shot.aim.degrees() > 40.0).count()),
        Idea::Bank => {
            // Solutions that survive when rubber swallows the shell never needed it.
            let rubber = altered.pieces.iter_mut().filter(|piece| piece.material == Material::Rubber);
            rubber.for_each(|piece| piece.material = Material::Swamp);
            let mut unbanked = Survey::new(Arc::new(altered), 0);
            return share(hits.iter().filter(|&&shot| unbanked.fly(shot).outcome.is_hit()).count());
        }
        Idea::Lob => altered.pieces.clear(),
        Idea::Wind => (altered.wind.steady, altered.wind.swing) = (0.0, 0.0),
        Idea::Swamp => {
            altered.pieces.retain(|piece| piece.material != Material::Swamp);
            altered.ground = Material::Earth;
        }
    }
    // The best shot for the scene as that player sees it, fired in the real one.
    let naive = Survey::new(Arc::new(altered), work).kindest_shot();
    naive.map_or(0.0, |(shot, _)| survey.repeat_chance(shot, 100))
}

/// Of the aims that solve the scene, the largest share of its cycle for which one of them does.
fn best_share_of_cycle(scene: &Scene, survey: &mut Survey) -> f32 {
    const MOMENTS: u32 = 24;
    let aims: Vec<_> = survey.hits().map(|(shot, _)| shot.aim).take(60).collect();
    let hits = |&aim: &_| {
        let waits = (0..MOMENTS).map(|moment| moment * scene.longest_period() / MOMENTS);
        waits.filter(|&wait| survey.fly(Shot { aim, wait }).outcome.is_hit()).count()
    };
    aims.iter().map(hits).max().unwrap_or(0) as f32 / MOMENTS as f32
}

fn measure_campaign(work: u32) {
    for (index, entry) in campaign::scenes().iter().enumerate() {
        let mut survey = Survey::new(entry.scene.clone(), work);
        let (shot, chance) = survey.kindest_shot().unwrap_or_else(|| panic!("{} has no solution", entry.id));
        let (degrees, percent) = survey.window(shot);
        print!("{:>2} {:<16} {degrees:4.1}° x {percent:4.1}%, repeated {chance:.2}", index + 1, entry.id);
        assert!(chance >= 0.5, "{} is too exact for a person", entry.id);
        for &idea in ideas_of(index) {
            let success = success_without(idea, &entry.scene, &mut survey, work);
            print!("; without {idea:?} {success:.2}");
            let most = if matches!(idea, Idea::Timing) { 0.7 } else { 0.25 };
            assert!(success <= most, "{} does not need {idea:?}", entry.id);
        }
        println!();
    }
}

#[test]
fn every_scene_suits_a_person_and_needs_its_idea() {
    measure_campaign(400_000);
}

#[test]
#[ignore = "soak"]
fn soak_cannon_scenes_measured_closely() {
    measure_campaign(4_000_000);
}
