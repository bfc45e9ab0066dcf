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
          - { os: windows-latest, target: x86_64-pc-windows-msvc, vscode: win32-x64 }
          - { os: macos-latest, target: aarch64-apple-darwin, vscode: darwin-arm64 }
          - { os: macos-latest, target: x86_64-apple-darwin, vscode: darwin-x64 }
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, vscode: linux-x64 }
    runs-on: ${{ matrix.os }}
    # GitHub's Intel Macs end in 2027, so that program is built on an ARM Mac and tried under Rosetta.
    # Once Rosetta ends too, the other systems still get their release.
    continue-on-error: ${{ matrix.vscode == 'darwin-x64' }}
    env:
      TARGET: ${{ matrix.target }}
      # `init --github` writes this as the action to use.
      EU4_MAPLINT_RELEASE: ${{ github.repository }}@${{ github.ref_name }}
      # So that players need not install the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - if: matrix.vscode == 'darwin-x64'
        run: arch -x86_64 /usr/bin/true || sudo softwareupdate --install-rosetta --agree-to-license
      - if: matrix.vscode == 'linux-x64'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - run: rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - run: .github/package "$GITHUB_REF_NAME" "$TARGET" "target/$TARGET/release" dist
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci --ignore-scripts --no-audit --no-fund
        working-directory: editors/vscode
      - name: Package the VS Code extension
        env:
          PLATFORM: ${{ matrix.vscode }}
        run: editors/vscode/package-vsix "target/$TARGET/release" "$PLATFORM" "dist/eu4-maplint-$GITHUB_REF_NAME-$PLATFORM.vsix"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum eu4-maplint-* >SHA256SUMS
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes eu4-maplint-* SHA256SUMS
