name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # Linked statically, so that they also run in the Alpine images that OpenTofu and Terraform ship in.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, platform: linux_amd64 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, platform: linux_arm64 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, platform: darwin_amd64 }
          - { runner: macos-15, target: aarch64-apple-darwin, platform: darwin_arm64 }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, platform: windows_amd64, suffix: .exe }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc, platform: windows_arm64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TETRA: target/${{ matrix.target }}/release/tetra${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y musl-tools
          echo "CC_$(echo ${{ matrix.target }} | tr - _)=musl-gcc" >> "$GITHUB_ENV"
      - run: rustup toolchain install 1.95 --profile minimal --target ${{ matrix.target }}
      - run: cargo +1.95 build --locked --release --target ${{ matrix.target }}
      - name: The tag is the binary's version
        run: test "v$("$TETRA" --version | cut -d' ' -f2)" = "$GITHUB_REF_NAME"
      - run: PYTHONPATH=tools python -m tetra_tools dist --tetra "$TETRA" --platform ${{ matrix.platform }} dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: platforms
      - name: Join the platforms' files and checksums
        run: |
          mkdir release
          find platforms -type f ! -name '*SHA256SUMS' -exec cp {} release \;
          find platforms -name '*SHA256SUMS' | while read -r sums; do cat "$sums" >> "release/${sums##*/}"; done
          cd release
          for sums in *SHA256SUMS; do sort -u -k2 -o "$sums" "$sums" && sha256sum --check --quiet "$sums"; done
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes release/*
        env:
          GH_TOKEN: ${{ github.token }}
