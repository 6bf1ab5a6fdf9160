# Binaries for people without Go: see "Releasing" in CONTRIBUTING.md.
version: 2
project_name: sharkbook

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: [-s -w] # The go command stamps the version, from the tag.
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, CHANGELOG.md, docs/*.md, docs/guides/*, docs/img/*, notebooks/*.md]

changelog:
  disable: true # See CHANGELOG.md.
