-- Builds a floor from its picture.
local crypt = {}

local FLOORS = { A1, A1, A2, A1, A1, A4, A1, A1, A1, A3, A1, A1, A1 }
local WALL_TOP, WALL_FACE, BANNER, WATER = A5, A6, A7, A8
local WHOLE, SMALL, BODY = { 0, 0, 8, 8 }, { 2, 2, 4, 4 }, { 1, 1, 6, 6 }

local function skull(dx, dy)
  return { script = "skull.lua", sprite = "Skull", dx = dx, dy = dy }
end

-- What each letter spawns. `#` is wall, `~` water and `P` the start.
local THINGS = {
  B = { script = "brazier.lua", sprite = "Brazier", tag = "brazier", collider = { 1, 2, 6, 6 }, solid = true },
  E = { script = "stairs.lua", tag = "stairs", collider = SMALL },
  D = { script = "door.lua", sprite = "Door", tag = "door", collider = WHOLE, solid = true },
  o = { script = "pot.lua", sprite = "Pot", tag = "pot", collider = BODY, solid = true },
  ["^"] = { script = "spikes.lua", collider = SMALL },
  k = { script = "pickup.lua", sprite = "Key", tag = "key", collider = BODY, glow = 4 },
  H = { script = "pickup.lua", sprite = "Vessel", tag = "vessel", collider = BODY, glow = 4 },
  s = { script = "slime.lua", sprite = "Slime", tag = "foe", collider = { 1, 2, 6, 6 } },
  b = { script = "bat.lua", sprite = "Bat", tag = "foe", collider = { 1, 1, 6, 5 } },
  z = { script = "skeleton.lua", sprite = "Skeleton", tag = "foe", collider = BODY },
  h = { script = "hexer.lua", sprite = "Skeleton", tag = "foe", collider = BODY },
  M = { script = "moth.lua", tag = "moth", collider = { -2, -2, 12, 10 } },
  [">"] = skull(1, 0),
  ["<"] = skull(-1, 0),
  v = skull(0, 1),
}

local rows = {}

local function letter(column, row)
  return rows[row + 1] and rows[row + 1]:sub(column + 1, column + 1) or ""
end

-- Beyond the picture is wall too.
function crypt.is_wall(column, row)
  return column < 0 or ("#<>v"):find(letter(column, row), 1, true) ~= nil
end

local function tile_for(column, row)
  local scatter = (column * 5 + row * 11 + column * row) % #FLOORS + 1
  if letter(column, row) == "~" then return WATER end
  if not crypt.is_wall(column, row) then return FLOORS[scatter] end
  if crypt.is_wall(column, row + 1) then return WALL_TOP end
  return scatter % 6 == 0 and BANNER or WALL_FACE
end

function crypt.clear()
  for _, thing in ipairs(carom.nodes()) do
    if thing.type == "Node" then carom.remove(thing) end
  end
  local columns, lines = carom.map_size()
  for cell = 0, columns * lines - 1 do mset(cell % columns, cell // columns, nil) end
end

function crypt.build(picture)
  rows, crypt.keys, crypt.unlit = {}, 0, 0
  for line in picture:gmatch("%S+") do table.insert(rows, line) end
  for row = 0, #rows - 1 do
    for column = 0, #rows[1] - 1 do
      mset(column, row, tile_for(column, row))
      local thing = THINGS[letter(column, row)]
      if letter(column, row) == "P" then crypt.refuge = { x = column * 8, y = row * 8 } end
      if thing then
        thing.x, thing.y = column * 8, row * 8
        carom.spawn(thing)
      end
    end
  end
end

-- Leaves a heart if one is needed, and otherwise perhaps a gem.
function crypt.drop(from)
  local is_heart = crypt.wick.hearts < quest.hearts and math.random() < 0.4
  if is_heart or math.random() < 0.6 then
    local sprite = is_heart and "Heart" or "Gem"
    crypt.spawn { script = "pickup.lua", sprite = sprite, tag = sprite:lower(), x = from.x, y = from.y, collider = BODY }
  end
end

function crypt.shoot(from, vx, vy)
  crypt.spawn { script = "shot.lua", sprite = "Shot", x = from.x, y = from.y, vx = vx, vy = vy }
end

-- Nodes draw in the order of their making, so the veil is made again to stay on top.
function crypt.spawn(thing)
  carom.spawn(thing)
  local veil = carom.nodes("veil")[1]
  carom.remove(veil)
  carom.spawn { script = "veil.lua", tag = "veil", screen = veil.screen }
end

return crypt
