// The admin commands that act on a person. Each argument begins with whom it is about.
#pragma once

#include "server/lobby/command.h"

bool myr_moderation_kick(myr_admin_command *it);
bool myr_moderation_ban(myr_admin_command *it);
bool myr_moderation_unban(myr_admin_command *it);
bool myr_moderation_list_bans(myr_admin_command *it);
bool myr_moderation_mute(myr_admin_command *it);
bool myr_moderation_unmute(myr_admin_command *it);
