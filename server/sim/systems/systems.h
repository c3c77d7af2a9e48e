// The steps of a tick. sim.c lists them in their order.
#pragma once

#include "server/sim/world.h"

void myr_run_orders(myr_sim *sim);
void myr_run_survey(myr_sim *sim);
void myr_run_targets(myr_sim *sim);
void myr_run_navigation(myr_sim *sim);
void myr_run_shells(myr_sim *sim);
void myr_run_damage(myr_sim *sim);
void myr_run_turrets(myr_sim *sim);
void myr_run_separation(myr_sim *sim);
void myr_run_steering(myr_sim *sim);
void myr_run_deaths(myr_sim *sim);
void myr_run_victory(myr_sim *sim);
void myr_run_sort(myr_sim *sim);
