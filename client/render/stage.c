#include "client/render/stage.h"

void myr_stage_reset(myr_stage *stage, myr_vec screen) {
    myr_batch_clear(&stage->batch);
    myr_landscape_hold(&stage->landscape, NULL);
    stage->screen = screen;
    stage->detail = 1;
    stage->for_keeps = false;
    stage->view = (myr_rect){0, 0, screen.x, screen.y};
    stage->grade = myr_matrix_grade(1, 1, MYR_WHITE);
    stage->span_count = stage->fog.columns = stage->inset.columns = stage->culled = 0;
}

uint32_t myr_stage_scenery_count(const myr_stage *stage) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < stage->span_count; i++) count += stage->spans[i].end - stage->spans[i].begin;
    return count;
}

void myr_stage_show_landscape(myr_stage *stage, myr_landscape *landscape, float scenery_opacity) {
    myr_rect view = stage->view;
    myr_box box = {{myr_from_px(view.x), myr_from_px(view.y)},
                   {myr_from_px(view.x + view.width), myr_from_px(view.y + view.height)}};
    myr_landscape_hold(&stage->landscape, landscape);
    stage->scenery_opacity = scenery_opacity;
    stage->span_count = scenery_opacity > 0 ? myr_landscape_cull(landscape, box, stage->spans) : 0;
    stage->culled += landscape->scenery.count - myr_stage_scenery_count(stage);
}
