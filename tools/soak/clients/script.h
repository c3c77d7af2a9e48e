// What a soak's client looks at and orders.
#pragma once

#include "shared/base/random.h"
#include "shared/orders/order.h"
#include "shared/stream/view.h"

// A camera that pans about a home and zooms between a few tanks and the whole map. It is a function of the
// tick, so the truth can be sampled for a view before the client has taken it.
myr_view myr_roaming_view(uint64_t seed, double tick, myr_point home, myr_point map_size);
// A selection or a march, for units on the screen.
myr_order myr_plausible_order(myr_rng *rng, myr_view view, myr_point map_size);
// Well formed, with any verb and any values. `ids` is room for the order's list, and has `id_count` real
// ones.
myr_order myr_wild_order(myr_rng *rng, myr_point map_size, myr_id *ids, uint32_t id_count);
