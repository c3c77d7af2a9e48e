#include "shared/base/version.h"

const char *myr_version(void) {
    return MYR_VERSION;
}
