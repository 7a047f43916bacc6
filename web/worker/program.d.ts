/** What the module exports. */
interface Program {
  memory: WebAssembly.Memory;
  prepare_luau(): void;
  main(): void;
  terrarium_frame(): void;
  terrarium_work(): number;
}

// JavaScript Promise Integration, which not every browser has.
declare namespace WebAssembly {
  const Suspending: (new (wait: () => Promise<void>) => ImportValue) | undefined;
  const promising: (<Answer>(exported: () => Answer) => () => Promise<Answer>) | undefined;
}
