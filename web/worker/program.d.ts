/** What the module exports. All but the first three are miniquad's. */
interface Program {
  memory: WebAssembly.Memory;
  prepare_luau(): void;
  terrarium_work(): number;
  main(): void;
  frame(): void;
  resize(width: number, height: number): void;
  focus(hasFocus: boolean): void;
  mouse_move(x: number, y: number): void;
  mouse_down(x: number, y: number, button: number): void;
  mouse_up(x: number, y: number, button: number): void;
  mouse_wheel(x: number, y: number): void;
  key_down(key: number, modifiers: number, repeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  key_press(letter: number): void;
  allocate_vec_u8(length: number): number;
  on_clipboard_paste(text: number, length: number): void;
}

interface Miniquad {
  imports: WebAssembly.ModuleImports;
  keyCode(code: string): number | undefined;
  attach(program: Program): void;
}

/** `web/build` writes this function round miniquad's script. */
declare function loadMiniquad(document: object, alert: (text: string) => void): Miniquad;

// JavaScript Promise Integration, which not every browser has.
declare namespace WebAssembly {
  const Suspending: (new (wait: () => Promise<void>) => ImportValue) | undefined;
  const promising: (<Answer>(exported: () => Answer) => () => Promise<Answer>) | undefined;
}
