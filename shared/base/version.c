#include "shared/base/version.h"

#include "built_version.h"

const char *myr_version(void) {
    return MYR_VERSION;
}
