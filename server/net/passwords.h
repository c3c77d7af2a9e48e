// A server's two passwords, and the limit on guessing them.
#pragma once

#include "server/net/token_bucket.h"

enum { MYR_PASSWORD_HASH_BYTES = 32 };

typedef enum { MYR_JOIN_PASSWORD, MYR_ADMIN_PASSWORD, MYR_PASSWORD_KINDS } myr_password_kind;
typedef enum { MYR_PASSWORD_RIGHT, MYR_PASSWORD_WRONG, MYR_PASSWORD_NOT_TRIED } myr_password_verdict;

// Zeroed, neither is set.
typedef struct {
    bool is_set[MYR_PASSWORD_KINDS];
    uint8_t hashes[MYR_PASSWORD_KINDS][MYR_PASSWORD_HASH_BYTES];
    myr_address_buckets guesses;
} myr_passwords;

// NULL or "" sets none.
void myr_passwords_set(myr_passwords *passwords, myr_password_kind kind, const char *password);
// Without a password everyone may join, and nobody is an admin. An address that has guessed wrong too often
// is not told whether it is right.
myr_password_verdict myr_passwords_try(myr_passwords *passwords, myr_password_kind kind, const char *guess,
                                       myr_address address, uint64_t now_ns);
