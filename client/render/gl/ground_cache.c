#include "client/render/gl/ground_cache.h"

#include <stdlib.h>

enum { COARSENESS = 3, SHARPENING_FRAMES = 12 };

typedef struct {
    GLint x, y, width, height;
} area;

typedef struct {
    myr_ground_cache *cache;
    myr_rect view;
    myr_ground_drawer *draw;
    void *context;
    uint32_t calls;
} update;

static myr_gl_surface make_surface(GLint width, GLint height) {
    myr_gl_surface surface = {.texture = myr_gl_texture(MYR_UNIT_CACHE, GL_LINEAR, GL_CLAMP_TO_EDGE)};
    myr_gl_upload_bgra(width, height, NULL);
    glGenFramebuffers(1, &surface.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface.texture, 0);
    return surface;
}

void myr_ground_cache_free(myr_ground_cache *cache) {
    glDeleteFramebuffers(
        3, (GLuint[]){cache->kept.framebuffer, cache->spare.framebuffer, cache->coarse.framebuffer});
    glDeleteTextures(3, (GLuint[]){cache->kept.texture, cache->spare.texture, cache->coarse.texture});
    *cache = (myr_ground_cache){0};
}

static area coarse_area(const myr_ground_cache *cache) {
    return (area){0, 0, cache->width / COARSENESS + 1, cache->height / COARSENESS + 1};
}

static void resize(myr_ground_cache *cache, GLint width, GLint height) {
    myr_ground_cache_free(cache);
    cache->width = width;
    cache->height = height;
    cache->kept = make_surface(width, height);
    cache->spare = make_surface(width, height);
    cache->coarse = make_surface(coarse_area(cache).width, coarse_area(cache).height);
}

static void copy(update *work, GLuint source, area from, GLuint target, area to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
    glBlitFramebuffer(from.x, from.y, from.x + from.width, from.y + from.height, to.x, to.y, to.x + to.width,
                      to.y + to.height, GL_COLOR_BUFFER_BIT, from.width == to.width ? GL_NEAREST : GL_LINEAR);
    work->calls++;
}

// The surfaces hold their rows from the top, as the driver holds the window's, so that showing one is a plain
// copy of memory. GL counts from the bottom, so the view is turned over.
static void shade(update *work, GLuint target, area whole, area part) {
    if (part.width <= 0 || part.height <= 0) return;
    myr_rect view = work->view;
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, whole.width, whole.height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(part.x, part.y, part.width, part.height);
    work->calls +=
        work->draw(work->context, (myr_rect){view.x, view.y + view.height, view.width, -view.height});
    glDisable(GL_SCISSOR_TEST);
}

// What is on the screen moves left by `dx` and up by `dy`.
static void scroll(update *work, area whole, GLint dx, GLint dy) {
    myr_ground_cache *cache = work->cache;
    area from = {MYR_MAX(dx, 0), MYR_MAX(dy, 0), whole.width - abs(dx), whole.height - abs(dy)};
    area to = {from.x - dx, from.y - dy, from.width, from.height};
    myr_gl_surface old = cache->kept;
    cache->kept = cache->spare;
    cache->spare = old;
    copy(work, old.framebuffer, from, cache->kept.framebuffer, to);
    shade(work, cache->kept.framebuffer, whole, (area){dx > 0 ? to.width : 0, to.y, abs(dx), to.height});
    shade(work, cache->kept.framebuffer, whole, (area){0, dy > 0 ? to.height : 0, whole.width, abs(dy)});
    if (cache->sharp_rows < whole.height) cache->sharp_rows = MYR_MAX(cache->sharp_rows - dy, 0);
}

static bool same_grade(const myr_colour_matrix *a, const myr_colour_matrix *b) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            if (a->rows[row][column] != b->rows[row][column]) return false;
    return true;
}

// False if too little of the kept picture would be of use.
static bool follow_pan(update *work, const myr_draw_list *draw_list, area whole) {
    myr_ground_cache *cache = work->cache;
    if (cache->landscape != draw_list->landscape || cache->view.width != draw_list->view.width ||
        !same_grade(&cache->grade, &draw_list->grade))
        return false;
    float zoom = draw_list->screen.x / draw_list->view.width;
    float dx = roundf((draw_list->view.x - cache->view.x) * zoom),
          dy = roundf((draw_list->view.y - cache->view.y) * zoom);
    if (fabsf(dx) / draw_list->screen.x + fabsf(dy) / draw_list->screen.y > 0.2F) return false;
    if (dx != 0 || dy != 0) scroll(work, whole, (GLint)dx, (GLint)dy);
    return true;
}

uint32_t myr_ground_cache_show(myr_ground_cache *cache, const myr_draw_list *draw_list,
                               myr_ground_drawer *draw, void *context) {
    area whole = {0, 0, (GLint)draw_list->screen.x, (GLint)draw_list->screen.y};
    if (cache->width != whole.width || cache->height != whole.height)
        resize(cache, whole.width, whole.height);
    update work = {cache, draw_list->view, draw, context, 0};

    GLint rows = whole.height / SHARPENING_FRAMES + 1;
    if (!follow_pan(&work, draw_list, whole)) {
        shade(&work, cache->coarse.framebuffer, coarse_area(cache), coarse_area(cache));
        copy(&work, cache->coarse.framebuffer, coarse_area(cache), cache->kept.framebuffer, whole);
        cache->sharp_rows = rows = 0;
    }
    rows = MYR_MIN(draw_list->for_keeps ? whole.height : rows, whole.height - cache->sharp_rows);
    shade(&work, cache->kept.framebuffer, whole, (area){0, cache->sharp_rows, whole.width, rows});
    cache->sharp_rows += rows;
    cache->landscape = draw_list->landscape;
    cache->view = draw_list->view;
    cache->grade = draw_list->grade;

    copy(&work, cache->kept.framebuffer, whole, 0, (area){0, whole.height, whole.width, -whole.height});
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, whole.width, whole.height);
    return work.calls;
}
