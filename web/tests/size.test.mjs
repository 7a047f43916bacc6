// What a visit costs to download.

import assert from "node:assert/strict";
import test from "node:test";

import { gzippedSize } from "./harness.mjs";

test("the site is under 4 MB gzipped", () => {
  const size = gzippedSize();
  assert(size < 4_000_000, `it is ${size} bytes`);
});
