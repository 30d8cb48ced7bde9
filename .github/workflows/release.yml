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
  native:
    strategy:
      matrix:
        include:
          - { name: x86_64-linux, runner: ubuntu-22.04 }
          - { name: aarch64-linux, runner: ubuntu-22.04-arm }
          - { name: aarch64-macos, runner: macos-14 }
          - { name: x86_64-windows, runner: windows-2022 }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: outflank-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - name: Build the command, and try it
        env:
          # So that it runs without Visual C++'s library.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
        run: |
          cargo install --locked --path crates/outflank --root installed
          installed/bin/outflank bench
          installed/bin/outflank match 'gtp:installed/bin/outflank gtp --depth 2' greedy --games 2 --out tried
      - name: Pack it
        run: |
          mkdir dist "$NAME"
          cp -R README.md LICENSE-APACHE LICENSE-MIT docs installed/bin/* "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$NAME.zip" "$NAME"; else tar -czf "dist/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target/wheel ${{ matrix.name == 'x86_64-linux' && '--sdist' || '' }}
          manylinux: "2_28"
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          outflank analyze f5 --depth 4
          python examples/train_agent.py 1
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: dist

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Build the site
        run: |
          sudo apt-get update
          sudo apt-get install --yes clang llvm
          scripts/build-site site
          tar -czf outflank-site.tar.gz site
      - uses: actions/upload-artifact@v4
        with:
          name: outflank-site
          path: outflank-site.tar.gz
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [native, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: outflank-*
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft dist/*
      - uses: actions/deploy-pages@v4
