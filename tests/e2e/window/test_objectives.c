#include "tests/e2e/window/player.h"

Test(objectives, a_marker_is_dragged_to_point_and_clicked_to_select) {
    myr_scratch_write("camp.lua", "function on_start()\n"
                                  "  match.objective{name = 'Camp', text = '{stop}', x = 2000, y = 1500, "
                                  "holder = 0, reinforces = true}\n"
                                  "  match.reinforce{objective = 'Camp', count = 4} match.score(0, 1)\n"
                                  "end");
    join_match("{\"map\": {\"width\": 20000, \"height\": 20000}, \"script\": \"camp.lua\", \"seats\": "
               "[{\"player\": 0}]}",
               "0,0,6400,3600");
    PLAY_UNTIL(player_state()->objectives.count);
    drag(SDL_BUTTON_LEFT, 2000, 1500, 4000, 2000);
    PLAY_UNTIL(player_state()->objectives.list[0].has_rally);
    cr_assert_float_eq(myr_to_px(player_state()->objectives.list[0].rally.x), 4000, 50);
    cr_assert_eq(player_state()->selection.count, 0);
    tap(SDLK_PAUSE);
    PLAY_UNTIL(app->online_game.lobby.paused);
    drag(SDL_BUTTON_LEFT, 2000, 1500, 5000, 1500);
    PLAY_UNTIL(fabs(myr_to_px(player_state()->objectives.list[0].rally.x) - 5000) < 50);
    click(SDL_BUTTON_LEFT, 2000, 1500);
    PLAY_UNTIL(player_state()->selection.count == 4);
    leave_match();
}
