// The picture's columns for a checkpoint, and for each block after it.
#pragma once

#include "shared/matchfile/tracker.h"

void myr_block_write_checkpoint(myr_tracker *tracker, const myr_capture *capture,
                                myr_quantisation quantisation, myr_parts *parts);
void myr_block_write(myr_tracker *tracker, const myr_capture *capture, myr_parts *parts);
