# Builds the site for the other workflows, as the artifact `github-pages`.
name: Site

on:
  workflow_call:

jobs:
  build:
    runs-on: ubuntu-latest
    # Debian has C++'s library for WebAssembly.
    container: rust:1.96-bookworm
    steps:
      - uses: actions/checkout@v5
      - name: Install the tools
        run: |
          apt-get update
          apt-get install -y --no-install-recommends \
            clang-22 llvm-22 libc++-22-dev-wasm32 libc++abi-22-dev-wasm32 wasi-libc fonttools python3
          rustup component add rust-src
      - run: web/build site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
