name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-26]
    runs-on: ${{ matrix.system }}
    steps:
      # The tests compare stored files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: rustup update --no-self-update stable && rustup default stable
      - run: cargo test --locked

  binary:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          # Within an older Linux, so that its binaries run on older C libraries.
          - { system: ubuntu-24.04, container: "rust:bookworm", target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-24.04-arm, container: "rust:bookworm", target: aarch64-unknown-linux-gnu }
          - { system: macos-26, target: aarch64-apple-darwin }
          - { system: macos-26-intel, target: x86_64-apple-darwin }
          # A player need not install Microsoft's runtime.
          - { system: windows-2025, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: rustup update --no-self-update stable && rustup default stable && rustup component add llvm-tools
      - run: scripts/build-pgo "$TARGET"
      - name: Pack the program with its manual and licences
        run: |
          name=menagerie-$GITHUB_REF_NAME-$TARGET
          mkdir "$name" archives
          cp -R README.md CHANGELOG.md LICENSE-* docs "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/menagerie.exe" "$name"
            7z a "archives/$name.zip" "$name"
          else
            cp "target/$TARGET/release/menagerie" "$name"
            tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: archives

  wheels:
    if: github.ref_type == 'tag'
    needs: test
    uses: ./.github/workflows/wheels.yml

  release:
    needs: [binary, wheels]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: archives
          merge-multiple: true
      - name: Attach the archives to the tag's release
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" archives/* --clobber
