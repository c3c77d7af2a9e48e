-- The tutorial: one task at a time, each with what it sets up and what ends it.

local YOU, ENEMY = 0, 1

-- A point on the way from the player's start to the middle of the map, and beyond it.
local function along(share)
  local map = match.map()
  local start = map.starts[1]
  return start.x + (map.width / 2 - start.x) * share, start.y + (map.height / 2 - start.y) * share
end

local function mark(name, share, radius)
  local x, y = along(share)
  match.objective{name = name, x = x, y = y, radius = radius}
end

local function spawn(share, entry)
  entry.x, entry.y = along(share)
  match.spawn(entry)
end

local function yours(choice)
  choice.player = YOU
  return match.count(choice)
end

local STEPS = {
  {name = "Select", summary = "Select",
   text = "Select your tanks: hold the left button and drag a box round them.",
   is_done = function() return yours{type = "tank", selected = true} >= 5 end},
  {name = "Move here", summary = "Move",
   text = "Right-click the marked ground to drive there.",
   begin = function(name) mark(name, 0.25, 1300) end,
   is_done = function(name) return yours{objective = name} >= 5 end},
  {name = "Earn", summary = "Build an extractor",
   text = "Press {select-idle-builders} to select your builders. Right-click one of the golden resource points "
     .. "by your headquarters, and they build an extractor on it.",
   is_done = function() return state.built.extractor end},
  {name = "Build", summary = "Build a factory",
   text = "With the builders selected, click the factory in the panel at the bottom right, then click open ground.",
   is_done = function() return state.built.factory end},
  {name = "Produce", summary = "Produce tanks",
   text = "Click the factory, then click the tank in its panel twice. Each click is a squad of ten.",
   is_done = function() return yours{type = "tank", tag = ""} >= 20 end},
  {name = "Outpost", summary = "Attack-move",
   text = "Press {select-army} to select your army. Press {attack-move}, then click the outpost: on an attack-move, "
     .. "units stop to fight whatever they meet.",
   begin = function(name)
     spawn(0.5, {player = ENEMY, tag = "outpost", count = 12, angle = 225})
     mark(name, 0.53, 1500)
   end,
   is_done = function() return match.count{tag = "outpost"} == 0 end},
  {name = "Reinforcements", summary = "Zoom out",
   text = "A thousand tanks have joined you. Zoom out with the wheel, or press {overview}, and drag a box round them.",
   begin = function(name)
     spawn(0.8, {player = YOU, tag = "reserve", count = 1000, spacing = 220, angle = 45})
     spawn(1.55, {player = ENEMY, count = 400, spacing = 220, angle = 225})
     mark(name, 1, 5000)
   end,
   is_done = function() return yours{selected = true} >= 700 end},
  {name = "Enemy base", summary = "Win",
   text = "Attack-move to the enemy's base, and destroy its headquarters.",
   begin = function(name) mark(name, 2, 2500) end,
   is_done = function() return false end},
}

local function begin_step(number)
  local step = STEPS[number]
  state.step = number
  match.objective{name = step.name, text = step.text}
  if step.begin then step.begin(step.name) end
end

function on_start()
  state.built = {}
  spawn(0, {player = YOU, type = "headquarters"})
  spawn(2, {player = ENEMY, type = "headquarters"})
  spawn(0.1, {player = YOU, tag = "first", count = 9, angle = 45})
  spawn(0.05, {player = YOU, type = "builder", count = 3, columns = 3, angle = 45})
  begin_step(1)
end

function on_built(building)
  state.built[building.type] = true
end

function on_tick(tick)
  local step = STEPS[state.step]
  if tick % 10 ~= 0 or not step.is_done(step.name) then return end
  match.objective{name = step.name, text = step.summary, done = true}
  begin_step(state.step + 1)
end
