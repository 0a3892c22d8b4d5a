use std::io::Cursor;

use carom_core::cart::PALETTE;
use png::{Decoder, Transformations};

use crate::limits::SHEET_SIDE;

pub const TILE_SIDE: usize = 8;
const LEAST_OPAQUE_ALPHA: u8 = 128;

/// Rows of palette indices, where 0 is transparent.
pub type TilePixels = [[u8; TILE_SIDE]; TILE_SIDE];

/// A PNG cut into tiles, row by row.
pub struct Picture {
    pub columns: usize,
    pub tiles: Vec<TilePixels>,
}

impl Picture {
    /// # Errors
    /// If `png` is damaged, too large, or not a whole number of tiles.
    pub fn decode(png: &[u8]) -> Result<Self, String> {
        let damaged = |error| format!("cannot decode the PNG: {error}");
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if width.max(height) > SHEET_SIDE {
            return Err(format!("{width} x {height} pixels is larger than {SHEET_SIDE} on a side"));
        }
        let (width, height) = (width as usize, height as usize);
        if width % TILE_SIDE != 0 || height % TILE_SIDE != 0 {
            return Err(format!("its sides must be multiples of 8, but it is {width} x {height} pixels"));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let channels = reader.output_color_type().0.samples();
        let mut samples = vec![0; width * height * channels];
        reader.next_frame(&mut samples).map_err(damaged)?;

        let columns = width / TILE_SIDE;
        let mut tiles = vec![TilePixels::default(); columns * height / TILE_SIDE];
        let mut last = ([0; 4], 0);
        for (y, row) in samples.chunks_exact(width * channels).enumerate() {
            for (x, pixel) in row.chunks_exact(channels).enumerate() {
                let rgba = match *pixel {
                    [grey, alpha] => [grey, grey, grey, alpha],
                    _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
                };
                if rgba != last.0 {
                    last = (rgba, nearest_color(rgba));
                }
                tiles[y / TILE_SIDE * columns + x / TILE_SIDE][y % TILE_SIDE][x % TILE_SIDE] = last.1;
            }
        }
        Ok(Self { columns, tiles })
    }
}

/// Index 0 is kept for transparency, so opaque black becomes the dark blue.
fn nearest_color([red, green, blue, alpha]: [u8; 4]) -> u8 {
    if alpha < LEAST_OPAQUE_ALPHA {
        return 0;
    }
    let distance = |&index: &u8| {
        let [_, r, g, b] = PALETTE[usize::from(index)].to_be_bytes();
        let square = |ours: u8, theirs: u8| u32::from(ours.abs_diff(theirs)).pow(2);
        square(red, r) + square(green, g) + square(blue, b)
    };
    (1..16).min_by_key(distance).unwrap_or(1)
}
