//! A grey PNG, whose samples are the values. A clear pixel has no data.

use std::io::Cursor;

use super::room::Room;
use crate::field::Raster;

pub(super) fn decode(bytes: &[u8], room: Room) -> Result<Raster, String> {
    let damaged = |cause: png::DecodingError| format!("this PNG is damaged: {cause}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    // Editors often save a grey picture with a palette, or with three equal channels.
    decoder.set_transformations(png::Transformations::EXPAND);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    room.check(width.into(), height.into())?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let (depth, channels, columns) = (frame.bit_depth as usize / 8, frame.color_type.samples(), frame.width as usize);
    let value = |(at, pixel): (usize, &[u8])| {
        let sample = |channel: usize| {
            pixel[channel * depth..][..depth].iter().fold(0.0, |high, &low| 256.0 * high + f64::from(low))
        };
        match channels {
            2 | 4 if sample(channels - 1) == 0.0 => Ok(f64::NAN),
            3 | 4 if sample(0) != sample(1) || sample(0) != sample(2) => {
                Err(format!("the pixel at {}, {} has a colour, and a raster must be grey", at % columns, at / columns))
            }
            _ => Ok(sample(0)),
        }
    };
    let values = samples[..frame.buffer_size()].chunks_exact(depth * channels).enumerate().map(value);
    Ok(Raster::new(columns, values.collect::<Result<_, _>>()?))
}
