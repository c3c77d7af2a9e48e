// Pieces of the page. Whatever a user has named goes through myr_page_text.
#pragma once

#include "shared/base/bytes.h"

// As text, in an element or in an attribute.
void myr_page_text(myr_writer *html, const char *text);
// With commas between thousands, and with decimals only where there are under three digits without them.
void myr_page_figure(myr_writer *html, double value);
// One entry of a legend. The colour is 0xRRGGBB.
void myr_page_key(myr_writer *html, uint32_t colour, const char *name);
