# Builds with MSVC and vcpkg, which also puts the shaders through FXC. It then tests the samples from
# an install, on WARP, with Direct3D's debug layer.
name: Windows

on: [push, pull_request]

permissions:
  contents: read

jobs:
  msvc:
    runs-on: windows-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { triplet: x64-windows, configuration: Debug }
          - { triplet: x64-windows, configuration: Release }
          - { triplet: x64-windows-static-md, configuration: Release }
    env:
      TRIPLET: ${{ matrix.triplet }}
      CONFIGURATION: ${{ matrix.configuration }}
      VCPKG_DEFAULT_BINARY_CACHE: ${{ github.workspace }}/build/vcpkg-cache
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4

      - uses: actions/cache@v4
        with:
          path: build/vcpkg-cache
          key: vcpkg-${{ matrix.triplet }}-${{ hashFiles('vcpkg.json') }}

      - name: Install the debug layer
        shell: powershell
        run: |
          if (-not (Test-Path "$env:SystemRoot\System32\d3d12SDKLayers.dll")) {
            Add-WindowsCapability -Online -Name Tools.Graphics.DirectX~~~~0.0.1.0
          }

      - name: Build
        run: |
          mkdir -p "$VCPKG_DEFAULT_BINARY_CACHE"
          cmake -S . -B build -DVCPKG_TARGET_TRIPLET="$TRIPLET" \
            --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
          cmake --build build --config "$CONFIGURATION" --parallel

      - name: Run it where it was built
        run: |
          "build/$CONFIGURATION/diorama.exe" info
          "build/$CONFIGURATION/diorama.exe" check scenes --strict

      # The runner has no GPU, so the adapter is WARP.
      - name: Test the samples from an install
        run: |
          cmake --install build --config "$CONFIGURATION" --prefix installed
          installed/bin/diorama.exe test scenes --debug-layer --report report 2>&1 | tee test.log

      - name: Fail if the debug layer found an error, or is missing
        if: ${{ !cancelled() }}
        run: |
          test -e test.log
          if grep -E 'debug layer error|there is no debug layer' test.log; then
            exit 1
          fi

      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: report-${{ matrix.triplet }}-${{ matrix.configuration }}
          path: |
            report
            test.log
