#include "server/sim/orders/kernels/due.h"

#include "server/sim/world/drive.h"
#include "server/sim/world/kernels/lanes.h"
#include "shared/world/prefetch.h"

uint32_t MYR_WIDE(myr_list_due)(const myr_sim *sim, myr_span rows, uint32_t *due) {
    const uint32_t *drives = sim->frame.units.drive;
    const int32_t now = (int32_t)myr_drive_due_at(MYR_AWAKE, sim->frame.tick);
    const int32_t crowd_bits = MYR_AWAKE | MYR_MET_RESTING | (MYR_CROWD_PERIOD - 1) << MYR_DRIVE_DUE_SHIFT;
    uint32_t count = 0;
    for (uint32_t row = rows.begin; row < rows.end; row += MYR_LANES) {
        myr_prefetch_far(drives, row + MYR_JOB_ROWS);
        myr_i32w drive = myr_load(drives + row);
        myr_i32w wakes = ((drive & (MYR_AWAKE | MYR_DRIVE_DUE)) == now) |
                         ((drive & crowd_bits) == ((now | MYR_MET_RESTING) & crowd_bits));
        count = myr_append(due, count, myr_lanes() + (int32_t)row, myr_bits(wakes));
    }
    while (count && due[count - 1] >= rows.end) count--;
    return count;
}
