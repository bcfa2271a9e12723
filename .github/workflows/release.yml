# Tests a tagged commit, builds its wheels and plain archives, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: cargo test --locked

  source:
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist

  build:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # The plain Linux programs are static, so that they run on any distribution.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - name: Build the plain program
        env:
          # Windows then needs no Visual C++ runtime to be installed.
          RUSTFLAGS: ${{ runner.os == 'Windows' && '-C target-feature=+crt-static' || '' }}
          CC_x86_64_unknown_linux_musl: musl-gcc
          CC_aarch64_unknown_linux_musl: musl-gcc
          CARGO_PROFILE_RELEASE_STRIP: "true"
        run: |
          rustup target add "$TARGET"
          cargo install --locked --path . --target "$TARGET" --root installed
          name=hiptrix-${GITHUB_REF_NAME//\//-}-$TARGET
          mkdir dist "$name"
          cp installed/bin/* README.md LICENSE-* crates/print/LICENSE-DEJAVU "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          manylinux: "2_28"
          args: --release --locked --out dist
      - name: Test both
        run: |
          python -m pip install dist/*.whl --requirement python/requirements-test.txt
          python -m pytest python/tests
          program=$(python -c "import pathlib; print(next(pathlib.Path('installed/bin').iterdir()).absolute().as_posix())")
          HIPTRIX_COMMAND=$program python -m pytest python/tests/test_command.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [source, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd dist
          sha256sum -- * >../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag ../SHA256SUMS ./*
