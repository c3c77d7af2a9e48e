// Limits on rates, as token buckets. Times are by myr_now_ns.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double per_second, at_once;
} myr_rate;

// Zeroed, nothing is spent.
typedef struct {
    double spent;
    uint64_t updated_ns;
} myr_allowance;

bool myr_allowance_covers(myr_allowance *allowance, myr_rate rate, double cost, uint64_t now_ns);
// Spends only if it covers the cost.
bool myr_allowance_spend(myr_allowance *allowance, myr_rate rate, double cost, uint64_t now_ns);

enum { MYR_ADDRESSES_REMEMBERED = 1024 };

// An allowance for each address. When full, it forgets the one that owes least.
typedef struct {
    uint32_t addresses[MYR_ADDRESSES_REMEMBERED];
    myr_allowance allowances[MYR_ADDRESSES_REMEMBERED];
} myr_address_allowances;

myr_allowance *myr_allowance_of(myr_address_allowances *table, uint32_t address, myr_rate rate,
                                uint64_t now_ns);
