//! JSON messages to and from the page, some with binary payloads. `web/messages.d.ts` mirrors them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::input::Input;
use crate::Error;
use crate::tooling::claim_panic;
use crate::viewer::platform::kept_work::{Holder, SaveStatus};
use crate::viewer::platform::stored_creature::StoredCreature;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// The length of the next message or payload, or -1.
    safe fn waiting() -> isize;
    /// Copies it to `place`, which must have room.
    fn take(place: *mut u8);
    fn send(message: *const u8, message_length: usize, payload: *const u8, payload_length: usize);
    /// Sets each of `side` by `side` bytes to 1 where the letter has ink, and gives its width.
    fn draw_letter(letter: u32, side: usize, em: usize, baseline: usize, ink: *mut u8) -> usize;
    fn fill_at_random(place: *mut u8, length: usize);
}

/// Seeds egui's hash maps. `web/build` has `getrandom` call this, in place of scripts that the page lacks.
///
/// # Safety
/// There must be room for `length` bytes at `place`.
#[unsafe(no_mangle)]
unsafe extern "Rust" fn __getrandom_v03_custom(place: *mut u8, length: usize) -> Result<(), getrandom::Error> {
    // SAFETY: the caller guarantees that there is room.
    unsafe { fill_at_random(place, length) };
    Ok(())
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Incoming {
    /// In pixels, of which `scale` make a point.
    Resize {
        width: u32,
        height: u32,
        scale: f32,
    },
    Pointer {
        is_finger: bool,
    },
    /// A payload follows for each.
    Files {
        paths: Vec<String>,
    },
    Kept {
        items: Vec<Listed>,
    },
    Creatures {
        items: Vec<StoredCreature>,
    },
    /// The payload has its rows from the bottom up.
    Screenshot {
        width: usize,
        height: usize,
    },
    #[serde(untagged)]
    Input(Input),
}

/// A whole texture, or the part at `at`. `pixels` is a range of the frame's payload.
#[derive(Serialize)]
pub(super) struct TextureUpdate {
    pub id: u64,
    pub size: [usize; 2],
    pub at: Option<[usize; 2]>,
    pub pixels: [usize; 2],
}

/// `clip` is left, top, right and bottom, in pixels. `vertices` and `indices` are ranges of the payload.
#[derive(Serialize)]
pub(super) struct DrawCall {
    pub texture: u64,
    pub clip: [f32; 4],
    /// Pixels to a unit of the vertices.
    pub scale: f32,
    pub vertices: [usize; 2],
    pub indices: [usize; 2],
}

#[derive(Deserialize)]
pub(super) struct Listed {
    pub id: String,
    pub work: String,
    /// In milliseconds.
    pub age: u64,
    pub status: SaveStatus,
    pub holder: Holder,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Outgoing<'a> {
    Failed {
        cause: &'a str,
    },
    Panicked {
        cause: &'a str,
    },
    /// Frame pacing: the idle `time` in milliseconds, the `share` of time for frames while the world lags, and whether
    /// queued input needs a frame now.
    Pacing {
        time: f64,
        share: f64,
        is_pending: bool,
    },
    Frame {
        size: [u32; 2],
        backdrop: [u8; 4],
        freed: Vec<u64>,
        textures: Vec<TextureUpdate>,
        calls: Vec<DrawCall>,
    },
    Screenshot,
    Copy {
        text: &'a str,
    },
    Cursor {
        cursor: &'a str,
    },
    FullScreen,
    Typing {
        is_typing: bool,
    },
    /// The tick is text, since JavaScript's numbers cannot hold a u64.
    Paused {
        tick: &'a str,
        digest: &'a str,
    },
    Playing,
    ChooseFiles,
    Download {
        name: &'a str,
    },
    Share {
        title: &'a str,
        world: &'a str,
        name: &'a str,
        note: &'a str,
    },
    /// Another world is open: this built-in one, or one that no address names.
    Opened {
        scenario: Option<&'a str>,
    },
    Keep {
        status: SaveStatus,
    },
    Forget,
    MoveOn {
        id: Option<&'a str>,
    },
    ThrowAway {
        id: &'a str,
    },
    ListKept,
    ListCreatures,
    KeepCreature {
        id: &'a str,
        replacing: Option<&'a str>,
    },
    ThrowAwayCreature {
        id: &'a str,
    },
    ShareCreature {
        title: &'a str,
        creature: &'a str,
        note: &'a str,
    },
}

impl Outgoing<'_> {
    pub fn send(&self) {
        self.send_with(&[]);
    }

    pub fn send_with(&self, payload: &[u8]) {
        let message = serde_json::to_string(self).expect("its keys are all text");
        // SAFETY: the page copies both before it returns.
        unsafe { send(message.as_ptr(), message.len(), payload.as_ptr(), payload.len()) }
    }
}

pub(super) fn next_payload() -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(waiting()).ok()?];
    // SAFETY: there is room for the length that was just given.
    unsafe { take(bytes.as_mut_ptr()) };
    Some(bytes)
}

/// Has the browser rasterise a letter. Returns its square bitmap and its width.
pub(super) fn drawn(letter: char, side: usize, em: usize, baseline: usize) -> (Vec<u8>, usize) {
    let mut ink = vec![0; side * side];
    // SAFETY: there is room for the square.
    let width = unsafe { draw_letter(letter.into(), side, em, baseline, ink.as_mut_ptr()) };
    (ink, width)
}

pub(super) fn next_message<Parsed: DeserializeOwned>() -> Option<Parsed> {
    next_payload().map(|bytes| serde_json::from_slice(&bytes).expect("the page is built with the program"))
}

/// Has the page end the program on a panic, and show its message. The exception that a browser sees has none.
pub(crate) fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        if !claim_panic(panic) {
            Outgoing::Panicked { cause: panic.payload_as_str().unwrap_or("a panic") }.send();
        }
    }));
}

pub(crate) fn fail(error: &Error) {
    Outgoing::Failed { cause: &error.to_string() }.send();
}
