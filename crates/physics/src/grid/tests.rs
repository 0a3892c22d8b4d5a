use glam::Vec2;
use proptest::prelude::*;

use super::*;

const SIZE: i32 = 8;
const RADIUS: f32 = 0.22;
const TOLERANCE: f32 = 1e-4;

fn walls() -> impl Strategy<Value = Grid<bool>> {
    prop::collection::vec(prop::bool::weighted(0.35), (SIZE * SIZE) as usize).prop_map(|solid| {
        let mut grid = Grid::new(Cell::splat(SIZE), true);
        for (cell, solid) in cells_between(Cell::ZERO, Cell::splat(SIZE - 1)).zip(solid) {
            grid.set(cell, solid);
        }
        grid
    })
}

/// Points in the grid, many of them exactly on lines and corners.
fn point() -> impl Strategy<Value = Vec2> {
    let coordinate = || prop_oneof![0.0..SIZE as f32, (0..2 * SIZE).prop_map(|half| half as f32 / 2.0)];
    (coordinate(), coordinate()).prop_map(Vec2::from)
}

fn motions() -> impl Strategy<Value = Vec<Vec2>> {
    prop::collection::vec((-3.0..3.0_f32, -3.0..3.0_f32).prop_map(Vec2::from), 1..60)
}

fn clearance(grid: &Grid<bool>, point: Vec2) -> f32 {
    cells_between(Cell::splat(-1), grid.size())
        .filter(|&cell| grid.get(cell))
        .map(|cell| point.distance(point.clamp(cell.as_vec2(), cell.as_vec2() + 1.0)))
        .fold(f32::MAX, f32::min)
}

fn config() -> ProptestConfig {
    let rng_seed = prop::test_runner::RngSeed::Fixed(9);
    ProptestConfig { rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn nobody_ends_up_in_a_wall_or_in_another(grid in walls(), motions in motions()) {
        let mut crowd = Crowd::new(RADIUS);
        let open = grid.iter().filter(|&(_, solid)| !solid);
        let members: Vec<_> = open.take(12).map(|(cell, _)| crowd.join(centre(cell))).collect();
        for (&member, motion) in members.iter().cycle().zip(motions) {
            let to = crowd.slide(member, motion, |cell| grid.get(cell));
            crowd.place(member, to);
            prop_assert!(clearance(&grid, to) > RADIUS - TOLERANCE);
            let touching = crowd.positions().iter().filter(|other| other.distance(to) < 2.0 * RADIUS - TOLERANCE);
            prop_assert_eq!(touching.count(), 1);
        }
    }

    #[test]
    fn nothing_passes_a_wall_of_cells_that_touch_only_at_corners(from in point(), to in point(), motions in motions()) {
        let diagonal = |cell: Cell| cell.x == cell.y;
        let side = |point| (cell_at(point).x - cell_at(point).y).signum();
        prop_assume!(side(from) != 0);
        if side(from) != side(to) {
            prop_assert!(!sees(from, to, diagonal));
        }
        let start = centre(cell_at(from));
        let end = motions.into_iter().fold(start, |at, motion| slide(at, motion, RADIUS, diagonal));
        prop_assert_eq!(side(end), side(from));
    }

    #[test]
    fn a_cast_stops_at_the_first_wall_and_no_sooner(grid in walls(), from in point(), to in point()) {
        prop_assume!(!grid.get(cell_at(from)));
        let hit = cast(from, to, |cell| grid.get(cell));
        let end = from.lerp(to, hit.map_or(1.0, |hit| hit.fraction));
        prop_assert!(hit.is_none() || clearance(&grid, end) < TOLERANCE);
        for sample in (0..200).map(|step| from.lerp(end, step as f32 / 200.0)) {
            let around = cells_between(cell_at(sample - TOLERANCE), cell_at(sample + TOLERANCE));
            prop_assert!(around.into_iter().any(|cell| !grid.get(cell)), "{sample} is inside a wall");
        }
    }

    #[test]
    fn neighbours_are_exactly_those_in_reach(
        points in prop::collection::vec(point(), 1..80),
        reach in 0.1..4.0_f32,
    ) {
        let mut crowd = Crowd::new(RADIUS);
        let members: Vec<_> = points.iter().map(|&point| crowd.join(point - 2.0)).collect();
        let here = crowd.position(0);
        let mut found = Vec::new();
        crowd.visit_near(here, reach, 0, |member, _| found.push(member));
        found.sort_unstable();
        let in_reach = |&member: &Member| crowd.position(member).distance_squared(here) < reach * reach;
        prop_assert_eq!(found, members.into_iter().skip(1).filter(in_reach).collect::<Vec<_>>());
    }
}

#[test]
fn a_circle_keeps_its_speed_along_a_wall() {
    let end = slide(Vec2::new(0.5, 0.5), Vec2::new(5.0, -5.0), RADIUS, |cell| cell.y < 0);
    assert!(end.abs_diff_eq(Vec2::new(5.5, RADIUS), TOLERANCE), "{end}");
}

#[test]
fn a_member_that_left_is_in_nobodys_way() {
    let corridor = |cell: Cell| cell.y != 0;
    let mut crowd = Crowd::new(0.4);
    let (walker, blocker) = (crowd.join(Vec2::new(0.5, 0.5)), crowd.join(Vec2::new(2.5, 0.5)));
    assert!(crowd.slide(walker, Vec2::X * 4.0, corridor).x < 1.8);
    crowd.leave(blocker);
    assert!(crowd.slide(walker, Vec2::X * 4.0, corridor).x > 4.4);
}
