#include "shared/base/json.h"

#include <criterion/criterion.h>
#include <string.h>

#include "shared/base/limits.h"

static myr_error error;

static json_t *parse(const char *text) {
    return myr_json_parse(text, strlen(text), &error);
}

static void expect_error(bool succeeded, const char *part) {
    cr_assert(!succeeded && strstr(error.text, part), "wanted \"%s\" in \"%s\"", part, error.text);
}

Test(json, keys_and_numbers_are_read_as_people_write_them) {
    json_t *object = parse("\xef\xbb\xbf{\"Unit-Cap\": 1e3,\r\n\"KIND\": \"Tank\", \"gone\": null}");
    uint32_t cap = 0, kind = 0, gone = 7;
    cr_assert(myr_json_only(object, MYR_NAMES("unit_cap", "kind", "gone"), &error));
    cr_assert(myr_json_u32(object, "unit_cap", 0, 1000, &cap, &error) && cap == 1000);
    cr_assert(myr_json_choice(object, "kind", MYR_NAMES("scout", "tank"), &kind, &error) && kind == 1);
    cr_assert(myr_json_u32(object, "gone", 0, 9, &gone, &error) && gone == 7);
    json_decref(object);
}

Test(json, wrong_members_are_named) {
    json_t *object = parse("{\"half\": 0.5, \"huge\": 1e300, \"word\": \"four\", \"HALF\": 1}");
    uint32_t count;
    char text[4];
    expect_error(myr_json_only(object, MYR_NAMES("half", "huge"), &error), "unknown key \"word\"");
    expect_error(myr_json_only(object, MYR_NAMES("half", "huge", "word"), &error), "\"HALF\" repeats");
    expect_error(myr_json_require(object, MYR_NAMES("half", "x"), &error), "\"x\" is missing");
    expect_error(myr_json_u32(object, "half", 0, 9, &count, &error), "half: expected a whole number");
    expect_error(myr_json_u32(object, "huge", 0, 9, &count, &error), "huge: 1e+300 is outside");
    expect_error(myr_json_text(object, "word", text, sizeof text, &error), "word: longer than");
    json_decref(object);
}

Test(json, syntax_errors_give_their_line) {
    expect_error(parse("{\r\n\"a\": 1,\r\n}"), "line 3");
    expect_error(parse("{\"a\": 1, \"a\": 2}"), "duplicate");
}

Test(json, a_syntax_error_shows_its_line_and_the_usual_causes) {
    expect_error(parse("{\n\t\"caf\xc3\xa9\": [1, 2,]\n}"), "no comments or trailing commas");
    myr_error_prefix(&error, "a.json");
    cr_assert_str_eq(error.excerpt, " \"caf\xc3\xa9\": [1, 2,]");
    cr_assert_eq(error.caret, 15);
    expect_error(parse("{} // done"), "no comments");
    expect_error(parse("\xef\xbb\xbf \r\n"), "empty");
    cr_assert_str_empty(error.excerpt);
}

Test(json, the_excerpt_of_a_long_line_holds_the_fault) {
    char text[2000];
    snprintf(text, sizeof text, "[%900s?%900s]", "", "");
    cr_assert(!parse(text) && error.excerpt[error.caret] == '?');
}

Test(json, nesting_is_limited_but_not_inside_strings) {
    char text[2 * MYR_MAX_JSON_DEPTH + 8] = "";
    memset(text, '[', MYR_MAX_JSON_DEPTH);
    memcpy(text + MYR_MAX_JSON_DEPTH, "\"\\\"[\"", sizeof "\"\\\"[\"");
    memset(text + strlen(text), ']', MYR_MAX_JSON_DEPTH);
    json_t *deepest = parse(text);
    cr_assert(deepest, "%s", error.text);
    json_decref(deepest);
    text[MYR_MAX_JSON_DEPTH] = '[';
    expect_error(parse(text), "nested deeper");
}

Test(json, any_bytes_make_a_string) {
    json_t *string = myr_json_from_text("a\xff\"");
    cr_assert_str_eq(json_string_value(string), "a\xef\xbf\xbd\"");
    json_decref(string);
}
