#pragma once

#define MYR_MAX_RECORD_BYTES 1000000000  // one record of a match file, packed or unpacked
#define MYR_MAX_RECORD_PACKING 40000     // how many times over a part of a record may grow when unpacked
#define MYR_MAX_DAMAGED_TAIL 64          // damaged records in a row at the end of a match file
#define MYR_MAX_RECORDED_SHELLS 16000000 // shells in flight in a match file
