// Limits on rates, as token buckets. Times are by myr_now_ns.
#pragma once

#include "shared/net/address.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double per_second, at_once;
} myr_rate;

// Zeroed, nothing is spent.
typedef struct {
    double spent;
    uint64_t updated_ns;
} myr_token_bucket;

bool myr_token_bucket_covers(myr_token_bucket *bucket, myr_rate rate, double cost, uint64_t now_ns);
// Spends only if it covers the cost.
bool myr_token_bucket_spend(myr_token_bucket *bucket, myr_rate rate, double cost, uint64_t now_ns);

enum { MYR_ADDRESSES_REMEMBERED = 1024 };

// A token bucket for each address. When full, it forgets the one that owes least.
typedef struct {
    myr_address addresses[MYR_ADDRESSES_REMEMBERED];
    myr_token_bucket buckets[MYR_ADDRESSES_REMEMBERED];
} myr_address_buckets;

myr_token_bucket *myr_token_bucket_of(myr_address_buckets *table, myr_address address, myr_rate rate,
                                      uint64_t now_ns);
