appId: app.parley.desktop
directories:
  output: dist
  buildResources: resources
artifactName: Parley-${version}-${os}-${arch}.${ext}
# The app installs no updates, so it needs no files that describe them.
publish: null

# Everything is bundled, so no node_modules ship and nothing needs rebuilding.
files:
  - out/{main,preload,renderer}/**
  - resources/icon.png
  - LICENSE
  - '!node_modules'
npmRebuild: false
extraResources:
  - from: out/renderer/THIRD-PARTY-NOTICES.txt
    to: THIRD-PARTY-NOTICES.txt

# Another process runs the bundled servers, so they and the chunks they require must be real files.
# package.json goes with them, or Node would take their module type from some folder further up.
asarUnpack:
  - package.json
  - out/main/servers/**
  - out/main/chunks/**

# Parley speaks Simplified Chinese on a Traditional system too, and macOS offers an app only the languages that it has.
electronLanguages: [en-US, zh-CN, zh-TW]

electronFuses:
  # Built-in servers, bundles and document readers run on the app's own Node, so that users need none.
  runAsNode: true
  # Off, it would also take NODE_EXTRA_CA_CERTS from those servers, which behind a company's proxy need it.
  enableNodeOptionsEnvironmentVariable: true
  enableNodeCliInspectArguments: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false

# One for each extension: from a list, electron-builder would write the pattern `*.mcpb,dxt` into the deb.
fileAssociations:
  - &bundle
    ext: mcpb
    name: Parley.Bundle
    description: MCP bundle
    mimeType: application/x-mcpb
    role: Viewer
  - <<: *bundle
    ext: dxt
    mimeType: application/x-dxt

linux:
  target: [AppImage, deb]
  icon: resources/icon.png
  executableName: parley
  syncDesktopName: true
  category: Utility
  synopsis: Chat client and MCP host
  maintainer: Parley maintainers
extraMetadata:
  desktopName: parley.desktop
  # electron-builder makes no deb without this key. PARLEY_HOMEPAGE fills it.
  homepage: ''
deb:
  # The default list lacks ALSA and GBM, without which the app does not start.
  depends:
    - libgtk-3-0
    - libnss3
    - libasound2t64 | libasound2
    - libgbm1
    - libnotify4
    - libsecret-1-0
    - xdg-utils
toolsets:
  # The default one needs libfuse2, and always starts the app without Chromium's sandbox.
  appimage: 1.0.3

mac:
  target:
    - target: dmg
      arch: [x64, arm64]
    - target: zip
      arch: [x64, arm64]
  icon: resources/icon-mac.png
  category: public.app-category.productivity
  minimumSystemVersion: '13.0'
  hardenedRuntime: true
  entitlements: resources/entitlements.mac.plist
  entitlementsInherit: resources/entitlements.mac.plist
  extendInfo:
    NSAppleEventsUsageDescription: An MCP server that you added wants to control another app.
    NSLocalNetworkUsageDescription: Parley connects to the models and MCP servers that you set up on your network.

win:
  target:
    - target: nsis
      arch: [x64, arm64]
    - target: portable
      arch: [x64, arm64]
  icon: resources/icon.ico
nsis:
  artifactName: Parley-${version}-win-${arch}-setup.${ext}
  buildUniversalInstaller: false
  installerLanguages: [en_US, zh_CN]
portable:
  artifactName: Parley-${version}-win-${arch}-portable.${ext}
  buildUniversalInstaller: false
  # A folder for each launch, or a second one would delete the files of the first. The option's own documentation
  # says `false`, but its code asks for `true`.
  unpackDirName: true
