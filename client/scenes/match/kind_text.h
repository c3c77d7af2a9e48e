// What a tooltip says of a kind: its description and its figures.
#pragma once

#include "shared/defs/defs.h"

typedef struct {
    char text[440];
} myr_kind_text;

myr_kind_text myr_describe_kind(const myr_kind *kind);
