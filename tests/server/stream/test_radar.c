#include "tests/server/stream/expect.h"

#include <stdio.h>

// Player 0's radar reaches to x = 14,000.
static stream_rig *open_with_enemies(const char *enemies) {
    char text[1024];
    snprintf(text, sizeof text,
             "{'map':{'width':40000,'height':14000},'fog':true,'units':[{'player':0,'type':'radar','x':2000,'"
             "y':2000},"
             "{'player':1,'x':39000,'y':13000},%s]}",
             enemies);
    return open_scenario(text);
}

static uint32_t count_contacts(const myr_radar_contacts *contacts) {
    uint32_t count = 0;
    for (size_t i = 0; i < MYR_MAX_RADAR_CONTACTS; i++) count += contacts->squares[i] != 0;
    return count;
}

Test(radar, a_contact_tells_its_square_and_not_what_or_how_many) {
    static const char *const enemies[] = {"{'player':1,'x':9300,'y':3200}",
                                          ("{'player':1,'type':'gunship','x':9600,'y':3500,'count':4},"
                                           "{'player':1,'x':16000,'y':3000,'count':50}"),
                                          "{'player':1,'x':10400,'y':3200}"};
    uint64_t digests[MYR_COUNT_OF(enemies)];
    for (size_t i = 0; i < MYR_COUNT_OF(enemies); i++) {
        stream_rig *rig = open_with_enemies(enemies[i]);
        rig_client *owner = rig_join(rig, 0, "whole", BUDGET), *enemy = rig_join(rig, 1, "whole", BUDGET);
        rig_run(rig, 3);
        const myr_picture *picture = rig_picture(owner);
        cr_expect(count_units_of(picture, 1) == 0 && count_contacts(&picture->player_state.radar) == 1);
        cr_expect_eq(myr_box_holds(myr_radar_square(picture->player_state.radar.squares[0]), px(9300, 3200)),
                     i < 2);
        cr_expect_eq(count_contacts(&rig_picture(enemy)->player_state.radar), 0);
        digests[i] = owner->digest;
        rig_close(rig);
    }
    cr_expect(digests[0] == digests[1] && digests[0] != digests[2]);
}

Test(radar, too_many_contacts_become_fewer_and_larger_ones_that_miss_nobody) {
    stream_rig *rig =
        open_scenario("{'map':{'width':40000,'height':40000},'fog':true,'units':["
                      "{'player':0,'type':'radar','x':7000,'y':7000,'count':9,'spacing':13000},"
                      "{'player':1,'type':'builder','x':500,'y':500,'count':1225,'spacing':1100}]}");
    rig_client *owner = rig_join(rig, 0, "overview", BUDGET);
    rig_run(rig, 3);
    const myr_radar_contacts *contacts = &rig_picture(owner)->player_state.radar;
    const myr_units *units = &rig_frame(rig)->units;
    for (uint32_t row = 0; row < units->count; row++) {
        uint32_t holding = 0;
        for (size_t i = 0; i < MYR_MAX_RADAR_CONTACTS; i++)
            holding += contacts->squares[i] &&
                       myr_box_holds(myr_radar_square(contacts->squares[i]), myr_unit_at(units, row));
        cr_assert_eq(holding, 1);
    }
    cr_expect_eq(count_contacts(contacts), 19 * 19);
    rig_close(rig);
}
