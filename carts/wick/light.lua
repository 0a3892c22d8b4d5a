-- Darkness, embers and fades. A node gives light by having a `glow`, which is a radius.
local light = {}
local DIMMED = { [0] = 0, 0, 1, 1, 2, 1, 5, 13, 2, 4, 4, 3, 1, 1, 2, 5 }
local EDGE = 4 -- pixels of half-light
local FADE_TICKS = 8
local embers, fading, when_dark = {}, 0, nil

function light.scatter(node, color, count)
  for _ = 1, count do
    local vx, vy = math.random() * 2.4 - 1.2, math.random() * 2.4 - 1.4
    table.insert(embers, { x = node.x + 4, y = node.y + 4, vx = vx, vy = vy, color = color, ends = clock + math.random(6, 14) })
  end
end

function light.fade(action)
  if fading <= FADE_TICKS then fading, when_dark = 2 * FADE_TICKS, action end
end

function light.update()
  local alive = {}
  for _, ember in ipairs(embers) do
    ember.x, ember.y, ember.vx, ember.vy = ember.x + ember.vx, ember.y + ember.vy, ember.vx * 0.88, ember.vy * 0.88
    if ember.ends > clock then table.insert(alive, ember) end
  end
  embers, fading = alive, math.max(0, fading - 1)
  if fading == FADE_TICKS then when_dark() end
end

local function lamps_near(left, top)
  local lamps = {}
  for _, node in ipairs(carom.nodes()) do
    local x, y = node.x + 4 - left, node.y + 4 - top
    if node.glow and math.abs(x - 32) < 64 and math.abs(y - 32) < 64 then
      table.insert(lamps, { x = x, y = y, radius = node.glow + (clock // 6 + node.x // 64) % 2 * 0.7 })
    end
  end
  return lamps
end

function light.draw()
  local left, top = carom.origin()
  local lamps, pget, pix = lamps_near(left, top), carom.pget, pix
  for y = 0, 63 do
    local is_lit = {}
    for _, lamp in ipairs(lamps) do
      -- The rim lights every other pixel, and the core all of them.
      for step = 1, 2 do
        local square = (lamp.radius + (step - 1) * EDGE) ^ 2 - (y - lamp.y) ^ 2
        local reach = square > 0 and math.floor(math.sqrt(square)) or -1
        local first = lamp.x - reach
        for x = first + (first + y + left + top) % step, lamp.x + reach, step do is_lit[x] = true end
      end
    end
    for x = 0, 63 do
      if not is_lit[x] then pix(x, y, DIMMED[pget(x, y)]) end
    end
  end
  for _, ember in ipairs(embers) do pix(ember.x - left, ember.y - top, ember.color) end
end

function light.draw_fade()
  local shut = (FADE_TICKS - math.abs(fading - FADE_TICKS)) * 32 // FADE_TICKS
  rectfill(0, 0, 64, shut, 0)
  rectfill(0, 64 - shut, 64, shut, 0)
end

return light
