# For a version's tag, drafts a release with wheels, programs and the site. A maintainer publishes the draft by hand.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  site:
    uses: ./.github/workflows/site.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Linux gives a program that runs on more systems.
          - { runner: ubuntu-22.04, name: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, name: linux-aarch64 }
          - { runner: macos-15, name: macos-aarch64 }
          - { runner: macos-15-intel, name: macos-x86_64 }
          - { runner: windows-2022, name: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - name: Keep line endings as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.96.0 --profile minimal && rustup default 1.96.0
      - name: Build the program
        run: |
          cargo build --release --locked
          program=terrarium${{ runner.os == 'Windows' && '.exe' || '' }}
          "target/release/$program" run meadow --ticks 100
          mkdir dist
          tar -czf dist/terrarium-${{ matrix.name }}.tar.gz -C target/release "$program"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path python/Cargo.toml --out dist
          rust-toolchain: 1.96.0
          manylinux: "2_28"
      - name: Test the wheel, which includes the digests of the built-in scenarios
        run: |
          wheels=(dist/*.whl)
          python -m pip install "${wheels[0]}[test]"
          python -m pytest python/tests
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  draft:
    needs: [site, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: |
          gzip --stdout dist/artifact.tar >dist/terrarium-site.tar.gz
          rm dist/artifact.tar
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes "CHANGELOG.md lists the changes."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
