//! GIF, with each frame drawn out in full.

use gif::{ColorOutput, DecodeOptions, Decoder, DisposalMethod, Repeat};

use crate::image::{Animation, Blend, Budget, Error, Pixels, Playback};

/// As in browsers, a frame that asks for less than the shortest gap gets the usual one.
const SHORTEST_GAP_MS: u64 = 20;
const USUAL_GAP_MS: u64 = 100;

/// Damage or a limit after the first frame ends the animation there.
pub(super) fn decode(data: &[u8], budget: &mut Budget, now: u64) -> Result<Animation, Error> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let mut decoder = options.read_info(data).map_err(|_| Error::Malformed)?;
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let mut canvas = Pixels::new(width, vec![[0; 4]; budget.claim(width, height)?]);

    let (first, gap) = next_frame(&mut decoder, &mut canvas, budget)?;
    let mut animation = Animation::from(first);
    animation.set_gap(0, gap);
    while let Ok((pixels, gap)) =
        animation.claim_frame(budget).and_then(|()| next_frame(&mut decoder, &mut canvas, budget))
    {
        animation.push(pixels, gap);
    }
    if let Repeat::Finite(repeats) = decoder.repeat() {
        animation.set_plays(Some(u64::from(repeats) + 1));
    }
    animation.set_playback(Playback::Looping, now);
    Ok(animation)
}

/// Gives the next frame with its gap, and leaves on `canvas` what the one after it is drawn over.
fn next_frame(
    decoder: &mut Decoder<&[u8]>,
    canvas: &mut Pixels,
    budget: &mut Budget,
) -> Result<(Pixels, u64), Error> {
    let frame = decoder.next_frame_info().ok().flatten().ok_or(Error::Malformed)?;
    let (at, width) = ((frame.left.into(), frame.top.into()), frame.width.into());
    let (gap, disposal) = (u64::from(frame.delay) * 10, frame.dispose);
    let count = budget.claim(width, frame.height.into())?;
    let mut bytes = vec![0; count * 4];
    decoder.read_into_buffer(&mut bytes).map_err(|_| Error::Malformed)?;
    let patch = Pixels::from_channels(width, 4, &bytes);

    let mut shown = canvas.clone();
    shown.compose(at, &patch, patch.region(), Blend::Over);
    match disposal {
        DisposalMethod::Any | DisposalMethod::Keep => canvas.clone_from(&shown),
        DisposalMethod::Background => {
            canvas.compose(at, &Pixels::new(width, vec![[0; 4]; count]), patch.region(), Blend::Replace);
        }
        DisposalMethod::Previous => {}
    }
    Ok((shown, if gap < SHORTEST_GAP_MS { USUAL_GAP_MS } else { gap }))
}
