#include <criterion/criterion.h>

#include "server/net/meter.h"
#include "server/net/passwords.h"
#include "shared/base/clock.h"
#include "shared/base/limits.h"
#include "shared/base/random.h"

#define SECOND ((uint64_t)MYR_NS_PER_SECOND)

Test(meter, a_budget_held_against_it_is_kept_in_every_second_and_nearly_filled) {
    enum { BUDGET = 50000, SECONDS = 20, MOST_PACKETS = 4000 };
    static uint64_t times[MOST_PACKETS];
    static uint32_t sizes[MOST_PACKETS];
    myr_meter meter = {0};
    myr_rng rng = {4};
    uint32_t count = 0;
    uint64_t total = 0;
    for (uint64_t now = 99 * SECOND; now < (99 + SECONDS) * SECOND;
         now += myr_rng_below(&rng, 9 * MYR_NS_PER_MS)) {
        uint32_t size = 200 + myr_rng_below(&rng, 1200);
        if (myr_meter_read(&meter, now) + size > BUDGET) continue;
        myr_meter_add(&meter, size, now);
        times[count] = now;
        total += sizes[count++] = size;
    }
    for (uint32_t first = 0; first < count; first++) {
        uint32_t in_second = 0;
        for (uint32_t i = first; i < count && times[i] <= times[first] + SECOND; i++) in_second += sizes[i];
        cr_assert_leq(in_second, BUDGET);
    }
    cr_assert_geq(total, SECONDS * BUDGET * 95 / 100);
    cr_assert_eq(myr_meter_read(&meter, 1000000 * SECOND), 0);
}

Test(bucket, allows_a_burst_and_then_the_rate) {
    myr_rate rate = {.per_second = 5, .at_once = 40};
    myr_token_bucket bucket = {0};
    int allowed = 0;
    for (uint64_t now = SECOND; now <= 11 * SECOND + SECOND / 10; now += MYR_NS_PER_MS)
        allowed += myr_token_bucket_spend(&bucket, rate, 1, now);
    cr_assert_eq(allowed, 40 + 50);
}

static myr_passwords passwords;

static myr_password_verdict guess(const char *text, uint32_t address, uint64_t now) {
    return myr_passwords_try(&passwords, MYR_JOIN_PASSWORD, text, myr_address_from_ipv4(address), now);
}

Test(passwords, guessing_past_the_limit_blocks_that_address_for_a_while) {
    myr_passwords_set(&passwords, MYR_JOIN_PASSWORD, "right");
    for (int i = 0; i < MYR_MAX_PASSWORD_GUESSES; i++) {
        cr_assert_eq(guess("right", 1, SECOND), MYR_PASSWORD_RIGHT);
        cr_assert_eq(guess("wrong", 1, SECOND), MYR_PASSWORD_WRONG);
    }
    cr_assert_eq(guess("right", 1, SECOND), MYR_PASSWORD_NOT_TRIED);
    // Other addresses are neither blocked, nor able to make the server forget.
    for (uint32_t address = 2; address < 2 * MYR_ADDRESSES_REMEMBERED; address++)
        cr_assert_eq(guess("wrong", address, SECOND), MYR_PASSWORD_WRONG);
    cr_assert_eq(guess("right", 1, 6 * SECOND), MYR_PASSWORD_NOT_TRIED);
    cr_assert_eq(guess("right", 1, 8 * SECOND), MYR_PASSWORD_RIGHT);
}

Test(passwords, without_any_everyone_joins_and_nobody_is_an_admin) {
    myr_passwords_set(&passwords, MYR_ADMIN_PASSWORD, "");
    cr_assert_eq(guess("anything", 1, SECOND), MYR_PASSWORD_RIGHT);
    cr_assert_eq(myr_passwords_try(&passwords, MYR_ADMIN_PASSWORD, "", myr_address_from_ipv4(1), SECOND),
                 MYR_PASSWORD_WRONG);
}
