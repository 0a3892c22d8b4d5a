-- The title, the chart of islands, and the ending.
local menus = {}

local function draw_seascape(world, scroll)
  scenery.draw_backdrop(world, scroll)
  scenery.draw_weather(world, scroll, 55)
end

local function draw_flier(x, y)
  y = y + math.floor(math.sin(clock / 7) * 2)
  carom.stamp(B30, x + 5, y + 4)
  carom.stamp(clock // 3 % 2 == 0 and B6 or B7, x, y)
end

local function first_unfinished()
  return math.min(#records + 1, #levels)
end

function menus.title()
  carom.music("shore")
  local scene = {}
  function scene.update()
    if btnp(A) then
      carom.sfx("flag")
      go(#records == 0 and level.start or menus.chart, first_unfinished())
    end
  end
  function scene.draw()
    draw_seascape(scenery.worlds[1], clock)
    effects.label("Puffin", nil, 5, 7, 2)
    effects.label("Post", nil, 18, 9, 2)
    draw_flier(26, 35)
    if clock % 30 < 22 then effects.label("Press A", nil, 57, 7) end
  end
  return scene
end

local function draw_island(number, x)
  local world = scenery.worlds[levels[number].world]
  for from, to in pairs(world.ground) do carom.recolor(from, to) end
  carom.stamp(A10, x - 8, 50)
  carom.stamp(A4, x, 50)
  carom.recolor()
  local record = records[number]
  if number <= first_unfinished() then carom.stamp(record and B20 or B22, x - 4, 42) end
  if record and record.star then effects.label("★", x + 3, 44, 10) end
end

function menus.chart(chosen)
  local SPACING = 26
  local scroll = chosen * SPACING
  carom.music("sunset")
  local scene = {}
  function scene.update()
    local step = (btnp(RIGHT) and 1 or 0) - (btnp(LEFT) and 1 or 0)
    if step ~= 0 and chosen + step >= 1 and chosen + step <= first_unfinished() then
      chosen = chosen + step
      carom.sfx("flap")
    end
    scroll = scroll + (chosen * SPACING - scroll) * 0.25
    if btnp(A) then
      carom.sfx("flag")
      go(level.start, chosen)
    end
  end
  function scene.draw()
    local world, left = scenery.worlds[levels[chosen].world], math.floor(scroll + 0.5)
    scenery.draw_backdrop(world, left)
    for number = 1, #levels do draw_island(number, 32 + number * SPACING - left) end
    scenery.draw_weather(world, left, 56)
    draw_flier(27, 28)
    effects.label("← " .. chosen .. " of " .. #levels .. " →", nil, 2, 7)
    effects.label(levels[chosen].name, nil, 10, 10)
    local record = records[chosen]
    if record then
      carom.stamp(B9, 5, 16)
      effects.label(("%d/%d  %ds"):format(record.fish, record.all_fish, record.ticks // 30), 16, 18, 7)
    end
  end
  return scene
end

function menus.ending()
  local fish, all_fish, stars = 0, 0, 0
  for _, record in ipairs(records) do
    fish, all_fish, stars = fish + record.fish, all_fish + record.all_fish, stars + (record.star and 1 or 0)
  end
  carom.music("shore")
  local scene = {}
  function scene.update()
    if btnp(A) then go(menus.chart, 1) end
  end
  function scene.draw()
    draw_seascape(scenery.worlds[2], clock)
    effects.label("All delivered!", nil, 4, 10)
    carom.stamp(B9, 12, 13)
    effects.label(fish .. "/" .. all_fish, 23, 15, 7)
    carom.stamp(B15, 12, 23)
    effects.label(stars .. "/" .. #levels, 23, 24, 7)
    draw_flier(clock // 2 % 80 - 12, 38)
  end
  return scene
end

return menus
