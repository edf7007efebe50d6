#!/bin/sh
# Builds the program in this folder and races it. Flags go to `mazebench run`.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
name=$(basename "$here" | tr = _)
# mazebench splits a command into words as a shell does, so the folder is quoted once more.
quoted="'$(printf %s "$here" | sed "s/'/'\\\\''/g")'"

@BUILD@
exec mazebench run --program="$name=@COMMAND@" "$@"
