#!/usr/bin/env bash
# The language server under headless Neovim, set up by the file that users are given.
# usage: neovim.sh PROGRAM
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export HOME=$scratch XDG_CACHE_HOME=$scratch/cache
PATH=$(dirname "$1"):$PATH

cp -r "$source/testdata/demo" "$scratch/a project"
cd "$scratch/a project"
nvim --headless -n -i NONE -u "$source/editors/neovim/loadlint.lua" -c "luafile $source/tests/end_to_end/neovim.lua" -c cquit
