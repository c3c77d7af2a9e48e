-- Survival: the players hold the middle of the map together, against waves from the coast.

local ATTACKER, DEFENDING_TEAM, ATTACKING_TEAM = 4, 0, 1
local STRENGTHS = {easy = 0.6, normal = 1, hard = 1.5}
local FIRST_PAUSE, PAUSE = 45, 50 -- seconds
local BOUNTIES = {scout = 1, tank = 2, heavy = 8, artillery = 6}
-- From which wave on each kind comes, and how many of it for each tank.
local MIX = {{"tank", 1, 1}, {"scout", 2, 0.3}, {"heavy", 4, 0.1}, {"artillery", 6, 0.06}}

local function defenders()
  local list = {}
  for _, player in ipairs(match.players()) do
    if player.player ~= ATTACKER then list[#list + 1] = player.player end
  end
  return list
end

-- Later waves come from several places at once. Each is marked as soon as it is known.
local function announce_wave(seconds)
  local coast = {}
  for _, region in ipairs(match.regions()) do
    if (region.x - state.x) ^ 2 + (region.y - state.y) ^ 2 > (0.66 * state.x) ^ 2 then table.insert(coast, region) end
  end
  state.landings = {}
  for i = 1, math.min(1 + state.wave // 4, #coast) do
    state.landings[i] = table.remove(coast, math.random(#coast))
    match.objective{name = "Landing " .. i, x = state.landings[i].x, y = state.landings[i].y, radius = 2500}
  end
  match.timer("Next wave", seconds)
end

local function land_wave()
  state.wave = state.wave + 1
  local tanks = (10 + 6 * state.wave + 1.2 * state.wave ^ 2) * state.strength / #state.landings
  for i, landing in ipairs(state.landings) do
    for _, entry in ipairs(MIX) do
      local kind, first_wave, share = table.unpack(entry)
      if state.wave >= first_wave then
        match.spawn{player = ATTACKER, type = kind, count = math.ceil(tanks * share), x = landing.x, y = landing.y,
                    rally = {state.x, state.y}}
      end
    end
    match.remove_objective("Landing " .. i)
  end
  match.say("Wave " .. state.wave .. " has landed.")
  match.objective{name = "Survive", progress = (state.wave - 1) / match.option("waves")}
  if state.wave < match.option("waves") then announce_wave(PAUSE) else match.timer("Next wave", false) end
end

function on_start()
  local map, players = match.map(), defenders()
  state.x, state.y, state.wave = map.width // 2, map.height // 2, 0
  state.strength = #players * STRENGTHS[match.option("difficulty")]
  match.usual_victory(false)
  for i, player in ipairs(players) do
    local angle, distance = 2 * math.pi * i / #players, #players > 1 and 2200 or 0
    local x, y = state.x + distance * math.cos(angle), state.y + distance * math.sin(angle)
    match.spawn{player = player, type = "headquarters", x = x, y = y}
    match.spawn{player = player, type = "builder", x = x - 300, y = y + 900, count = 3, columns = 3}
    match.spawn{player = player, x = x - 600, y = y - 1300, count = 10, columns = 5}
  end
  match.objective{name = "Home", x = state.x, y = state.y, radius = 6000, hold = true, holder = players[1]}
  match.objective{name = "Survive", text = "Keep a headquarters standing through " .. match.option("waves")
    .. " waves. Build factories and towers with what your kills earn."}
  match.score(DEFENDING_TEAM, 0)
  announce_wave(FIRST_PAUSE)
end

function on_death(unit)
  if unit.type == "headquarters" then match.defeat(unit.player) end
  if unit.player == ATTACKER then state.bounty = (state.bounty or 0) + BOUNTIES[unit.type] end
end

function on_second(second)
  local players = defenders()
  if #players == 0 then return match.win(ATTACKING_TEAM) end
  for _, player in ipairs(players) do match.add_resources(player, (state.bounty or 0) / #players) end
  match.score(DEFENDING_TEAM, match.score(DEFENDING_TEAM) + (state.bounty or 0))
  state.bounty = 0

  if match.timer("Next wave") == 0 then land_wave() end
  if second % 5 == 0 then
    local prey = match.units{type = "headquarters"}[1]
    if prey then match.order("attack-move", {player = ATTACKER, idle = true, x = prey.x, y = prey.y}) end
  end
  if state.wave == match.option("waves") and match.count{player = ATTACKER} == 0 then match.win(DEFENDING_TEAM) end
end
