use png::{BitDepth, ColorType};

use super::*;

const GREEN: [u8; 3] = [0x40, 0xa0, 0x40];
const BLUE: [u8; 3] = [0x20, 0x60, 0xc0];

fn png(width: u32, kind: ColorType, depth: BitDepth, bytes: &[u8], palette: &[[u8; 3]]) -> Vec<u8> {
    let (mut file, row) = (Vec::new(), (width as usize * kind.samples() * depth as usize).div_ceil(8));
    let mut encoder = png::Encoder::new(&mut file, width, (bytes.len() / row) as u32);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    if !palette.is_empty() {
        encoder.set_palette(palette.concat());
    }
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    file
}

fn rgb(width: u32, pixels: &[[u8; 3]]) -> Vec<u8> {
    png(width, ColorType::Rgb, BitDepth::Eight, &pixels.concat(), &[])
}

fn opened(scenario: &Value, file: &[u8]) -> Result<Simulation, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.PNG"), file).unwrap();
    std::fs::write(folder.path().join("world.json"), scenario.to_string()).unwrap();
    let scenario = Scenario::load(folder.path().join("world.json")).map_err(|error| error.to_string())?;
    Ok(Simulation::new(&scenario, &Behaviours::new()).unwrap())
}

fn mapped(file: &[u8]) -> Result<String, String> {
    let colours = json!({ "#40a040": "grass", "#2060C0": "water", "#000": "wall", "#ffffff": "snow" });
    let world = opened(&json!({ "ground": { "image": "a.PNG", "colours": colours, "base": "mud" } }), file)?;
    assert_eq!(resumed(&world).digest(), world.digest(), "the file is gone, so the save must hold it");
    Ok(letters(&world, 16.0).join("/"))
}

#[test]
fn every_kind_of_png_gives_the_same_map() {
    let pixels = [GREEN, BLUE, [0; 3], GREEN];
    let deep: Vec<u8> = pixels.concat().into_iter().flat_map(|sample| [sample, sample]).collect();
    for file in [
        rgb(2, &pixels),
        png(2, ColorType::Rgb, BitDepth::Sixteen, &deep, &[]),
        png(2, ColorType::Indexed, BitDepth::Two, &[0b0001_0000, 0b1000_0000], &[GREEN, BLUE, [0; 3]]),
        rgb(2, &[[0x50, 0xb0, 0x30], [0x10, 0x70, 0xd0], [20; 3], GREEN]),
    ] {
        assert_eq!(mapped(&file).as_deref(), Ok("gw/#g"));
    }
    assert_eq!(mapped(&png(2, ColorType::Grayscale, BitDepth::One, &[0b0100_0000], &[])).as_deref(), Ok("#s"));
    let clear = [255, 0, 255, 0, 0x20, 0x60, 0xc0, 200];
    assert_eq!(mapped(&png(2, ColorType::Rgba, BitDepth::Eight, &clear, &[])).as_deref(), Ok("mw"));
}

#[test]
fn the_colours_may_be_spelt_as_in_america() {
    let scenario = json!({ "ground": { "image": "a.PNG", "colors": { "#40a040": "grass", "#2060c0": "water" } } });
    assert_eq!(letters(&opened(&scenario, &rgb(2, &[GREEN, BLUE])).unwrap(), 16.0).join("/"), "gw");
}

#[test]
fn a_soft_edge_takes_the_nearest_colour_but_a_stray_one_is_named_with_its_pixel() {
    assert_eq!(mapped(&rgb(4, &[[0; 3], [45; 3], [200; 3], [255; 3]])).as_deref(), Ok("##ss"));
    let said = mapped(&rgb(3, &[GREEN, GREEN, GREEN, GREEN, GREEN, [255, 0, 0]])).unwrap_err();
    assert!(said.contains("the pixel at 2, 1 is #ff0000"), "{said}");
    assert!(mapped(&rgb(6, &[[170; 3]; 36])).unwrap_err().contains("#aaaaaa"), "a whole patch is no edge");
}

#[test]
fn a_picture_that_is_too_large_or_no_png_is_refused() {
    let wide = rgb(4097, &[GREEN; 4097]);
    // The header alone is enough.
    assert!(mapped(&wide[..33]).unwrap_err().contains("4097 by 1 pixels are more than the limit"));
    for broken in [&b"\xff\xd8\xff\xe0 a JPEG"[..], &rgb(2, &[GREEN; 4])[..45], &[]] {
        assert!(mapped(broken).unwrap_err().contains("cannot be read as a PNG"));
    }
}

#[test]
#[cfg(feature = "cli")]
fn a_species_wears_its_own_picture_even_from_a_save() {
    let mut scenario = lone(Value::Null);
    scenario["species"]["walker"]["sprite"] = json!("a.PNG");
    scenario["species"]["walker"]["radius"] = json!(30);
    let (world, folder) = (opened(&scenario, &rgb(2, &[[255, 0, 255]; 4])).unwrap(), tempfile::tempdir().unwrap());
    world.save(folder.path().join("a.save")).unwrap();
    let mut record = assert_cmd::cargo::cargo_bin_cmd!("terrarium");
    let file =
        record.current_dir(folder.path()).args("record a.save --ticks 0 --size 400 --out -".split(' ')).unwrap().stdout;
    let mut samples = vec![0; 400 * 200 * 3];
    png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap().next_frame(&mut samples).unwrap();
    assert_eq!(samples[3 * (100 * 400 + 50)..][..3], [255, 0, 255]);
}
