#include "server/net/token_bucket.h"

#include "shared/base/clock.h"
#include "shared/base/fixed.h"

static double owed(const myr_token_bucket *bucket, myr_rate rate, uint64_t now_ns) {
    double seconds =
        now_ns > bucket->updated_ns ? (double)(now_ns - bucket->updated_ns) / MYR_NS_PER_SECOND : 0;
    return MYR_MAX(bucket->spent - seconds * rate.per_second, 0);
}

bool myr_token_bucket_covers(myr_token_bucket *bucket, myr_rate rate, double cost, uint64_t now_ns) {
    *bucket = (myr_token_bucket){owed(bucket, rate, now_ns), MYR_MAX(now_ns, bucket->updated_ns)};
    return bucket->spent + cost <= rate.at_once;
}

bool myr_token_bucket_spend(myr_token_bucket *bucket, myr_rate rate, double cost, uint64_t now_ns) {
    if (!myr_token_bucket_covers(bucket, rate, cost, now_ns)) return false;
    bucket->spent += cost;
    return true;
}

myr_token_bucket *myr_token_bucket_of(myr_address_buckets *table, myr_address address, myr_rate rate,
                                      uint64_t now_ns) {
    int least = 0;
    double least_owed = rate.at_once;
    for (int i = 0; i < MYR_ADDRESSES_REMEMBERED; i++) {
        if (myr_addresses_share_site(table->addresses[i], address)) return &table->buckets[i];
        double amount = owed(&table->buckets[i], rate, now_ns);
        if (amount >= least_owed) continue;
        least = i;
        least_owed = amount;
    }
    table->addresses[least] = address;
    table->buckets[least] = (myr_token_bucket){0};
    return &table->buckets[least];
}
