name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - name: Build the command
        run: |
          cargo build --release --locked --package outflank
          mkdir dist
          tar --create --gzip --file dist/outflank-x86_64-linux.tar.gz \
            README.md LICENSE-APACHE LICENSE-MIT --directory target/release outflank
      - name: Build the wheel and the source archive
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --sdist --out dist --target-dir target/wheel
          manylinux: "2_28"
      - name: Try the wheel
        run: |
          python3 -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install dist/*.whl
          "$RUNNER_TEMP/venv/bin/outflank" bench
          "$RUNNER_TEMP/venv/bin/python" examples/train_agent.py 1
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: linux
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft dist/*
