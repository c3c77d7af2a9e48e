#include "shared/base/signals.h"

#include <signal.h>
#include <stddef.h>

bool myr_should_catch_hangup(void) {
    struct sigaction inherited;
    return sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN;
}
