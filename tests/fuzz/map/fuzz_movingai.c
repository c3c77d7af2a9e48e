#include "tests/fuzz/map/parse_map.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!memchr(data, '<', size) && !memchr(data, '{', size)) parse_map(data, size, "fuzz.map");
    return 0;
}

void myr_fuzz_make_seeds(void) {
    myr_fuzz_seed_text("type octile\nheight 3\nwidth 4\nmap\n.GS@\nTWO.\n....\n");
    myr_fuzz_seed_text("\xef\xbb\xbfwidth 1e0\r\nHEIGHT 2\r\nmap\r\n.\r\n@\r\n\r\n");
}
