#include "shared/stream/view.h"

#include <criterion/criterion.h>
#include <string.h>

Test(view, a_rectangle_is_fitted_to_the_screen) {
    myr_view_option option;
    myr_error error;
    cr_assert(myr_view_parse("1e3, 2000.0,3840,1080", &option, &error));
    myr_view view = myr_view_fit(option, (myr_point){9000 * MYR_PX, 9000 * MYR_PX}, 1920, 1080);
    cr_expect_not(view.whole);
    cr_expect_float_eq(view.px_per_pixel, 2, 1e-6);
    cr_expect(view.box.low.x == 1000 * MYR_PX && view.box.high.x == 4840 * MYR_PX);
    cr_expect(view.box.low.y == 1460 * MYR_PX && view.box.high.y == 3620 * MYR_PX);
}

Test(view, names_are_read_in_any_entry_case) {
    myr_view_option option;
    myr_error error;
    cr_expect(myr_view_parse("Whole", &option, &error) && option.choice == MYR_VIEW_WHOLE);
    cr_expect(myr_view_parse("OVERVIEW", &option, &error) && option.choice == MYR_VIEW_OVERVIEW);
}

Test(view, anything_else_is_refused_with_the_flags_name) {
    const char *texts[] = {"",         "near",      "1,2,3",     "1,2,3,4,5", "1,2,0,4",
                           "1,2,3,-4", "nan,0,1,1", "0,0,1e9,1", "1,2,3,4x"};
    for (size_t i = 0; i < MYR_COUNT_OF(texts); i++) {
        myr_view_option option;
        myr_error error;
        cr_assert_not(myr_view_parse(texts[i], &option, &error), "%s", texts[i]);
        cr_expect(strstr(error.text, "--view"));
    }
}

Test(view, the_largest_views_do_not_overflow) {
    myr_view_option option;
    myr_error error;
    myr_point size = {1 << 30, 1 << 30};
    cr_assert(myr_view_parse("-1048576,-1048576,2097152,2097152", &option, &error));
    cr_expect(myr_box_holds(myr_view_fit(option, size, 1920, 1080).box,
                            (myr_point){size.x - MYR_PX, size.y - MYR_PX}));
}
