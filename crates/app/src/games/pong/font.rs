//! Block capitals, five dots high, like those of the first consoles.

use egui::emath::GuiRounding as _;
use egui::{Align2, Color32, Mesh, Pos2, Rect, vec2};

use crate::draw::Canvas;

const ROWS: usize = 5;
const UNKNOWN: &str = "###. ...# .##. .... .#..";

/// The rows of a glyph, from the top.
fn glyph(character: char) -> &'static str {
    match character.to_ascii_uppercase() {
        '0' => "### #.# #.# #.# ###",
        '1' => "##. .#. .#. .#. ###",
        '2' => "### ..# ### #.. ###",
        '3' => "### ..# ### ..# ###",
        '4' => "#.# #.# ### ..# ..#",
        '5' => "### #.. ### ..# ###",
        '6' => "### #.. ### #.# ###",
        '7' => "### ..# ..# ..# ..#",
        '8' => "### #.# ### #.# ###",
        '9' => "### #.# ### ..# ###",
        'A' => ".##. #..# #### #..# #..#",
        'B' => "###. #..# ###. #..# ###.",
        'C' => ".### #... #... #... .###",
        'D' => "###. #..# #..# #..# ###.",
        'E' => "#### #... ###. #... ####",
        'F' => "#### #... ###. #... #...",
        'G' => ".### #... #.## #..# .###",
        'H' => "#..# #..# #### #..# #..#",
        'I' => "### .#. .#. .#. ###",
        'J' => "..## ...# ...# #..# .##.",
        'K' => "#..# #.#. ##.. #.#. #..#",
        'L' => "#... #... #... #... ####",
        'M' => "#...# ##.## #.#.# #...# #...#",
        'N' => "#..# ##.# #.## #..# #..#",
        'O' => ".##. #..# #..# #..# .##.",
        'P' => "###. #..# ###. #... #...",
        'Q' => ".##. #..# #..# #.#. .#.#",
        'R' => "###. #..# ###. #.#. #..#",
        'S' => ".### #... .##. ...# ###.",
        'T' => "##### ..#.. ..#.. ..#.. ..#..",
        'U' => "#..# #..# #..# #..# .##.",
        'V' => "#...# #...# #...# .#.#. ..#..",
        'W' => "#...# #...# #.#.# ##.## #...#",
        'X' => "#...# .#.#. ..#.. .#.#. #...#",
        'Y' => "#...# .#.#. ..#.. ..#.. ..#..",
        'Z' => "#### ...# .##. #... ####",
        '.' => ". . . . #",
        '-' => "... ... ### ... ...",
        '%' => "##..# ##.#. ..#.. .#.## #..##",
        '↑' => "..... ..#.. .###. ##### .....",
        '↓' => "..... ##### .###. ..#.. .....",
        ' ' => ".. .. .. .. ..",
        _ => UNKNOWN,
    }
}

pub(super) fn can_write(text: &str) -> bool {
    text.chars().all(|character| glyph(character) != UNKNOWN)
}

fn advance(character: char) -> f32 {
    (glyph(character).len() / ROWS + 1) as f32
}

/// Draws `text` with dots of about `dot`: the nearest whole number of device pixels, so that every
/// dot is alike.
pub(super) fn write(canvas: &Canvas, anchor: Pos2, align: Align2, text: &str, dot: f32, color: Color32) {
    let density = canvas.painter.pixels_per_point();
    let dot = (dot * canvas.camera.scale * density + 0.3).floor().max(1.0) / density;
    let size = vec2(text.chars().map(advance).sum::<f32>() - 1.0, ROWS as f32) * dot;
    let mut pen = align.anchor_size(canvas.camera.to_screen(anchor), size).min.round_to_pixels(density);
    let mut mesh = Mesh::default();
    for character in text.chars() {
        for (row, dots) in glyph(character).split(' ').enumerate() {
            for (column, _) in dots.match_indices('#') {
                let corner = pen + vec2(column as f32, row as f32) * dot;
                mesh.add_colored_rect(Rect::from_min_size(corner, vec2(dot, dot)), color);
            }
        }
        pen.x += advance(character) * dot;
    }
    canvas.painter.add(mesh);
}
