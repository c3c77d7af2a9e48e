#include "server/net/passwords.h"

#include <sodium.h>
#include <string.h>

#include "shared/base/limits.h"

static const myr_rate guessing = {.per_second = MYR_MAX_PASSWORD_GUESSES / 60.0,
                                  .at_once = MYR_MAX_PASSWORD_GUESSES};

// Hashes have one length, so comparing them takes the same time for any guess.
static void hash_password(uint8_t hash[MYR_PASSWORD_HASH_BYTES], const char *password) {
    crypto_generichash(hash, MYR_PASSWORD_HASH_BYTES, (const uint8_t *)password, strlen(password), NULL, 0);
}

void myr_passwords_set(myr_passwords *passwords, myr_password_kind kind, const char *password) {
    passwords->is_set[kind] = password && password[0];
    if (passwords->is_set[kind]) hash_password(passwords->hashes[kind], password);
}

myr_password_verdict myr_passwords_try(myr_passwords *passwords, myr_password_kind kind, const char *guess,
                                       myr_address address, uint64_t now_ns) {
    if (!passwords->is_set[kind]) return kind == MYR_JOIN_PASSWORD ? MYR_PASSWORD_RIGHT : MYR_PASSWORD_WRONG;
    if (!guess[0]) return MYR_PASSWORD_WRONG;
    myr_token_bucket *guesses = myr_token_bucket_of(&passwords->guesses, address, guessing, now_ns);
    if (!myr_token_bucket_covers(guesses, guessing, 1, now_ns)) return MYR_PASSWORD_NOT_TRIED;
    uint8_t hash[MYR_PASSWORD_HASH_BYTES];
    hash_password(hash, guess);
    if (sodium_memcmp(hash, passwords->hashes[kind], sizeof hash) == 0) return MYR_PASSWORD_RIGHT;
    myr_token_bucket_spend(guesses, guessing, 1, now_ns);
    return MYR_PASSWORD_WRONG;
}
