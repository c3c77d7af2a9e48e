#!/bin/sh
# Makes the shipped maps and the tileset again. Its one argument is the myriad-map program.
set -eu
maps=$(dirname "$0")
"$1" generate "$maps/duel.tmx" --players 2 --size 144 --pass 14 --seed 4
"$1" generate "$maps/crossroads.tmx" --players 4 --size 208 --pass 18 --seed 2
"$1" generate "$maps/continent.tmx" --players 8 --size 960 --pass 64 --seed 1
"$1" generate "$maps/empires.tmx" --players 16 --size 800 --pass 28 --seed 1
"$1" tileset "$maps/myriad.tsx"
