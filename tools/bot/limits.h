#pragma once

#define MYR_MAX_BOT_LINE_BYTES 1000000 // one line to myriad-bot --stdio, in bytes
#define MYR_MAX_BOT_LINE_IDS 65536     // unit ids in one such line
