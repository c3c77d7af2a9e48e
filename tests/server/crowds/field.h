// Armies on a small map with walls, and what can be seen of them. Lengths are px.
#pragma once

#include "tests/server/arena/arena.h"

#define GROUP(tag, x, y, count, columns, spacing)                                                            \
    "{'tag': '" tag "', 'player': 0, 'x': " #x ", 'y': " #y ", 'count': " #count ", 'columns': " #columns    \
    ", 'spacing': " #spacing "}"
#define UNIT(tag, player, type, x, y)                                                                        \
    "{'tag': '" tag "', 'player': " #player ", 'type': '" type "', 'x': " #x ", 'y': " #y "}"
#define TANK(x, y) UNIT("a", 0, "tank", x, y)
#define VICTIM(x, y) UNIT("b", 1, "builder", x, y)
#define GO(tag, verb, x, y) "{'tag': '" tag "', 'do': '" verb "', 'x': " #x ", 'y': " #y "}"
#define THEN(tag, verb, x, y) "{'tag': '" tag "', 'do': '" verb "', 'x': " #x ", 'y': " #y ", 'queue': true}"
#define TARGET(tag, verb, target) "{'tag': '" tag "', 'do': '" verb "', 'target': '" target "'}"
#define THEN_DO(tag, verb) "{'tag': '" tag "', 'do': '" verb "', 'queue': true}"
#define HOLD_FIRE(tag) "{'tag': '" tag "', 'do': 'hold-fire'}"

typedef struct {
    double x, y;
} place;

// Begins an open map of so many tiles.
void field_clear(uint32_t columns, uint32_t rows);
// Both corners are inside. The letter is a Moving AI one: '@' for wall, 'W' for water and '.' for open.
void field_fill(uint32_t left, uint32_t top, uint32_t right, uint32_t bottom, char letter);
// Starts the match, from the entries of a scenario's two lists.
void field_open(const char *units, const char *orders);
void field_open_in_fog(const char *units, const char *orders);
// The same, with more of a scenario's keys, each followed by a comma.
void field_open_with(const char *keys, const char *units, const char *orders);

// Runs until no unit has an order and none moves, which must be within that many ticks. Returns the greatest
// share of units that was, at any time, nearer than 130 px to another.
double run_to_rest(uint32_t most_ticks);

place place_of_row(uint32_t row);
// The mean place of those with the tag.
place centre_of(const char *tag);
double apart(place a, place b);
uint32_t count_within(const char *tag, place centre, double radius);
uint32_t count_beyond_x(const char *tag, double x);
uint32_t count_busy(void);
uint32_t count_moving(void);
uint64_t shots(void);
bool lives(const char *tag);
// Runs that many ticks, and returns the least distance from the point.
double nearest_pass(const char *tag, place point, uint32_t ticks);
