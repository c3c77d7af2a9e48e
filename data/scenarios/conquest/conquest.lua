-- Conquest: regions pour out squads, and the side that holds the most of them scores.

local LENGTHS = {short = {goal = 6000, minutes = 12}, normal = {goal = 10000, minutes = 25}}
local KINDS = {"tank", "tank", "tank", "tank", "tank", "tank", "tank", "tank", "heavy", "scout"}
local MOST_ARTILLERY = 0.1   -- of the squads
local STARTING_SHARE = 0.7   -- of a full army
local REFILL_SECONDS = 110   -- to replace a whole army
local PASSING_SECONDS = 4
local CAPTURE_SECONDS = 8
local CAPTURE_ODDS = 1.5     -- over all other units in a region that somebody holds
local MOST_POINTS = 25       -- in a second
local RISE_SECONDS = 90      -- in which the points for a lead rise by as much as they began with

local function squad_size()
  return math.max(match.size() // 2000, 9)
end

-- Fewer units than this neither take a region nor stop its squads.
local function least_force()
  return match.size() // 1000
end

local function show(region)
  match.objective{name = region.name, holder = region.holder or false, claimant = region.claimant or false,
                  progress = region.claimed / CAPTURE_SECONDS}
end

-- Large armies queue behind their front, where numbers would count for nothing without guns that fire over it.
local function send_squad(region, count)
  local has_guns = math.random() < math.min(match.size() / 1e6, MOST_ARTILLERY)
  local kind = has_guns and "artillery" or KINDS[math.random(#KINDS)]
  match.reinforce{objective = region.name, type = kind, count = count}
end

local function regions_of(player)
  local held = {}
  for _, region in ipairs(state.regions) do
    if region.holder == player then held[#held + 1] = region end
  end
  return held
end

-- A region begins as the player's whose start is clearly the nearest, and else as nobody's.
local function first_holder(region, players, starts)
  local nearest, least, second = nil, math.huge, math.huge
  for i, player in ipairs(players) do
    local distance = math.sqrt((starts[i].x - region.x) ^ 2 + (starts[i].y - region.y) ^ 2)
    if distance < least then
      nearest, least, second = player.player, distance, least
    else
      second = math.min(second, distance)
    end
  end
  return second > (1 + 0.6 / #players) * least and nearest or nil
end

function on_start()
  local players, starts, length = match.players(), match.map().starts, LENGTHS[match.option("length")]
  assert(#match.regions() > 0 and #starts >= #players, "Conquest needs a map with regions, and a start for each")
  table.sort(players, function(a, b) return a.team < b.team end) -- so that allies are neighbours
  match.usual_victory(false)
  match.score_goal(length.goal)
  match.time_limit(60 * length.minutes)
  match.objective{name = "Orders", text = "Drag from a region's marker to send its squads on. "
    .. "Outnumber the enemy three to two in a region to take it. The side that holds more scores."}

  state.regions, state.players = {}, {}
  for i, place in ipairs(match.regions()) do
    state.regions[i] = {name = place.name, claimed = 0, holder = first_holder(place, players, starts)}
    match.objective{name = place.name, region = place.name, hold = true, reinforces = true}
    show(state.regions[i])
  end
  for _, player in ipairs(players) do
    local held = regions_of(player.player)
    state.players[player.player] = {team = player.team, owed = 0, turn = 0}
    match.score(player.team, 0)
    for squad = 1, STARTING_SHARE * match.size() / #players // (4 * squad_size()) do
      send_squad(held[squad % #held + 1], 4 * squad_size())
    end
  end
end

local function team_of(player)
  return player and state.players[player].team
end

-- The player who has the most units of the strongest team, that team's units, and all units.
local function strongest(counts)
  local of_team, all, best = {}, 0, nil
  for player, count in pairs(counts) do
    of_team[team_of(player)] = (of_team[team_of(player)] or 0) + count
    all = all + count
  end
  for player, count in pairs(counts) do
    local lead = best and of_team[team_of(player)] - of_team[team_of(best)]
    if not best or lead > 0 or (lead == 0 and count > counts[best]) then best = player end
  end
  return best, of_team, all
end

local function fight_over(region)
  local player, of_team, all = strongest(match.count_by_player{region = region.name})
  local force = of_team[team_of(player)] or 0
  local was_quiet, odds = region.claimed == 0, region.holder and CAPTURE_ODDS or 1
  region.contested = all - (of_team[team_of(region.holder)] or 0) >= least_force() or nil
  if team_of(player) == team_of(region.holder) or force < least_force() or force <= odds * (all - force) then
    if was_quiet then return end
    region.claimed = region.claimed - 1
  elseif team_of(player) == team_of(region.claimant) then
    region.claimed = region.claimed + 1
  else
    region.claimant, region.claimed = player, 1
  end
  if region.claimed == CAPTURE_SECONDS then
    if region.holder then match.say("You have lost " .. region.name .. ".", region.holder) end
    region.holder, region.claimed = player, 0
  end
  if region.claimed == 0 then region.claimant = nil end
  show(region)
end

-- Every army refills at one rate, however few its regions are. So a side that is pushed back gets its squads
-- nearer the front than the other does.
local function reinforce(player, full_army)
  local own, sources = state.players[player.player], {}
  for _, region in ipairs(regions_of(player.player)) do
    if not region.contested then sources[#sources + 1] = region end
  end
  own.owed = #sources > 0 and math.min(own.owed + full_army / REFILL_SECONDS, full_army - player.units) or 0
  while own.owed >= squad_size() do
    own.owed, own.turn = own.owed - squad_size(), own.turn + 1
    send_squad(sources[own.turn % #sources + 1], squad_size())
  end
end

-- A team scores for its lead over the others' average, and half as much again while it trails on points.
-- The stakes rise with time, so an early lead is not safe, and a narrow one still ends the match.
local function score(players, second)
  local held, teams, total, best = {}, 0, 0, 0
  for _, player in ipairs(players) do
    teams = teams + (held[player.team] and 0 or 1)
    held[player.team] = (held[player.team] or 0) + #regions_of(player.player)
    total = total + #regions_of(player.player)
    best = math.max(best, match.score(player.team))
  end
  for team, count in pairs(held) do
    local lead = count - (total - count) / math.max(teams - 1, 1)
    local points = (2 + lead) * (1 + second / RISE_SECONDS) * (match.score(team) < best and 1.5 or 1)
    if lead > 0 then match.score(team, match.score(team) + math.min(points, MOST_POINTS) // 1) end
  end
end

function on_second(second)
  local players, playing = match.players(), {}
  for _, player in ipairs(players) do playing[player.player] = true end
  for i, region in ipairs(state.regions) do
    if region.holder and not playing[region.holder] then
      region.holder = nil
      show(region)
    end
    fight_over(region)
    -- Units that rest in a region go on to where it points, so arrows can be chained into a road to the front.
    if region.holder and not region.contested and (second + i) % PASSING_SECONDS == 0 then
      match.send_on(region.name)
    end
  end
  for _, player in ipairs(players) do
    reinforce(player, match.size() / #players)
    if player.units < least_force() and #regions_of(player.player) == 0 then match.defeat(player.player) end
  end
  score(players, second)
end
