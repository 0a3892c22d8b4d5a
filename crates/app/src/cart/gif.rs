//! A cart has sixteen colours, so its GIF can be exact, and needs no painter.

use carom_core::TICKS_PER_SECOND;
use carom_core::cart::{Cart, PALETTE, SIDE, Screen, TICKS_PER_FRAME};
use carom_core::replay::{Replay, Track};

use crate::export::{Clip, ExportError};

/// The entry after the palette stands for "as in the frame before".
const UNCHANGED: u8 = PALETTE.len() as u8;

pub(crate) fn gif(
    replay: Replay,
    clip: &Clip,
    mut on_progress: impl FnMut(u32),
) -> Result<Vec<u8>, ExportError> {
    let end = clip.ticks.end.min(replay.summary.ticks);
    let mut track = Track::<Cart>::new(replay)?;
    let palette =
        Vec::from_iter(PALETTE.iter().chain(&[0]).flat_map(|color| color.to_be_bytes().into_iter().skip(1)));
    let [width, height] = clip.size;
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    // A GIF counts in hundredths of a second, which thirtieths only add up to.
    let centiseconds = |count: u32| count * TICKS_PER_FRAME * 100 / TICKS_PER_SECOND;
    // Tick 0 is from before the cart has drawn.
    let start = clip.ticks.start.max(TICKS_PER_FRAME).min(end);
    let ticks = (0..).map(|count| (count, start + ((count * TICKS_PER_FRAME) as f32 * clip.speed) as u32));
    let mut before = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for (count, tick) in ticks.take_while(|&(_, tick)| tick <= end) {
        let picture = enlarge(&track.seek(tick)?.view.pixels, clip.size.map(usize::from));
        let changes = Vec::from_iter(
            picture.iter().zip(&before).map(|(&now, &then)| if now == then { UNCHANGED } else { now }),
        );
        let mut frame = gif::Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        (frame.delay, frame.dispose) =
            ((centiseconds(count + 1) - centiseconds(count)) as u16, gif::DisposalMethod::Keep);
        encoder.write_frame(&frame)?;
        before = picture;
        on_progress(tick);
    }
    Ok(encoder.into_inner()?)
}

/// As large as fits, centred on black.
fn enlarge(screen: &Screen, [width, height]: [usize; 2]) -> Vec<u8> {
    let side = width.min(height);
    let sources = |length: usize| {
        (0..length).map(move |place| Some(place.checked_sub((length - side) / 2)? * SIDE / side))
    };
    let columns = Vec::from_iter(sources(width));
    let row = |y: Option<usize>| {
        columns
            .iter()
            .map(move |&x| x.zip(y).and_then(|(x, y)| screen.0.get(y)?.get(x).copied()).unwrap_or(0))
    };
    sources(height).flat_map(row).collect()
}
