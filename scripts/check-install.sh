#!/usr/bin/env bash
# Installs the committed sources with go install, from an archive and from the
# .deb, all in a temporary folder. Each copy must name the commit in --version
# and render the same GIF and frames. Needs Linux, goreleaser and dpkg-deb.
set -euo pipefail

repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
arch=$(go env GOARCH)

fail() {
	echo "check-install: $*" >&2
	exit 1
}

git clone --quiet "file://$repository" "$work/clone"
cd "$work/clone"
expected=$(git describe --tags --exact-match 2>/dev/null || git rev-parse --short=12 HEAD)
GOBIN=$work/go go install -buildvcs=true ./cmd/tumble # The default, unless GOFLAGS turns it off.
goreleaser release --snapshot --clean --parallelism 1

cd "$work"
for target in {linux,darwin}_{amd64,arm64}.tar.gz windows_{amd64,arm64}.zip linux_{amd64,arm64}.deb; do
	compgen -G "clone/dist/tumble_*_$target" >/dev/null || fail "nothing was built for $target"
done
mkdir archive
tar -xzf clone/dist/tumble_*_linux_"$arch".tar.gz -C archive --strip-components 1
dpkg-deb --extract clone/dist/tumble_*_linux_"$arch".deb deb
rm -rf clone

for file in archive/{LICENSE,NOTICES.txt,completions/tumble.bash,man/man1/tumble-render.1.gz} \
	deb/usr/share/{doc/tumble/{copyright,NOTICES.txt},bash-completion/completions/tumble,man/man1/tumble.1.gz}; do
	[[ -s $file ]] || fail "$file is missing"
done
for holder in "The Go Authors" "Bigelow & Holmes" "spf13/cobra"; do
	grep -qF "$holder" archive/NOTICES.txt || fail "the notices lack $holder"
done

for program in go/tumble archive/tumble deb/usr/bin/tumble; do
	version=$("$program" --version)
	[[ $version == *"$expected" ]] || fail "$program says '$version', built from $expected"
	out=out/${program%%/*}
	env -i "$program" render archive/samples/cube.yaml -o "$out/cube.gif" -o "$out/frames/" --quiet
	[[ -s $out/cube.gif && -s $out/frames/frame_0000.png ]] || fail "$program wrote nothing"
	diff -r out/go "$out" || fail "$program wrote other bytes than go install's copy"
	echo "$program: $version"
done
