// Pumps a session for a caller that does not. Each platform has its own way.
#pragma once

#include "client/session/session.h"
#include "shared/net/transport.h"

typedef struct myr_background myr_background;
typedef void myr_pump_function(myr_session *session, uint32_t wait_ms);

myr_background *myr_background_start(myr_pump_function *pump, myr_session *session, myr_transport *transport);
// `pump` is not called again once this returns. Takes NULL.
void myr_background_stop(myr_background *background);
