use carom_core::{Game, Setup};
use carom_games::cannon::tuning::FIELD_HEIGHT;
use carom_games::cannon::view::{Kind, Stage};
use carom_games::cannon::{Aim, Cannon, Input, campaign};
use egui::{Pos2, Rect, vec2};

use super::controls::Repeat;
use super::director::Director;
use super::layout::{Layout, place};
use super::{paths, sounds};
use crate::games::Viewer;

#[test]
fn dragging_the_handle_to_where_it_is_changes_nothing() {
    for (degrees, percent) in [(-20.0, 0.0), (33.3, 61.7), (90.0, 100.0), (180.0, 12.0)] {
        for facing in [-1.0, 1.0] {
            let aim = Aim::new(degrees, percent);
            assert_eq!(paths::aim_at(paths::handle(aim, facing), facing), aim);
        }
    }
}

#[test]
fn a_tap_is_one_step_and_a_hold_goes_as_far_at_any_refresh_rate() {
    let held = |seconds: f32, hertz: f32| {
        let mut repeat = Repeat::default();
        (0..(seconds * hertz) as u32).map(|_| repeat.steps(1.0, 0.0, 1.0 / hertz)).sum::<f32>()
    };
    assert_eq!(held(0.15, 60.0), 1.0);
    assert!(held(1.5, 60.0) > 50.0 && (held(1.5, 60.0) - held(1.5, 240.0)).abs() <= 2.0);
}

#[test]
fn every_scene_and_every_control_fit_on_any_screen_without_overlap() {
    let viewer = Viewer { seats: vec![0], ..Viewer::default() };
    let sizes = [
        vec2(700.0, 437.0),
        vec2(390.0, 844.0),
        vec2(320.0, 568.0),
        vec2(768.0, 1024.0),
        vec2(2560.0, 700.0),
    ];
    for entry in campaign::scenes().iter() {
        let stage = Stage { kind: Kind::Practice, scene: entry.scene.clone(), cards: Vec::new() };
        let bodies = stage.scene.pieces.iter().map(|piece| &piece.body).chain(&stage.scene.target);
        let places = bodies.flat_map(|body| (0..40).map(|step| place(body.pose(10 * step, 0.0).centre)));
        let field = Rect::from_points(&Vec::from_iter(places.chain([place(stage.scene.pivot(0))])));
        for size in sizes {
            let area = Rect::from_min_size(Pos2::ZERO, size);
            let layout = Layout::new(area, &stage, &viewer);
            let field = layout.camera.rect_to_screen(field.with_min_y(-FIELD_HEIGHT).with_max_y(0.0));
            let parts = [&[field, layout.fire, layout.reset, layout.scenes][..], &layout.dials].concat();
            for (index, part) in parts.iter().enumerate() {
                let fits =
                    area.expand(0.1).contains_rect(*part) && (index == 0 || part.size().min_elem() >= 44.0);
                assert!(fits, "{}, {size}: {part}", entry.id);
                assert!(!parts[..index].iter().any(|other| other.intersects(*part)), "{size}: {part}");
            }
        }
    }
}

#[test]
fn on_a_phone_the_camera_follows_a_shot_closely_and_comes_back_for_the_next() {
    let closest = |size| {
        let mut game: Cannon = Setup::new::<Cannon>(&Cannon::INFO.modes[0], 1).start().unwrap();
        let area = Rect::from_min_size(Pos2::ZERO, size);
        let layout = Layout::new(area, &game.stage(), &Viewer { seats: vec![0], ..Viewer::default() });
        let (mut director, mut input, mut closest) = (Director::default(), Input::default(), 0.0_f32);
        for tick in 0..600 {
            if tick == 150 {
                assert_eq!(director.cameras(&layout).0, layout.camera);
                input.fire.press();
            }
            game.tick(&[input]);
            let view = game.view();
            director.follow(&game.stage(), &view, view.shell.map(|shell| shell.x), false, 1.0 / 60.0);
            let (camera, _) = director.cameras(&layout);
            if let Some(shell) = view.shell {
                assert!(area.contains(camera.to_screen(place(shell))), "tick {tick}");
                closest = closest.max(camera.scale);
            }
        }
        assert_eq!(director.cameras(&layout).0, layout.camera);
        closest / layout.camera.scale
    };
    assert!(closest(vec2(390.0, 844.0)) > 1.3);
    assert!(closest(vec2(1100.0, 700.0)) < 1.001);
}

#[test]
fn the_tunes_are_spelled_right_and_their_parts_loop_together() {
    for song in [sounds::PICNIC, sounds::LANTERNS, sounds::STANDOFF] {
        assert_eq!(song.misspelling(), None);
        let lengths =
            song.parts.iter().map(|part| part.steps.split_whitespace().filter(|&word| word != "|").count());
        let lengths: Vec<_> = lengths.collect();
        assert!(lengths.iter().all(|length| lengths[0] % length == 0), "{lengths:?}");
    }
}
