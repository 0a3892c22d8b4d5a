-- Sparks, lettering and the wipe between scenes.
local effects = {}
local WIPE_TICKS = 8
local sparks, wipe, at_midpoint = {}, 0, nil

function effects.burst(x, y, color, count, speed)
  for n = 1, count do
    local angle = (n + math.random()) / count * 2 * math.pi
    local vx, vy = math.cos(angle) * speed, math.sin(angle) * speed - 0.4
    sparks[#sparks + 1] = { x = x, y = y, vx = vx, vy = vy, color = color, life = math.random(7, 13) }
  end
end

function effects.wipe(action)
  if wipe == 0 then wipe, at_midpoint = 2 * WIPE_TICKS, action end
end

function effects.is_wiping()
  return wipe > WIPE_TICKS
end

function effects.update()
  for index = #sparks, 1, -1 do
    local spark = sparks[index]
    spark.x, spark.y, spark.vy, spark.life = spark.x + spark.vx, spark.y + spark.vy, spark.vy + 0.1, spark.life - 1
    if spark.life == 0 then table.remove(sparks, index) end
  end
  if wipe > 0 then
    wipe = wipe - 1
    if wipe == WIPE_TICKS then
      sparks = {}
      at_midpoint()
    end
  end
end

function effects.draw_sparks()
  local left, top = carom.origin()
  for _, spark in ipairs(sparks) do
    local size = spark.life > 8 and 2 or 1
    rectfill(spark.x - left, spark.y - top, size, size, spark.color)
  end
end

function effects.draw_wipe()
  local radius = WIPE_TICKS - math.abs(wipe - WIPE_TICKS) - 1
  for cell = 0, 63 do circfill(cell % 8 * 8 + 4, cell // 8 * 8 + 4, radius, 1) end
end

-- Text with a dark edge. It is centred when `x` is nil.
function effects.label(text, x, y, color, scale)
  x = x or 32 - carom.text_width(text) * (scale or 1) // 2
  for dy = -1, 1 do
    for dx = -1, 1 do carom.text(text, x + dx, y + dy, 1, scale) end
  end
  carom.text(text, x, y, color, scale)
end

return effects
