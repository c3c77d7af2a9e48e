// How well a client's pictures match the truth.
#pragma once

#include "tools/soak/clients/clients.h"
#include "tools/soak/clients/sample.h"

#define MYR_HISTOGRAM_BINS 2048

// Of values from 0 to some millions, to within 1 %.
typedef struct {
    uint64_t count, bins[MYR_HISTOGRAM_BINS];
} myr_histogram;

typedef struct {
    myr_histogram place_px, place_pixels, hull_degrees, turret_degrees, lag_ms;
    uint64_t units, units_wrong, healths_wrong, shots, shots_shown, blocks, blocks_right;
    double counted, miscounted;
} myr_accuracy;

void myr_histogram_add(myr_histogram *histogram, double value);
// The least value that this share of them does not pass; zero if there are none.
double myr_histogram_at(const myr_histogram *histogram, double share);

// Whether the picture shows its view unit by unit.
bool myr_picture_is_detailed(const myr_picture *picture);
// The two are of the same tick.
void myr_accuracy_compare(myr_accuracy *accuracy, const myr_truth_sample *truth, const myr_picture *picture);
// Fills the figures that a accuracy meter knows.
void myr_accuracy_read(const myr_accuracy *accuracy, myr_soak_client_report *report);

// Whether a picture is all that the stream promises of a world that has stopped. `visible` counts the units
// that the client sees on the whole map. If not, the error says how it falls short.
bool myr_picture_has_converged(const myr_picture *picture, const myr_truth_sample *truth, uint32_t visible,
                               myr_error *error);
