name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  arm:
    strategy:
      matrix:
        runner: [macos-15, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked --package kagetsu-eval
      - run: release/native
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/dist/*

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, arm]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - name: Install the cross-compilers
        run: |
          sudo apt-get update
          sudo apt-get install -y gcc-mingw-w64-x86-64-win32 zip
          rustup component add rust-src
          rustup target add wasm32-unknown-unknown
      - run: release/build
      - uses: actions/download-artifact@v4
        with:
          path: target/dist
          merge-multiple: true
      - run: sha256sum kagetsu-* > SHA256SUMS
        working-directory: target/dist
      - name: Publish the archives
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # The tag must be the version that the archives carry.
          test -f "target/dist/kagetsu-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes target/dist/*
