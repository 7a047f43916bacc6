// What the page, its worker and the program say to each other. `src/viewer/platform/web/post.rs` is the program's side.

/** A world with its scripts and drafts, as the program writes it. */
interface KeptWork {
  work: string;
  isUnsaved: boolean;
}

interface Address {
  world: string | null;
  scenario: string | null;
  seed: string | null;
  until: string | null;
  isEmbedded: boolean;
  isWary: boolean;
  own?: KeptWork;
  left?: KeptWork;
}

/** The width and height are in the screen's own pixels. */
interface Size {
  width: number;
  height: number;
  scale: number;
}

type ToProgram =
  | { kind: "scale"; scale: number }
  | { kind: "zoom"; factor: number }
  | { kind: "pointer"; isFinger: boolean }
  | { kind: "files"; paths: string[] };

/** Buttons are numbered as in a `PointerEvent`. */
type Input =
  | { kind: "move"; x: number; y: number }
  | { kind: "button"; x: number; y: number; button: number; isDown: boolean }
  | { kind: "breakOff"; x: number; y: number }
  | { kind: "leave" }
  | { kind: "wheel"; x: number; y: number }
  | { kind: "key"; code: string; isDown: boolean; repeat: boolean; shift: boolean; command: boolean; alt: boolean }
  | { kind: "text"; text: string }
  | { kind: "paste"; text: string }
  | { kind: "blur" };

type ToWorker =
  | { kind: "start"; module: WebAssembly.Module; canvas: OffscreenCanvas; size: Size; address: Address }
  | { kind: "resize"; size: Size }
  | { kind: "seen"; isSeen: boolean }
  | { kind: "letter"; letter: ToProgram; parcels?: ArrayBuffer[] }
  | Input;

type FromProgram = { parcel: Uint8Array<ArrayBuffer> } & (
  | { kind: "failed"; cause: string }
  | { kind: "rest"; time: number; share: number }
  | { kind: "typing"; isTyping: boolean }
  | { kind: "paused"; tick: string; digest: string }
  | { kind: "playing" }
  | { kind: "chooseFiles" }
  | { kind: "download"; name: string }
  | { kind: "share"; title: string; world: string; name: string }
  | { kind: "keep"; isUnsaved: boolean }
  | { kind: "forget" }
  | { kind: "takeOver" }
  | { kind: "throwAway" }
);

type FromWorker =
  | FromProgram
  | { kind: "drawn" }
  | { kind: "alive" }
  | { kind: "noGraphics" }
  | { kind: "crashed"; cause: string }
  | { kind: "copy"; text: string }
  | { kind: "cursor"; cursor: string }
  | { kind: "fullScreen" };
