use carom_games::cannon::Aim;
use carom_games::cannon::tuning::{FIELD_HEIGHT, FIELD_WIDTH};
use carom_games::cannon::view::Kind;
use egui::{Pos2, Rect, pos2, vec2};

use super::controls::Repeat;
use super::layout::Layout;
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
fn the_field_and_every_control_fit_on_any_screen_without_overlap() {
    let viewer = Viewer { seats: vec![0], ..Viewer::default() };
    for size in
        [vec2(700.0, 437.0), vec2(390.0, 844.0), vec2(320.0, 568.0), vec2(768.0, 1024.0), vec2(2560.0, 700.0)]
    {
        let area = Rect::from_min_size(Pos2::ZERO, size);
        let layout = Layout::new(area, Kind::Practice, &viewer);
        let field =
            layout.camera.rect_to_screen(Rect::from_two_pos(Pos2::ZERO, pos2(FIELD_WIDTH, -FIELD_HEIGHT)));
        let parts = [&[field, layout.fire, layout.reset, layout.scenes][..], &layout.dials].concat();
        for (index, part) in parts.iter().enumerate() {
            assert!(
                area.expand(0.1).contains_rect(*part) && part.size().min_elem() >= 44.0,
                "{size}: {part}"
            );
            assert!(!parts[..index].iter().any(|other| other.intersects(*part)), "{size}: {part}");
        }
    }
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
