# Builds the Windows installer, and tries it on Windows. A tag such as v0.2.0 also drafts a release with it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Install NSIS
        run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends nsis
      - name: Build the installer
        run: python3 run.py uv run --locked python tools/windows/build.py
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test -f "dist/judgedesk-${GITHUB_REF_NAME#v}-setup.exe"
      - uses: actions/upload-artifact@v4
        with:
          name: installer
          path: dist/*-setup.exe

  try:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: installer
      - name: Install, start and stop
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Start-Process -Wait (Get-Item *-setup.exe).FullName /S
          $program = "$env:LOCALAPPDATA\Programs\judgedesk"
          & "$program\judgedesk.cmd" seat --players 20 --rounds 2
          Start-Process "$program\runtime\pythonw.exe" "-I -m judgedesk start"
          curl.exe --fail --retry 60 --retry-delay 2 --retry-all-errors http://127.0.0.1:8000/
          & "$program\judgedesk.cmd" stop

  release:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: installer
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- *-setup.exe > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*-setup.exe SHA256SUMS
