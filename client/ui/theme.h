// The interface's colours and sizes.
#pragma once

#define MYR_INK 0xe8edf2ffU
#define MYR_FAINT_INK 0x97a4b3ffU
#define MYR_DISABLED_INK 0x5b6673ffU
#define MYR_DARK_INK 0x14181effU
#define MYR_ACCENT 0xf5b942ffU
#define MYR_BRIGHT_ACCENT 0xffd27affU
#define MYR_GOOD 0x74d68cffU
#define MYR_BAD 0xff7566ffU

#define MYR_VEIL 0x070a0eb0U // darkens the world behind a dialog or a note
#define MYR_PANEL_FILL 0x131920f0U
#define MYR_BORDER 0x36424fffU
#define MYR_WELL_FILL 0x0a0e13ffU // fields, lists and the empty part of bars
#define MYR_ROW_FILL 0x1b232dffU
#define MYR_BUTTON_FILL 0x26313dffU
#define MYR_HOVER_FILL 0x36475affU
#define MYR_CHOSEN_FILL 0x4d4020ffU

#define MYR_SMALL_TEXT 12.0F
#define MYR_BODY_TEXT 14.0F
#define MYR_LARGE_TEXT 18.0F
#define MYR_TITLE_TEXT 28.0F

#define MYR_GAP 8.0F
#define MYR_PADDING 24.0F
#define MYR_ROW 32.0F
#define MYR_BUTTON_WIDTH 150.0F
