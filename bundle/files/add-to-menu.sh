#!/bin/sh
# Puts Betafite in this user's menu. To take it out, delete the file that this names.
set -eu
cd "$(dirname "$0")"
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
here=$(pwd | sed 's/\\/\\\\/g')
mkdir -p "$menu"
{
    cat betafite.desktop
    printf 'Path=%s\nIcon=%s/betafite.png\n' "$here" "$here"
} >"$menu/betafite.desktop"
printf '%s\n' "$menu/betafite.desktop"
