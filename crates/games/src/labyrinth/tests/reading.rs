use carom_physics::grid::Cell;

use super::*;

fn rows(text: &str) -> Vec<String> {
    alone_in(text, &[]).stage.rows.clone()
}

fn error(text: &str) -> String {
    Labyrinth::check_level(&Level::new("m.txt", text)).unwrap_err().to_string()
}

fn report(bytes: impl AsRef<[u8]>) -> LevelReport {
    Labyrinth::check_level(&Level::new("m.txt", bytes)).unwrap()
}

#[test]
fn cells_are_where_the_file_has_them() {
    let view = alone_in("\n  +----+ # top\n# not a row\n  |  C |\n  |G  T|\n  +----+", &[]).view();
    assert_eq!(view.hunters[0].position(), Vec2::new(5.5, 1.5));
    assert_eq!(view.guards[0].position(), Vec2::new(3.5, 2.5));
}

#[test]
fn past_the_end_of_a_row_is_wall() {
    assert_eq!(rows("+-----+\n|C  T\n+--+"), ["+++++++", "+   T++", "+++++++"]);
}

#[test]
fn the_header_settles_what_x_is() {
    let grid = "+-x--+\n|C xT|\n|    |";
    assert_eq!(rows(grid)[..2], ["++X+++", "+  XT+"]);
    assert_eq!(rows(&format!("x  wall.jpg\n{grid}"))[..2], ["++x+++", "+  xT+"]);
}

#[test]
fn an_undeclared_letter_is_a_poster_only_in_line_with_a_wall() {
    assert_eq!(rows("+-abc-+\n|C m  |\nd    T|\n+-----+")[..3], ["++abc++", "+     +", "d    T+"]);
}

#[test]
fn extensions_have_one_meaning() {
    assert_eq!(rows("+--------+\n|CTXNH*=@|")[1], "+ TXXH**++");
}

#[test]
fn equal_marks_pair_up_in_reading_order() {
    let stage = alone_in("+--------+\n|C1 M 1 2|\n|T 1   M |", &[]).stage;
    assert_eq!(stage.teleporters, [[Cell::new(2, 1), Cell::new(6, 1)], [Cell::new(4, 1), Cell::new(7, 2)]]);
    assert_eq!(stage.rows[1..], ["+ M M M  +", "+T     M +"]);
}

#[test]
fn a_teleporter_that_would_trap_its_user_is_floor() {
    let text = "+------+\n|C1 T|1|";
    assert_eq!(rows(text)[1], "+   T+ +");
    assert_eq!(report(text).warnings.len(), 1);
}

#[test]
fn the_check_counts_and_warns_with_line_and_column() {
    let report = report("a one.jpg\n\n+-----+\n|C é G|\n|xX TG|  \n\n\n");
    assert_eq!(report.warnings, ["line 4, column 4: unknown character 'é', read as floor"]);
    let facts = serde_json::json!({"width": 7, "height": 3, "guards": 2, "crates": 2});
    assert_eq!(serde_json::Value::from(report.facts), facts);
}

#[test]
fn a_bom_crlf_and_latin_1_change_nothing() {
    let clean = report("# café\na\tp.gif\n+-a-+\t# é\n|C T|\n+---+\n");
    assert_eq!(report(b"\xef\xbb\xbf# caf\xe9\r\na\tp.gif\r\n+-a-+\t# \xe9\r\n|C T|\r\n+---+"), clean);
    assert_eq!(report("a p.gif\r+-a-+\r|C T|\r+---+\r"), clean);
    assert!(clean.warnings.is_empty());
}

#[test]
fn pictures_are_named_by_the_header_and_reach_the_stage() {
    let mut level = Level::new("m.txt", "a\tmy cat.JPG the cat\nb dog.gif # dog\nM mark.png\n+-ab-+\n|C  T|");
    assert_eq!(Labyrinth::level_attachments(&level), ["my cat.JPG", "dog.gif"]);
    level.files.insert("dog.gif".into(), b"woof"[..].into());
    let game: Labyrinth = Setup { level: Some(level), ..setup(&CAMPAIGN_MODE, 1, &[]) }.start().unwrap();
    assert_eq!(game.stage.pictures.keys().collect::<String>(), "b");
}

#[test]
fn each_fault_is_named() {
    assert_eq!(error("+---+\n| T |"), "m.txt: there is no hunter: mark the start with C");
    assert_eq!(error("+---+\n| C |"), "m.txt: there is no treasure: mark it with T");
    assert_eq!(error("+---+\n|CXT|"), "m.txt:2: there is no way from the hunter (C) to the treasure (T)");
    assert!(error("# note\n+---+\n|C\tT|").starts_with("m.txt:3: a tab"));
    assert!(error("").contains("no grid"));
    assert!(error(&"+".repeat(2001)).contains("at most 2000"));
    assert!(error(&"+\n".repeat(2001)).starts_with("m.txt:2001:"));
    assert!(error(&format!("+CT\n{}", "GGGGGGGGGG\n".repeat(501))).contains("more than 5000 guards"));
}

#[test]
fn the_check_knows_teleporters_and_cracked_walls_but_no_diagonals() {
    report("+-------+\n|C1|1 *T|");
    assert!(error("+--+\n|C+|\n|+T|").contains("no way"));
}

#[test]
fn the_campaign_reads_without_warnings() {
    for chapter in &CAMPAIGN {
        assert_eq!(read(&chapter.level()).unwrap().warnings, [""; 0], "{}", chapter.title);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_text_is_refused_or_playable(text in r"(?s).{0,8}\n\+[-+|CTG1MHxXa*# \n\té]{0,60}", seats in 2..=4_u8) {
        if let Ok(mut game) = (Setup { seats, ..setup_in(&text, &VERSUS, 1, &[]) }).start() {
            play(&mut game, Input { forward: 127, firing: true, ..Input::default() }, 30);
            prop_assert_eq!(game.view().hunters.len(), usize::from(seats));
        }
    }

    #[test]
    fn a_generated_maze_is_valid_and_all_of_it_can_be_reached(seed: u64, size in 2..6_u32) {
        let text = generate(size, &mut Rng::new(seed));
        prop_assert_eq!(&text, &generate(size, &mut Rng::new(seed)));
        let maze = read(&Level::new("random", &text)).unwrap();
        prop_assert!(maze.warnings.is_empty() && maze.guards.len() >= 2);
        for (cell, _) in maze.terrain.tiles().iter().filter(|(_, tile)| !tile.is_solid()) {
            prop_assert!(maze.terrain.distance(cell).is_some(), "{cell:?} in\n{text}");
        }
    }
}
