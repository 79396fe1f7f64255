#!/usr/bin/env bash
# The HTML report in headless Chromium: its filters work, and a name from the user's files runs no script.
# usage: html_report.sh PROGRAM [SCREENSHOT.png]
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LOADLINT_CACHE_DIR=$scratch/cache

browse() {
    local options=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync "--user-data-dir=$scratch/profile")
    [ "$(id -u)" -ne 0 ] || options+=(--no-sandbox)
    chromium "${options[@]}" "$@" "file://$scratch/report.html" 2>/dev/null
}

cp -r "$source/testdata/demo" "$scratch/demo" && cd "$scratch/demo"
echo 'VIEW "<script>document.title=1</script>" AS SELECT 1 AS ORDER FROM T' >NAMED.hdbview
"$1" check --format html --output "$scratch/report.html" --fail-on never
[ $# -lt 2 ] || browse "--screenshot=$2" --window-size=1200,2500

cat >>"$scratch/report.html" <<'PAGE'
<script>
function shown(field, value) {
  form.reset();
  form.elements[field].value = value;
  form.elements[field].dispatchEvent(new Event("input", { bubbles: true }));
  return [...document.querySelectorAll(".finding")].filter((card) => card.offsetHeight > 0).length;
}
document.title += ` ${shown("level", "error")} ${shown("rule", "unbounded-wait-loop")} ${shown("object", "stock")}` +
  ` ${shown("level", "")}, ${document.querySelectorAll("svg .bar.error").length} overruns`;
</script>
PAGE
title=$(browse --dump-dom | grep -o -m1 '<title>[^<]*')
[ "$title" = "<title>loadlint report 2 1 2 6, 5 overruns" ] || { echo "unexpected: $title" >&2 && exit 1; }
