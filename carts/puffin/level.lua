-- Builds a level from its picture, and runs it.
local level = { SPIKES = A19 }

local PLANK, PLAIN_GROUND = A18, A17
local PLANTS = { A20, A21, A22, A23, A24, A20 }
local LOOK_AHEAD = 10 -- pixels
local INTRO_TICKS = 70

-- What each letter spawns. `#` is ground, `=` a plank, `^` spikes, `w` wind and `P` the start.
local THINGS = {
  o = { script = "prize.lua", sprite = "Fish", collider = { 0, 1, 8, 7 } },
  ["*"] = { script = "prize.lua", sprite = "Star", collider = { 0, 0, 8, 8 }, is_star = true },
  c = { script = "crab.lua", sprite = "Crab", collider = { 1, 3, 6, 5 } },
  g = { script = "gull.lua", sprite = "Gull", collider = { 1, 3, 6, 3 } },
  j = { script = "snapper.lua", sprite = "Snapper", collider = { 2, 1, 4, 6 } },
  s = { script = "spring.lua", sprite = "Spring", collider = { 0, 4, 8, 4 } },
  x = { script = "crumb.lua", sprite = "Crumb", collider = { 0, 0, 8, 7 }, solid = true },
  ["-"] = { script = "raft.lua", sprite = "Raft", collider = { -4, 0, 16, 3 }, solid = "one_way", reach_x = 14 },
  ["|"] = { script = "raft.lua", sprite = "Raft", collider = { -4, 0, 16, 3 }, solid = "one_way", reach_y = 16 },
  F = { script = "flag.lua", sprite = "Flag", collider = { 0, -24, 8, 32 } },
  E = { script = "postbox.lua", sprite = "Postbox", collider = { 0, -4, 8, 12 } },
}

local camera = node("Camera")
local rows, view_x, view_y = {}, 0, 0

local function letter(column, row)
  local line = rows[math.max(1, math.min(#rows, row + 1))]
  column = math.max(1, math.min(#line, column + 1))
  return line:sub(column, column)
end

local function tile_for(column, row)
  local here, scatter = letter(column, row), (column * 7 + row * 5 + column // 3) % 11
  if here == "=" then return PLANK end
  if here == "^" then return level.SPIKES end
  if here == "." and letter(column, row + 1) == "#" then return PLANTS[scatter] end
  if here ~= "#" then return nil end
  local open = 0
  for side, step in ipairs { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } } do
    if letter(column + step[1], row + step[2]) ~= "#" then open = open + (1 << side - 1) end
  end
  return open == 0 and scatter < 3 and PLAIN_GROUND or "A" .. open + 1
end

local function place(column, row)
  mset(column, row, tile_for(column, row))
  local here = letter(column, row)
  if here == "P" then level.checkpoint = { x = column * 8, y = row * 8 } end
  if here == "o" then level.all_fish = level.all_fish + 1 end
  local thing = THINGS[here]
  if thing then
    thing.x, thing.y = column * 8, row * 8
    carom.spawn(thing)
  end
end

function level.clear()
  for _, thing in ipairs(carom.nodes()) do
    if thing.type ~= "Camera" then carom.remove(thing) end
  end
  for row, line in ipairs(rows) do
    for column = 1, #line do mset(column - 1, row - 1, nil) end
  end
  rows = {}
end

function level.is_windy(x, y)
  return letter(x // 8, y // 8) == "w"
end

-- Eases the camera towards the puffin. An `eagerness` of 1 jumps there.
function level.follow(eagerness)
  local hero = level.hero
  view_x = view_x + (hero.x + 4 + hero.facing * LOOK_AHEAD - view_x) * eagerness
  view_y = view_y + (hero.y - view_y) * math.min(1, eagerness * 1.5)
  camera.x = math.max(32, math.min(level.width - 32, view_x + 0.5))
  camera.y = math.max(32, math.min(level.height - 32, view_y + 0.5))
end

local function draw_wind()
  local left, top = carom.origin()
  for row = top // 8, top // 8 + 8 do
    for column = left // 8, left // 8 + 8 do
      if letter(column, row) == "w" then spr(B31, column * 8, row * 8 - clock % 8) end
    end
  end
end

local function draw_status(plan)
  carom.stamp(B9, 1, -1)
  effects.label(level.fish .. "/" .. level.all_fish, 11, 1, level.fish == level.all_fish and 10 or 7)
  if level.has_star then carom.stamp(B15, 55, 1) end
  if level.ticks < INTRO_TICKS then
    effects.label(plan.name, nil, 14, 10)
  elseif plan.hint and level.ticks < 3 * INTRO_TICKS then
    effects.label(plan.hint, nil, 14, 7)
  end
end

function level.start(number)
  local plan = levels[number]
  for line in plan.picture:gmatch("%S+") do rows[#rows + 1] = line end
  level.number, level.world = number, scenery.worlds[plan.world]
  level.width, level.height = #rows[1] * 8, #rows * 8
  level.ticks, level.fish, level.all_fish, level.has_star = 0, 0, 0, false
  for row = 0, #rows - 1 do
    for column = 0, #rows[1] - 1 do place(column, row) end
  end
  level.hero = carom.spawn { name = "Puffin", script = "puffin.lua", sprite = "Puffin", collider = { 2, 1, 4, 7 } }
  level.follow(1)
  carom.music(level.world.music)

  local scene = {}
  function scene.update()
    level.ticks = level.ticks + 1
  end
  function scene.draw()
    scenery.draw_backdrop(level.world, (carom.origin()))
    draw_wind()
    scenery.draw_ground(level.world)
  end
  function scene.draw_over()
    local left, top = carom.origin()
    scenery.draw_weather(level.world, left, level.height - 4 - top)
    effects.draw_sparks()
    draw_status(plan)
  end
  return scene
end

-- Keeps the best of each part of the result.
function level.record()
  local best = records[level.number] or { fish = 0, ticks = level.ticks }
  records[level.number] = {
    fish = math.max(best.fish, level.fish),
    all_fish = level.all_fish,
    star = best.star or level.has_star,
    ticks = math.min(best.ticks, level.ticks),
  }
  carom.save("records", records)
end

return level
