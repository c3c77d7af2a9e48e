// What a scripted scenario lets its host choose.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/limits.h"

typedef struct {
    char name[MYR_MAX_LABEL_BYTES];
    uint32_t choice_count, chosen;
    char choices[MYR_MAX_OPTION_CHOICES][MYR_MAX_LABEL_BYTES];
} myr_mode_option;

typedef struct {
    uint32_t count;
    myr_mode_option list[MYR_MAX_OPTIONS];
    uint32_t size, size_count; // the chosen size, in units, may lie between those that are listed
    uint32_t sizes[MYR_MAX_OPTION_CHOICES]; // rising
} myr_mode_options;

// What a host has chosen, by name.
typedef struct {
    char name[MYR_MAX_LABEL_BYTES], choice[MYR_MAX_LABEL_BYTES];
} myr_option_choice;

typedef struct {
    uint32_t count;
    myr_option_choice list[MYR_MAX_OPTIONS];
} myr_option_choices;

// In place of any earlier choice for that option. False if a text is too long, or there are too many.
bool myr_option_choices_set(myr_option_choices *choices, const char *name, const char *choice,
                            myr_error *error);

// In any letter case; -1 if there is none.
int myr_mode_option_find(const myr_mode_options *options, const char *name);
// Gives the option of that name the choice of that name.
bool myr_mode_option_choose(myr_mode_options *options, const char *name, const char *choice,
                            myr_error *error);

// The coding of saved states and of the lobby. Reading checks every value, and leaves failure in the reader.
void myr_mode_options_write(const myr_mode_options *options, myr_writer *writer);
void myr_mode_options_read(myr_mode_options *options, myr_reader *reader);
