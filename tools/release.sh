#!/usr/bin/env bash
# Builds an archive for each system, with shell completions, and their checksums.
# Usage: tools/release.sh VERSION [OUT-DIR] [OS/ARCH...]
set -euo pipefail
version=${1:?usage: tools/release.sh VERSION [OUT-DIR] [OS/ARCH...]}
mkdir -p "${2:-dist}"
out=$(cd "${2:-dist}" && pwd)
targets=("${@:3}")
[ ${#targets[@]} -gt 0 ] || targets=({linux,darwin,windows}/{amd64,arm64})
cd "$(dirname "$0")/.."
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir "$stage/completions"
go build -o "$stage/host" ./cmd/judge
for shell in bash:judge.bash zsh:_judge fish:judge.fish powershell:judge.ps1; do
  "$stage/host" completion "${shell%:*}" > "$stage/completions/${shell#*:}"
done

archives=()
for target in "${targets[@]}"; do
  os=${target%/*} arch=${target#*/}
  name=judge_${version}_${os}_$arch
  mkdir "$stage/$name"
  cp -R README.md docs schemas "$stage/completions" "$stage/$name"
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -o "$stage/$name/" \
    -ldflags "-s -w -X $(go list -m)/cmd/judge/internal/cli.version=$version" ./cmd/judge
  if [ "$os" = windows ]; then
    archives+=("$name.zip")
    rm -f "$out/$name.zip"
    (cd "$stage" && zip -qr "$out/$name.zip" "$name")
  else
    archives+=("$name.tar.gz")
    tar -C "$stage" -czf "$out/$name.tar.gz" "$name"
  fi
done

cd "$out"
if command -v sha256sum > /dev/null; then checksum=(sha256sum); else checksum=(shasum -a 256); fi
"${checksum[@]}" "${archives[@]}" | tee "judge_${version}_checksums.txt"
