// Messages between the page, its worker and the program. `src/viewer/platform/web/messages.rs` is the program's side.

type SaveStatus = "unchanged" | "unsaved" | "saved";

/** A world with its scripts and drafts, as the program writes it. */
interface OwnWork {
  work: string;
  status: SaveStatus;
}

interface KeptItem extends OwnWork {
  id: string;
  /** In milliseconds. */
  age: number;
  holder: "this" | "another" | "nobody";
}

/** A creature file in the collection. */
interface StoredCreature {
  id: string;
  text: string;
}

interface Address {
  world: string | null;
  creature: string | null;
  scenario: string | null;
  seed: string | null;
  until: string | null;
  isEmbedded: boolean;
  startsPaused: boolean;
  own?: OwnWork;
}

/** Places and sizes are in the screen's own pixels. Buttons are numbered as in a `PointerEvent`. */
type ToProgram =
  | { kind: "resize"; width: number; height: number; scale: number }
  | { kind: "pointer"; isFinger: boolean }
  | { kind: "files"; paths: string[] }
  | { kind: "kept"; items: KeptItem[] }
  | { kind: "creatures"; items: StoredCreature[] }
  | { kind: "screenshot"; width: number; height: number }
  | { kind: "move"; x: number; y: number }
  | { kind: "button"; x: number; y: number; button: number; isDown: boolean }
  | { kind: "swipe"; x: number; y: number }
  | { kind: "cancel"; x: number; y: number }
  | { kind: "leave" }
  | { kind: "wheel"; x: number; y: number }
  | { kind: "zoom"; factor: number }
  | { kind: "key"; code: string; isDown: boolean; repeat: boolean; shift: boolean; command: boolean; alt: boolean }
  | { kind: "text"; text: string }
  | { kind: "paste"; text: string }
  | { kind: "blur" };

type ToWorker =
  | { kind: "start"; module: WebAssembly.Module; size: ToProgram; address: Address; stopSignal: string }
  | { kind: "message"; message: ToProgram; payloads: ArrayBuffer[] }
  | { kind: "flush" }
  | { kind: "shown" }
  | { kind: "seen"; isVisible: boolean }
  | { kind: "stop" };

/** Where some bytes begin and end in a message's payload. */
type ByteRange = [number, number];

interface TextureUpdate {
  id: number;
  size: [number, number];
  at: [number, number] | null;
  pixels: ByteRange;
}

interface Frame {
  size: [number, number];
  backdrop: number[];
  freed: number[];
  textures: TextureUpdate[];
  calls: { texture: number; clip: number[]; scale: number; vertices: ByteRange; indices: ByteRange }[];
  payload: Uint8Array<ArrayBuffer>;
}

type FromProgram = { payload: Uint8Array<ArrayBuffer> } & (
  | { kind: "failed"; cause: string }
  | { kind: "panicked"; cause: string }
  | { kind: "pacing"; time: number; share: number; isPending: boolean }
  | ({ kind: "frame" } & Frame)
  | { kind: "screenshot" }
  | { kind: "copy"; text: string }
  | { kind: "cursor"; cursor: string }
  | { kind: "fullScreen" }
  | { kind: "typing"; isTyping: boolean }
  | { kind: "paused"; tick: string; digest: string }
  | { kind: "playing" }
  | { kind: "chooseFiles" }
  | { kind: "download"; name: string }
  | { kind: "share"; title: string; world: string; name: string; note: string }
  | { kind: "opened"; scenario: string | null }
  | { kind: "keep"; status: SaveStatus }
  | { kind: "forget" }
  | { kind: "moveOn"; id: string | null }
  | { kind: "throwAway"; id: string }
  | { kind: "listKept" }
  | { kind: "listCreatures" }
  | { kind: "keepCreature"; id: string; replacing: string | null }
  | { kind: "throwAwayCreature"; id: string }
  | { kind: "shareCreature"; title: string; creature: string; note: string }
);

type FromWorker = FromProgram | { kind: "alive" } | { kind: "stopped" } | { kind: "crashed"; cause: string };
