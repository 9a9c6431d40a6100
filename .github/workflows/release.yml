name: Test and release

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  RUST_VERSION: 1.95.0

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install "$RUST_VERSION" --profile minimal && rustup default "$RUST_VERSION"
      - run: .ci/run
      - run: cargo xtask web --no-serve
        env:
          # The same as in .ci/run, so that nothing is compiled again.
          CARGO_INCREMENTAL: 0
          CARGO_PROFILE_DEV_DEBUG: false
      - uses: actions/upload-artifact@v4
        with:
          name: download-disks
          path: |
            dist/*.img
            dist/*.zip
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/web

  terminal:
    strategy:
      matrix:
        include:
          # With musl it is linked statically, and runs on any Linux.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, name: linux-x86_64 }
          - { runner: macos-latest, target: aarch64-apple-darwin, name: macos-arm64 }
          - { runner: macos-latest, target: x86_64-apple-darwin, name: macos-x86_64 }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, name: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      ARCHIVE: game-night-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST_VERSION" --profile minimal --no-self-update --target "$TARGET"
      - run: cargo "+$RUST_VERSION" build --locked --release --target "$TARGET"
      - name: Pack the program with its license
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "$ARCHIVE.zip" LICENSE "./target/$TARGET/release/game-night.exe"
          else
            tar -czf "$ARCHIVE.tar.gz" LICENSE -C "target/$TARGET/release" game-night
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.name }}
          path: ${{ env.ARCHIVE }}.*

  release:
    if: github.ref_type == 'tag'
    needs: [test, terminal]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - name: Attach the downloads to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum game-night-* > SHA256SUMS
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber game-night-* SHA256SUMS

  pages:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
