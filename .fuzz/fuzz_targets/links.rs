//! The input is a link's JSON, which is compressed and encoded here, or else the link itself.
#![no_main]

use std::io::Write;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::Value;
use terrarium::fuzzing;
use terrarium_fuzz::{build, exercise, is_small, mutate_json};

fn encode(json: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(json).unwrap();
    BASE64_URL_SAFE_NO_PAD.encode(encoder.finish().unwrap())
}

fuzz_target!(|data: &[u8]| {
    if serde_json::from_slice::<Value>(data).is_ok_and(|json| !is_small(&json["scenario"])) {
        return;
    }
    let link = if data.starts_with(b"{") { encode(data) } else { String::from_utf8_lossy(data).into_owned() };
    let Ok(sent) = fuzzing::FROM_LINK(&link) else { return };
    let received = fuzzing::FROM_LINK(&fuzzing::TO_LINK(&sent).unwrap()).unwrap();
    let [sent, received] = [sent, received].map(|scenario| build(&scenario));
    let digests = [&sent, &received].map(|world| world.as_ref().map(|world| world.digest()));
    assert_eq!(digests[0], digests[1], "sharing it again changed it");
    received.into_iter().for_each(exercise);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| { mutate_json(data, size, max_size, seed) });
