// The replies and events that do not depend on what plays the match.
#pragma once

#include "tools/lines/line.h"
#include "tools/lines/observation.h"

json_t *myr_reply_ok(void);
json_t *myr_reply_error(const char *cause);
json_t *myr_reply_to_wait(uint32_t tick, bool over);

// Takes over `details`, an object.
void myr_print_event(const char *name, json_t *details);
void myr_print_seat_event(const char *name, int seat, const char *token);
void myr_print_text_event(const char *name, const char *key, const char *text);
void myr_print_chat_event(const char *from, int seat, bool team_only, bool from_server, const char *text);

// For the questions from MYR_QUERY_UNITS on: the myr_observed_part bits that one reads, and its answer. That
// is NULL if it has been printed already.
uint32_t myr_query_reads(myr_query query);
json_t *myr_reply_from_observation(const myr_bot_observation *observation, const myr_bot_line *line);
