-- What a mode's script may use: docs/scripting.md.
std = "lua54"
max_line_length = 120
read_globals = {"match"}
globals = {"state", "on_start", "on_tick", "on_second", "on_death", "on_built", "on_time_up"}
