#include "client/render/colour.h"

#include <criterion/criterion.h>
#include <math.h>

// Normal sight, then protanopia, deuteranopia and tritanopia in linear RGB (Machado, Oliveira and Fernandes,
// 2009).
static const double eyes[][3][3] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
    {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
    {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
};

static void multiply(const double matrix[3][3], const double from[3], double to[3]) {
    for (int row = 0; row < 3; row++)
        to[row] =
            fmin(fmax(matrix[row][0] * from[0] + matrix[row][1] * from[1] + matrix[row][2] * from[2], 0), 1);
}

static void see_in_cielab(myr_colour colour, const double eye[3][3], double lab[3]) {
    static const double to_xyz_of_white[3][3] = {
        {0.434, 0.376, 0.190}, {0.213, 0.715, 0.072}, {0.018, 0.109, 0.873}};
    double linear[3], seen[3], xyz[3];
    for (int i = 0; i < 3; i++) linear[i] = pow((colour >> (24 - 8 * i) & 0xff) / 255.0, 2.2);
    multiply(eye, linear, seen);
    multiply(to_xyz_of_white, seen, xyz);
    lab[0] = 116 * cbrt(xyz[1]) - 16;
    lab[1] = 500 * (cbrt(xyz[0]) - cbrt(xyz[1]));
    lab[2] = 200 * (cbrt(xyz[1]) - cbrt(xyz[2]));
}

static double least_distance(uint32_t players) {
    double least = INFINITY, a[3], b[3];
    for (size_t eye = 0; eye < sizeof eyes / sizeof *eyes; eye++)
        for (uint32_t first = 0; first < players; first++)
            for (uint32_t second = 0; second < first; second++) {
                see_in_cielab(myr_player_colour(first), eyes[eye], a);
                see_in_cielab(myr_player_colour(second), eyes[eye], b);
                least = fmin(least, hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]));
            }
    return least;
}

// About 2 can just be told apart, side by side.
Test(colours, players_stay_apart_with_any_colour_blindness) {
    cr_assert_gt(least_distance(2), 80, "%g", least_distance(2));
    cr_assert_gt(least_distance(4), 25, "%g", least_distance(4));
    cr_assert_gt(least_distance(8), 15, "%g", least_distance(8));
    cr_assert_gt(least_distance(MYR_MAX_PLAYERS), 10, "%g", least_distance(MYR_MAX_PLAYERS));
}
