#!/usr/bin/env bash
# Runs the Windows kit under Wine: read, demo, the stage, and then the tests that can run there.
# Needs Debian's wine, wine64 and curl, and uv. Any arguments after the zip go to pytest.
set -euo pipefail
zip=$(realpath "${1:?Give the zip that scripts/build_windows_kit.py made.}")
shift
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
export WINEPREFIX="$scratch/wine" WINEDEBUG=-all LANG=C.UTF-8
export WINEDLLOVERRIDES='ucrtbase,vcruntime140,vcruntime140_1,msvcp140,msvcp140_1=n,b;winedbg.exe,mscoree,mshtml=d'
unset PYTHONPATH
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
winecfg -v win10 >/dev/null 2>&1

# The kind of folder that breaks a careless launcher.
folder="$WINEPREFIX/drive_c/Zoë & Léa's stick"
python3 -m zipfile -e "$zip" "$folder"
kit="$folder/fifthcard"
rm "$kit/python/DLLs/_wmi.pyd" # Wine alone cannot run it, and Python does without
cp samples/row.jpg samples/row-on-wood.jpg "$kit"
in_kit() { (cd "$kit" && wine cmd /c "$@" </dev/null 2>&1 | cat); }
expect() { grep -q "$1" <<<"$2" && echo "ok: $1" || { echo "Expected '$1' in: $2"; exit 1; }; }

answers=$(in_kit fifthcard.cmd read '*.jpg')
expect "The queen of spades" "$answers"
expect "The two of clubs" "$answers"
expect '"correct": true' "$(in_kit fifthcard.cmd demo --json)"

in_kit "Start the stage.cmd" --no-browser --port 0 >"$scratch/stage.txt" &
for _ in $(seq 120); do
  address=$(grep -om1 '^http://[0-9.:]*/' "$scratch/stage.txt") && break || sleep 1
done
expect "Set-up" "$(curl -s "${address}operator")"
expect "The queen of spades" "$(curl -s --data-binary @samples/row.jpg "${address}photo")"
wineserver -k
wait || true

packages="$kit/python/Lib/site-packages"
uv pip install -q --python-platform x86_64-pc-windows-msvc --python-version 3.12 --only-binary :all: \
  --target "$packages" pytest pytest-xdist pytest-timeout pillow-heif pypdfium2 playwright
# The renderer draws some of the tests' pictures. The rest of the program must be the kit's own.
cp -r models/training "$packages"
browser_tests=$(grep -lE 'playwright|chromium' tests/app/stage/test_*.py | sed 's/^/--ignore=/')
# shellcheck disable=SC2086
wine "$kit/python/python.exe" -X utf8 -m pytest -q -p no:cacheprovider -o pythonpath="tests benchmarks" $browser_tests "${@:-tests}" </dev/null 2>&1 | cat
