#include "shared/base/text.h"

#include <criterion/criterion.h>
#include <string.h>

#include "shared/base/random.h"

Test(text, every_character_round_trips) {
    uint32_t wrong = 0;
    for (uint32_t character = 1; character <= 0x10ffff; character++) {
        char bytes[5] = "";
        size_t size = myr_utf8_encode(character, bytes);
        bool surrogate = character >= 0xd800 && character <= 0xdfff;
        const char *cursor = bytes;
        wrong += myr_utf8_is_valid(bytes, size) == surrogate;
        wrong += !surrogate && (myr_utf8_next(&cursor) != character || cursor != bytes + size);
    }
    cr_assert_eq(wrong, 0);
}

Test(text, malformed_bytes_are_not_utf8) {
    const char *bad[] = {"\x80", "\xc0\xaf", "\xe0\x80\xaf", "\xe2\x82", "\xf4\x90\x80\x80", "\xff"};
    for (size_t i = 0; i < MYR_COUNT_OF(bad); i++)
        cr_assert_not(myr_utf8_is_valid(bad[i], strlen(bad[i])), "%zu", i);
}

Test(text, copies_never_split_a_character) {
    char to[5];
    cr_assert_not(myr_text_copy(to, sizeof to, "abc\xc3\xa9"));
    cr_assert_str_eq(to, "abc");
    cr_assert(myr_text_copy(to, sizeof to, "ab\xc3\xa9"));
    cr_assert_str_eq(to, "ab\xc3\xa9");
}

Test(text, cleaning_keeps_letters_and_drops_controls) {
    char text[] = "Zo\xc3\xab\n\x1b[2J\xe2\x80\xa8\xff.";
    cr_assert(myr_text_clean(text, sizeof text, text));
    cr_assert_str_eq(text, "Zo\xc3\xab??[2J??.");
}

Test(text, any_bytes_come_out_clean) {
    myr_rng rng = {1};
    for (int round = 0; round < 2000; round++) {
        char from[24] = "", to[16];
        for (size_t i = 0; i + 1 < sizeof from; i++) from[i] = (char)myr_rng_below(&rng, 256);
        myr_text_clean(to, 1 + myr_rng_below(&rng, sizeof to), from);
        cr_assert(myr_text_is_clean(to) && myr_utf8_is_valid(to, strlen(to)));
    }
}

Test(text, line_ends_and_marks_are_normalised) {
    char text[] = "\xef\xbb\xbfone\r\ntwo\rthree\n", wide[] = "{\0}\0";
    size_t size = sizeof text - 1, wide_size = sizeof wide - 1;
    myr_error error;
    cr_assert(myr_text_normalise(text, &size, &error));
    cr_assert_str_eq(text, "one\ntwo\nthree\n");
    cr_assert_eq(size, strlen(text));
    cr_assert(!myr_text_normalise(wide, &wide_size, &error) && strstr(error.text, "not UTF-8"));
    char latin[] = "one\ncaf\xe9";
    size = sizeof latin - 1;
    cr_assert_not(myr_text_normalise(latin, &size, &error));
    cr_assert_str_eq(error.text, "line 2: the text is not UTF-8: save it as UTF-8");
}

Test(text, integers_as_people_write_them) {
    const char *thousands[] = {"1000", "1e3", "1000.0", " +1000 ", "1E+3"};
    const char *others[] = {"",     "1.5", "0x10", "nan", "inf", "1e999", "10 0", "99999999999999999999",
                            "1,000"};
    int64_t integer = 0;
    for (size_t i = 0; i < MYR_COUNT_OF(thousands); i++)
        cr_assert(myr_parse_integer(thousands[i], &integer) && integer == 1000, "%s", thousands[i]);
    for (size_t i = 0; i < MYR_COUNT_OF(others); i++)
        cr_assert_not(myr_parse_integer(others[i], &integer), "%s", others[i]);
}
