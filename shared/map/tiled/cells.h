// The cells of a tile layer or of one of its chunks, in any of Tiled's encodings.
#pragma once

#include "shared/base/json.h"

// Fills `cells` with exactly `count` global tile ids, flip bits included. The layer names the encoding.
bool myr_tiled_decode_cells(const json_t *layer, const json_t *data, uint32_t *cells, size_t count,
                            myr_error *error);
