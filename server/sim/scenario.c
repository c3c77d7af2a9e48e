#include "server/sim/scenario.h"
