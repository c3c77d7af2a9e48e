#include "shared/world/mode_options.h"

#include "shared/base/fixed.h"
#include "shared/base/text.h"

bool myr_option_choices_set(myr_option_choices *choices, const char *name, const char *choice,
                            myr_error *error) {
    myr_option_choice wanted = {0};
    if (!myr_text_clean(wanted.name, sizeof wanted.name, name) ||
        !myr_text_clean(wanted.choice, sizeof wanted.choice, choice))
        return MYR_FAIL(error, "a name or a choice has at most %d bytes", MYR_MAX_LABEL_BYTES - 1);
    uint32_t place = 0;
    while (place < choices->count && !myr_names_match(choices->list[place].name, name)) place++;
    if (place == MYR_MAX_OPTIONS) return MYR_FAIL(error, "there are at most %d options", MYR_MAX_OPTIONS);
    choices->list[place] = wanted;
    choices->count = MYR_MAX(choices->count, place + 1);
    return true;
}

int myr_mode_option_find(const myr_mode_options *options, const char *name) {
    for (uint32_t i = 0; i < options->count; i++)
        if (myr_names_match(options->list[i].name, name)) return (int)i;
    return -1;
}

bool myr_mode_option_choose(myr_mode_options *options, const char *name, const char *choice,
                            myr_error *error) {
    int index = myr_mode_option_find(options, name);
    if (index < 0) return MYR_FAIL(error, "the scenario has no option \"%.64s\"", name);
    myr_mode_option *option = &options->list[index];
    char known[MYR_MAX_OPTION_CHOICES * (MYR_MAX_LABEL_BYTES + 2)] = "";
    myr_writer list = myr_writer_over(known, sizeof known - 1);
    for (uint32_t i = 0; i < option->choice_count; i++) {
        myr_write_plain(&list, i ? ", " : "");
        myr_write_plain(&list, option->choices[i]);
        if (!myr_names_match(option->choices[i], choice)) continue;
        option->chosen = i;
        return true;
    }
    return MYR_FAIL(error, "%s: \"%.64s\" is not one of %s", option->name, choice, known);
}

void myr_mode_options_write(const myr_mode_options *options, myr_writer *writer) {
    myr_write_varint(writer, options->count);
    for (const myr_mode_option *it = options->list; it < options->list + options->count; it++) {
        myr_write_text(writer, it->name);
        myr_write_varint(writer, it->choice_count);
        for (uint32_t i = 0; i < it->choice_count; i++) myr_write_text(writer, it->choices[i]);
        myr_write_varint(writer, it->chosen);
    }
    myr_write_varint(writer, options->size);
    myr_write_varint(writer, options->size_count);
    for (uint32_t i = 0; i < options->size_count; i++) myr_write_varint(writer, options->sizes[i]);
}

static void read_label(myr_reader *reader, char label[MYR_MAX_LABEL_BYTES]) {
    myr_read_text(reader, label, MYR_MAX_LABEL_BYTES);
    reader->failed = reader->failed || !myr_text_is_clean(label);
}

void myr_mode_options_read(myr_mode_options *options, myr_reader *reader) {
    *options = (myr_mode_options){.count = myr_read_below(reader, MYR_MAX_OPTIONS + 1)};
    for (myr_mode_option *it = options->list; it < options->list + options->count; it++) {
        read_label(reader, it->name);
        it->choice_count = myr_read_below(reader, MYR_MAX_OPTION_CHOICES + 1);
        for (uint32_t i = 0; i < it->choice_count; i++) read_label(reader, it->choices[i]);
        it->chosen = myr_read_below(reader, it->choice_count);
    }
    options->size = myr_read_below(reader, MYR_MAX_UNITS + 1);
    options->size_count = myr_read_below(reader, MYR_MAX_OPTION_CHOICES + 1);
    for (uint32_t i = 0; i < options->size_count; i++)
        options->sizes[i] = myr_read_below(reader, MYR_MAX_UNITS + 1);
}
