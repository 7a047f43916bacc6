//! The first image of a TIFF with one band. Of GeoTIFF's tags, only GDAL's for no data is used.

use std::io::Cursor;

use tiff::decoder::{ChunkType, Decoder, DecodingResult};
use tiff::tags::{ByteOrder, Tag};
use tiff::{ColorType, TiffError};

use super::ascii_grid::is_no_data;
use super::room::Room;
use crate::field::{MAX_CELLS, Raster};
use crate::words::{clipped, quoted};

const ADVICE: &str = "`gdal_translate -b 1 -ot Float32 -co COMPRESS=DEFLATE` makes one that can be read";

fn described(error: TiffError) -> String {
    match error {
        TiffError::UnsupportedError(cause) => {
            format!("this kind of TIFF is not read ({}); {ADVICE}", clipped(&cause.to_string(), 100))
        }
        TiffError::IoError(cause) if cause.kind() == std::io::ErrorKind::UnexpectedEof => {
            "this TIFF is damaged, or is cut short".to_owned()
        }
        cause => format!("this TIFF is damaged: {}", clipped(&cause.to_string(), 200)),
    }
}

pub(super) fn decode(mut bytes: Vec<u8>, room: Room) -> Result<Raster, String> {
    mark_as_grey(&mut bytes);
    let mut tiff = Decoder::new(Cursor::new(&bytes[..])).map_err(described)?;
    let (width, height) = tiff.dimensions().map_err(described)?;
    let cells = room.check(width.into(), height.into())?;
    let sample_bytes = match tiff.colortype().map_err(described)? {
        ColorType::Gray(bits @ (8 | 16 | 32 | 64)) => usize::from(bits / 8),
        ColorType::Gray(bits) => return Err(format!("samples of {bits} bits are not read; {ADVICE}")),
        other => return Err(format!("this TIFF has {} bands, and a raster has one; {ADVICE}", other.num_samples())),
    };
    let (chunk_width, chunk_height) = tiff.chunk_dimensions();
    // A tile's padding is decoded too.
    let padded = |rows: u32| u64::from(chunk_width) * u64::from(rows);
    if padded(height) > 16 * MAX_CELLS || padded(height.min(chunk_height)) > 2 * MAX_CELLS {
        return Err(format!("this TIFF is damaged: its tiles are {chunk_width} cells wide"));
    }
    let no_data = no_data(&mut tiff)?;
    let offsets = if tiff.get_chunk_type() == ChunkType::Tile { Tag::TileOffsets } else { Tag::StripOffsets };
    let (columns, across) = (width as usize, width.div_ceil(chunk_width));
    // GDAL may leave out a chunk that has no data, or one that is all 0 if the file has no no-data value.
    let mut values = vec![if no_data.is_some() { f64::NAN } else { 0.0 }; cells];
    for (chunk, _) in (0..).zip(tiff.get_tag_u64_vec(offsets).map_err(described)?).filter(|&(_, offset)| offset > 0) {
        // The padding is read too: the crate can fail on valid LZW data if it has to skip it row by row.
        let (mut samples, stride) = (DecodingResult::U8(Vec::new()), chunk_width as usize);
        tiff.read_chunk_to_buffer(&mut samples, chunk, stride * sample_bytes).map_err(described)?;
        let samples = as_values(samples, no_data.unwrap_or(f64::NAN));
        let [left, top] = [chunk % across * chunk_width, chunk / across * chunk_height].map(|at| at as usize);
        for (row, samples) in values.chunks_mut(columns).skip(top).zip(samples.chunks(stride)) {
            row[left..].iter_mut().zip(samples).for_each(|(value, &sample)| *value = sample);
        }
    }
    Ok(Raster::new(columns, values))
}

fn no_data(tiff: &mut Decoder<Cursor<&[u8]>>) -> Result<Option<f64>, String> {
    let Some(tag) = tiff.find_tag(Tag::GdalNodata).map_err(described)? else { return Ok(None) };
    let text = tag.into_string().map_err(described)?;
    let value = text.trim().replace(',', ".").parse();
    value.map(Some).map_err(|_| format!("its value for no data, {}, is not a number", quoted(&text)))
}

fn as_values(samples: DecodingResult, no_data: f64) -> Vec<f64> {
    macro_rules! widened {
        ($($kind:ident)*) => {
            match samples {
                // The tag may have more digits than a sample, or fewer.
                DecodingResult::F32(all) => (all.into_iter().map(f64::from).collect(), f64::from(no_data as f32)),
                DecodingResult::F16(all) => (all.into_iter().map(f64::from).collect(), half::f16::from_f64(no_data).into()),
                DecodingResult::F64(all) => (all, no_data),
                $(DecodingResult::$kind(all) => (all.into_iter().map(|sample| sample as f64).collect(), no_data),)*
            }
        };
    }
    let (mut values, stored): (Vec<f64>, f64) = widened!(U8 U16 U32 U64 I8 I16 I32 I64);
    values
        .iter_mut()
        .filter(|value| **value == stored || is_no_data(**value, no_data))
        .for_each(|value| *value = f64::NAN);
    values
}

/// GDAL's values are the samples themselves, whatever colours they stand for. The `tiff` crate refuses a palette, as land
/// cover has, and inverts the samples if 0 is white, so the tag that says either is changed to say that 0 is black.
fn mark_as_grey(bytes: &mut [u8]) -> Option<()> {
    const SHORT: u16 = 3;
    let mut tiff = Decoder::new(Cursor::new(&*bytes)).ok()?;
    tiff.find_tag_unsigned::<u16>(Tag::PhotometricInterpretation).ok()?.filter(|meaning| matches!(meaning, 0 | 3))?;
    let encoded = if tiff.byte_order() == ByteOrder::BigEndian { u16::to_be_bytes } else { u16::to_le_bytes };
    let directory = usize::try_from(tiff.ifd_pointer()?.0).ok()?;
    // The bytes before a directory's first entry, in each entry, and before an entry's value. BigTIFF is version 43.
    let [first, length, value] = if bytes[2..4] == encoded(43) { [8, 20, 12] } else { [2, 12, 8] };
    let start = [Tag::PhotometricInterpretation.to_u16(), SHORT].map(encoded);
    let entry = bytes
        .get_mut(directory + first..)?
        .chunks_exact_mut(length)
        .find(|entry| entry.starts_with(start.as_flattened()))?;
    entry[value..][..2].copy_from_slice(&encoded(1));
    Some(())
}
