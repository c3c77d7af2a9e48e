#include "client/render/draw_list.h"

void myr_draw_list_reset(myr_draw_list *draw_list, myr_vec screen) {
    myr_batch_clear(&draw_list->batch);
    myr_landscape_hold(&draw_list->landscape, NULL);
    draw_list->screen = screen;
    draw_list->detail = 1;
    draw_list->for_keeps = false;
    draw_list->view = (myr_rect){0, 0, screen.x, screen.y};
    draw_list->grade = myr_matrix_grade(1, 1, MYR_WHITE);
    draw_list->span_count = draw_list->fog.columns = draw_list->inset.columns = draw_list->culled = 0;
}

uint32_t myr_draw_list_scenery_count(const myr_draw_list *draw_list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < draw_list->span_count; i++)
        count += draw_list->spans[i].end - draw_list->spans[i].begin;
    return count;
}

void myr_draw_list_show_landscape(myr_draw_list *draw_list, myr_landscape *landscape, float scenery_opacity) {
    myr_rect view = draw_list->view;
    myr_box box = {{myr_from_px(view.x), myr_from_px(view.y)},
                   {myr_from_px(view.x + view.width), myr_from_px(view.y + view.height)}};
    myr_landscape_hold(&draw_list->landscape, landscape);
    draw_list->scenery_opacity = scenery_opacity;
    draw_list->span_count = scenery_opacity > 0 ? myr_landscape_cull(landscape, box, draw_list->spans) : 0;
    draw_list->culled += landscape->scenery.count - myr_draw_list_scenery_count(draw_list);
}
