# Tests each system, and builds its wheels and its archive. A tag of the version, such as v0.1.0, makes a release of them.
name: Release

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo test --locked

      - name: Build the command's wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: 2_28
          args: --release --locked --out dist --manifest-path crates/puzzlewise-cli/Cargo.toml
      - name: Build the Python package's wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: 2_28
          args: --release --locked --out dist

      - name: Test the wheels
        run: |
          pip install dist/*.whl mypy psutil pytest scikit-image
          pytest
          puzzlewise test examples/colours/statement.txt examples/colours/wrong.py --json >report.json || true
          grep '"verdict":"wrong-answer"' report.json
      - name: Test processes on Windows
        if: runner.os == 'Windows'
        run: pytest crates/puzzlewise-cli/tests/windows
        env:
          PUZZLEWISE: puzzlewise

      - name: Pack the command that was tested
        run: |
          mkdir "$NAME"
          cp "$(command -v "puzzlewise$SUFFIX")" README.md LICENSE-* "$NAME"
          if [[ $SUFFIX ]]; then 7z a "packed/$NAME.zip" "$NAME"; else mkdir packed && tar -czf "packed/$NAME.tar.gz" "$NAME"; fi
          cp dist/*.whl packed
        env:
          NAME: puzzlewise-${{ matrix.target }}
          SUFFIX: ${{ runner.os == 'Windows' && '.exe' || '' }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: packed

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: packed
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packed/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
