# Publishes the site. In the repository's settings, set the source of Pages to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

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

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
