use super::*;

fn read(bytes: impl AsRef<[u8]>) -> Result<Set, LevelError> {
    Set::read(&Level::new("set", bytes))
}

fn sample() -> String {
    level_text(&["dE", "..*"], &["+"])
}

#[test]
fn the_campaign_is_clean_and_uses_every_kind_of_brick_and_bonus() {
    let set = Set::campaign();
    assert_eq!((set.len(), set.warnings.len()), (24, 0));
    let bricks = || set.levels.iter().flat_map(|level| level.bricks.iter().flatten());
    assert!(b"defghijkabcvxyz*!#@E".iter().all(|&symbol| bricks().any(|brick| brick.symbol() == symbol)));
    assert!(Bonus::ALL.iter().all(|&(_, bonus)| bricks().any(|brick| brick.bonus == Some(bonus))));
}

#[test]
fn a_set_as_people_save_it_reads_like_a_clean_one() {
    let clean = sample();
    let variants = [
        format!("Version: 1.0 beta, by me\n{clean}"),
        format!("\u{feff}\n{clean}\n \n\u{1a}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "  \n"),
        clean.replace(".\n", ".ddd surplus\n"),
        clean.replace("Bonus:", "\n BONUS :"),
        clean.trim_end().to_owned(),
    ];
    for variant in variants {
        let set = read(&variant).unwrap();
        assert_eq!(set.levels[0].bricks, read(&clean).unwrap().levels[0].bricks, "{variant}");
        assert_eq!((set.len(), set.levels[0].name.as_str(), set.warnings.len()), (1, "Test", 0));
    }
}

#[test]
fn author_and_name_are_positional_and_may_be_latin_1_utf_8_or_empty() {
    let names = |lines: &[u8]| {
        let file = [b"Level:\n", lines, sample().split_once("Test\n").unwrap().1.as_bytes()].concat();
        let level = read(file).unwrap().levels.remove(0);
        [level.author, level.name]
    };
    assert_eq!(names(b"Ren\xe9e\n\n"), ["Renée", ""]);
    assert_eq!(names("\n수박\n".as_bytes()), ["", "수박"]);
    assert_eq!(names(b"Level:\nBricks:\n"), ["Level:", "Bricks:"]);
}

#[test]
fn unknown_characters_are_empty_cells_with_one_warning_each() {
    let set = read(level_text(&["d", "Qé Q", "Q"], &["Z"])).unwrap();
    assert_eq!(set.levels[0].bricks.iter().flatten().count(), 1);
    let expected = [
        "set:6: unknown brick 'Q' is read as empty, here and in 2 more cells",
        "set:6: unknown brick 'é' is read as empty",
        "set:24: unknown bonus 'Z' is read as empty",
    ];
    assert_eq!(set.warnings, expected);
}

#[test]
fn a_broken_set_is_refused_with_file_and_line() {
    let cut = sample().lines().take(30).collect::<Vec<_>>().join("\n");
    let cases = [
        (sample().replace("..*...", ""), "set:6: brick row 2 of 18 has 8 characters, not 14: \"........\""),
        (sample().replace("Bonus:", "Extras:"), "set:23: expected \"Bonus:\", found \"Extras:\""),
        (sample() + "The end", "set:42: expected \"Level:\", found \"The end\""),
        (cut, "set:30: the file ends before bonus row 8 of 18"),
        (String::new(), "set:1: no levels; each starts with the line \"Level:\""),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text).err().unwrap().to_string(), expected);
    }
}
