// The parts of the line parser that have files of their own.
#pragma once

#include "tools/lines/line.h"

// Those of myr_request_type, in its order; ended by NULL.
extern const char *const myr_request_names[];

// Two corners, in either order.
bool myr_line_parse_box(const json_t *list, myr_box *box, myr_error *error);
bool myr_line_parse_order(const json_t *object, const myr_line_context *context, myr_bot_line *line,
                          myr_error *error);
bool myr_line_parse_request(const json_t *object, myr_request_type request_type,
                            const myr_line_context *context, myr_request *request, myr_error *error);
