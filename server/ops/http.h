// Serves /metrics, /healthz and /status from a thread of its own.
#pragma once

#include "server/ops/metrics.h"
#include "shared/base/error.h"

typedef struct myr_http myr_http;

// `address` is ADDR:PORT or :PORT; port 0 takes a free one. The metrics must outlive it. On failure gives
// NULL, an error that names --http, and in `status` the exit status.
myr_http *myr_http_start(const char *address, myr_metrics *metrics, int *status, myr_error *error);
uint16_t myr_http_port(const myr_http *http);
void myr_http_stop(myr_http *http); // NULL is fine
