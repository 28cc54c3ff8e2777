name: Test and release

on:
  pull_request:
  push:
    branches: [main]
    tags: ['v*']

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
          - { os: ubuntu-24.04, app: dist/linux-unpacked/parley }
          - { os: windows-2025, app: dist/win-unpacked/Parley.exe }
          - { os: macos-15, app: dist/mac-arm64/Parley.app/Contents/MacOS/Parley }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      PARLEY_RELEASE_FEED: ${{ github.api_url }}/repos/${{ github.repository }}/releases/latest
      PARLEY_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
      IS_RELEASE: ${{ github.ref_type == 'tag' }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24

      - name: Check that the tag is the version
        if: env.IS_RELEASE == 'true'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"

      - name: Prepare Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends libgtk-3-0 libnss3 libasound2t64 libgbm1 \
            xvfb fontconfig fonts-noto-cjk dbus gnome-keyring libsecret-1-0
          # Ubuntu denies user namespaces, and so Chromium's sandbox, to a program with no AppArmor profile.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      # Named, it cannot be replaced by the older runtime that the scripts fall back on.
      - name: Fetch Electron
        run: |
          npm ci
          npx install-electron
          echo "PARLEY_ELECTRON=$(node -p 'require("electron")')" >> "$GITHUB_ENV"

      - run: npm test
      - if: runner.os == 'Linux'
        run: |
          npm run test:conformance
          npm run lint
          npm run typecheck

      - name: Package
        run: npm run package
        env:
          CSC_LINK: ${{ env.IS_RELEASE == 'true' && runner.os == 'macOS' && secrets.CSC_LINK || '' }}
          CSC_KEY_PASSWORD: ${{ env.IS_RELEASE == 'true' && secrets.CSC_KEY_PASSWORD || '' }}
          APPLE_ID: ${{ env.IS_RELEASE == 'true' && secrets.APPLE_ID || '' }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ env.IS_RELEASE == 'true' && secrets.APPLE_APP_SPECIFIC_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ env.IS_RELEASE == 'true' && secrets.APPLE_TEAM_ID || '' }}
          WIN_CSC_LINK: ${{ env.IS_RELEASE == 'true' && secrets.WIN_CSC_LINK || '' }}
          WIN_CSC_KEY_PASSWORD: ${{ env.IS_RELEASE == 'true' && secrets.WIN_CSC_KEY_PASSWORD || '' }}

      - name: Smoke-test the app that went into the installers
        run: npm test -- e2e package.spec
        env:
          PARLEY_PACKAGED: ${{ matrix.app }}

      - uses: actions/upload-artifact@v6
        if: env.IS_RELEASE == 'true'
        with:
          name: release-${{ runner.os }}
          path: |
            dist/Parley-*
            !dist/*.blockmap
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: failures-${{ runner.os }}
          path: test-results
          if-no-files-found: ignore

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: release-*
          merge-multiple: true
      - run: |
          sha256sum Parley-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" Parley-* SHA256SUMS --verify-tag --generate-notes --prerelease="$IS_PRERELEASE"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
