//! Data files: their faults, and the ways that people save them.

use carom_console::Project;
use carom_core::cart::worker::Source;

use crate::{source, started};

const ASSETS: &str = "version = 1\n[[tilesheets]]\ngroup = \"A\"\nfile = \"sheet.png\"\nsolid = [2]\n";
const SPRITES: &str = "version = 1\n[sprite.Bat.animation.flap]\nframes = [\"A1\"]\nfps = 6\n";
const MANIFEST: &str =
    "title = \"Bat\"\nplayers = 2\none_way = [\"A1\"]\n[sound.hum]\nspeed = 4\nsine = \"c4\"\n";
const MAP: &str = "version = 1\nwidth = 2\nheight = 1\nA1 --\n[node_state]\nnext_id = 3\n\
    [[node_state.nodes]]\nid = \"N1\"\nname = \"Bat\"\nx = 8\ny = 0\nenabled = true\nsprite = \"Bat\"\nscript = \"bat.b8\"\n\
    collider = {enabled = true, offset_x = 0, offset_y = 0, width = 8, height = 8}\n\
    [[node_state.nodes]]\nid = \"N2\"\nname = \"Eye\"\nx = 32\ny = 32\nenabled = true\ntype = \"Camera\"\n";
const FILES: [(&str, &str); 6] = [
    ("bit8.assets.toml", ASSETS),
    ("bit8.sprites.toml", SPRITES),
    ("carom.toml", MANIFEST),
    ("world.b8map", MAP),
    ("main.b8", "func draw()\n  map()\nend\n"),
    ("bat.b8", "func draw()\n  self:spr()\nend\n"),
];

fn edited(file: &str, edit: impl Fn(&str) -> String) -> Source {
    let texts = FILES.map(|(name, text)| if name == file { edit(text) } else { text.to_owned() });
    source(&FILES.iter().zip(&texts).map(|(&(name, _), text)| (name, text.as_str())).collect::<Vec<_>>())
}

#[test]
fn each_fault_begins_with_its_file_and_line() {
    let faults = [
        ("bit8.assets.toml:1", "version = 1", "version = 2", "unsupported version"),
        ("bit8.assets.toml:1", "version = 1", "", "missing field `version`"),
        ("bit8.assets.toml:4", "version = 1", "version = 1\nretired_groups = [\"A\"]", "retired"),
        ("bit8.assets.toml:3", "\"A\"", "\"a\"", "invalid tilesheet group"),
        ("bit8.assets.toml:4", "sheet.png", "./sheet.png", "leading ./"),
        ("bit8.assets.toml:4", "sheet.png", "gone.png", "no such file"),
        ("bit8.assets.toml:5", "[2]", "[0]", "invalid cell number"),
        ("bit8.assets.toml:5", "[2]", "[5]", "out of range"),
        ("bit8.assets.toml:5", "[2]", "[2, 2]", "duplicate"),
        ("bit8.assets.toml:8", "[2]", "[]\n[[tilesheets]]\ngroup = \"B\"\nfile = \"sheet.png\"", "duplicate"),
        ("bit8.sprites.toml:3", "\"A1\"", "\"B1\"", "unknown tilesheet group"),
        ("bit8.sprites.toml:3", "\"A1\"", "", "empty"),
        ("bit8.sprites.toml:4", "6", "31", "between 1 and 30"),
        ("bit8.sprites.toml:4", "fps", "speed", "unknown field"),
        ("bit8.sprites.toml:2", "Bat", "\" \"", "blank"),
        ("carom.toml:2", "2", "5", "between 1 and 4"),
        ("carom.toml:3", "A1", "A2", "solid"),
        ("world.b8map:2", "width = 2", "width = 257", "between 1 and 256"),
        ("world.b8map:3", "height = 1", "width = 2", "duplicate header"),
        ("world.b8map:2", "height = 1", "", "missing header height"),
        ("world.b8map:4", "height = 1", "height = 2", "expected 2 rows"),
        ("world.b8map:5", "A1 --", "A1 --\nA1 --", "expected 1 rows"),
        ("world.b8map:4", "A1 --", "A1 A5", "out of range"),
        ("world.b8map:6", "next_id = 3", "next_id = 2", "greater than 2"),
        ("world.b8map:17", "N2", "N1", "duplicate node id"),
        ("world.b8map:17", "N2", "N0", "invalid node id"),
        ("world.b8map:18", "Eye", "Bat", "duplicate node name"),
        ("world.b8map:10", "x = 8", "x = 8.5", "invalid type"),
        ("world.b8map:13", "sprite = \"Bat\"", "sprite = \"bat\"", "Unknown sprite"),
        ("world.b8map:14", "bat.b8", "../bat.b8", "outside the project"),
        ("world.b8map:15", "width = 8", "width = 0", "positive"),
        ("world.b8map:22", "Camera", "Light", "unknown variant"),
    ];
    for (place, right, wrong, cause) in faults {
        let (file, _) = place.split_once(':').unwrap();
        let fault =
            Project::open(edited(file, |text| text.replacen(right, wrong, 1))).err().expect(wrong).message;
        assert!(fault.starts_with(&format!("{place}: ")) && fault.contains(cause), "{wrong:?} gave {fault}");
    }
}

#[test]
fn files_saved_on_windows_draw_the_same() {
    let picture = |source| {
        let mut console = started(source);
        console.frame().unwrap();
        console.view()
    };
    let clean = picture(source(&FILES));
    assert_eq!(clean.pixels.0[0][..17], [[8; 16].as_slice(), &[0]].concat());
    for (file, _) in FILES {
        let comment = if file.ends_with(".b8") { "" } else { "# note\r\n" };
        let Source::Files(mut files) =
            edited(file, |text| text.replace('\n', &format!(" \r\n\r\n{comment}")))
        else {
            unreachable!()
        };
        files.get_mut(file).unwrap().splice(..0, "\u{feff}".bytes());
        assert_eq!(picture(Source::Files(files)), clean, "{file}");
    }
}
