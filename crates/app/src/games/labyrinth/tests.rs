use carom_core::replay::{Recorder, Replay};
use carom_core::{Bot, Game, Setup, Skill};
use carom_games::labyrinth::Labyrinth;
use carom_physics::grid::cell_at;

use super::LabyrinthCabinet;
use crate::games::Cabinet;

#[test]
fn a_resumed_game_remembers_where_it_has_been_and_no_more() {
    let setup = Setup::new::<Labyrinth>(&Labyrinth::INFO.modes[1], 4);
    let mut game: Labyrinth = setup.start().unwrap();
    let mut recorder = Recorder::new(&setup, Vec::new(), &game);
    let (mut bot, mut walked) = (Skill::Hard.bot::<Labyrinth>(0, 4), Vec::new());
    for _ in 0..400 {
        let inputs = [bot.input(&game)];
        game.tick(&inputs);
        recorder.record(&inputs, &game);
        walked.push(cell_at(game.view().hunters[0].position()));
    }
    let replay = Replay::open(recorder.file(&recorder.summary(&game))).unwrap();

    let mut cabinet = LabyrinthCabinet::default();
    cabinet.recall(&replay, &game.frame(400));
    let explored = &cabinet.world.unwrap().1.site.explored;
    assert!(walked[0] != walked[380] && walked[..380].iter().all(|&cell| explored.get(cell)));
    assert!(2 * explored.values().iter().filter(|&&is_known| is_known).count() < explored.values().len());
}
