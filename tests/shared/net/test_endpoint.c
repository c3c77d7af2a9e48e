#include "shared/base/fixed.h"
#include "shared/net/address.h"
#include "shared/net/endpoint.h"

#include <criterion/criterion.h>
#include <string.h>

Test(endpoint, each_spelling_has_one_form) {
    static const char *const cases[][3] = {
        {" Club.Example ", "club.example:27450", "club.example"},
        {"10.0.0.1:5", "10.0.0.1:5", "10.0.0.1"},
        {"HTTP://Club.example:8080", "ws://club.example:8080/", "club.example"},
        {"ws://a/", "ws://a:80/", "a"},
        {"https://a/Games/myriad", "wss://a:443/Games/myriad/", "a"},
        {"ws://[2001:DB8::1]:9/", "ws://[2001:db8::1]:9/", "2001:db8::1"},
        {"wss://[::1]", "wss://[::1]:443/", "::1"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        myr_endpoint endpoint, again;
        myr_error error;
        cr_assert(myr_endpoint_parse(cases[i][0], &endpoint, &error), "%s", error.text);
        cr_assert_str_eq(endpoint.text, cases[i][1]);
        cr_assert_str_eq(endpoint.host, cases[i][2]);
        cr_assert(myr_endpoint_parse(endpoint.text, &again, &error));
        cr_assert_str_eq(again.text, endpoint.text);
    }
}

Test(endpoint, what_is_no_address_is_refused_by_name) {
    static const char *const texts[] = {
        "a:0",         "a:65536",   ":5",          "a b",           "a/b",
        "[::1]:5",     "ftp://a/",  "ws://",       "ws://[::1",     "ws://[a]/",
        "ws://[::1]x", "ws://u@a/", "ws://a/b c/", "ws://a/b\r\nX", "http://a/?seat=1"};
    for (size_t i = 0; i < MYR_COUNT_OF(texts); i++) {
        myr_error error;
        cr_assert(!myr_endpoint_parse(texts[i], &(myr_endpoint){0}, &error), "%s", texts[i]);
        cr_assert(strstr(error.text, strchr(texts[i], '\r') ? "ws://a/b" : texts[i]));
    }
}

static bool share_site(const char *a, const char *b) {
    myr_address first, second;
    cr_assert(myr_address_parse(a, &first) && myr_address_parse(b, &second));
    return myr_addresses_share_site(first, second);
}

Test(endpoint, an_ipv6_network_counts_as_one_address) {
    cr_assert(share_site("2001:db8:1:2::1", "2001:db8:1:2:ffff::9") &&
              share_site("10.0.0.1", "::ffff:10.0.0.1"));
    cr_assert(!share_site("2001:db8:1:2::1", "2001:db8:1:3::1") && !share_site("10.0.0.1", "10.0.0.2"));
    cr_assert(!share_site("::1", "10.0.0.1"));
}
