appId: app.parley.desktop
directories:
  output: dist
  buildResources: resources
icon: resources/icon.png
artifactName: Parley-${version}-${os}-${arch}.${ext}

# Everything is bundled, so no node_modules ship and nothing needs rebuilding.
files:
  - out/{main,preload,renderer}/**
  - resources/icon.png
  - LICENSE
  - '!node_modules'
npmRebuild: false

# Another process runs the bundled servers, so they and the chunks they require must be real files.
# package.json goes with them, or Node would take their module type from some folder further up.
asarUnpack:
  - package.json
  - out/main/servers/**
  - out/main/chunks/**

linux:
  target: dir
  executableName: parley
  category: Utility

mac:
  target:
    - target: dmg
      arch: [x64, arm64]
  category: public.app-category.productivity
  minimumSystemVersion: '13.0'

win:
  target:
    - target: nsis
      arch: [x64, arm64]
