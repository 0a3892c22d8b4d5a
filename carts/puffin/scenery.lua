-- The five worlds: their skies, hills and seas, and the colours that they give the ground.
local scenery = {}

scenery.worlds = {
  { music = "shore", sky = { 12, 12, 12, 7 }, sun = 10, far = 6, near = 13, sea = 1, foam = 7, clouds = true, ground = {} },
  { music = "sunset", sky = { 13, 14, 14, 15 }, sun = 7, far = 13, near = 2, sea = 1, foam = 14, clouds = true,
    ground = { [11] = 10, [3] = 9 } },
  { music = "cave", sky = { 2, 2, 13, 13 }, far = 5, near = 5, sea = 3, foam = 11, roof = true,
    ground = { [11] = 12, [3] = 13, [4] = 1, [2] = 0, [15] = 12 } },
  { music = "snow", sky = { 1, 13, 13, 14 }, sun = 7, far = 6, near = 13, sea = 1, foam = 12, snow = true, slippery = true,
    ground = { [11] = 7, [3] = 6, [4] = 12, [2] = 1, [15] = 7 } },
  { music = "cave", sky = { 2, 2, 4, 9 }, sun = 8, far = 4, near = 2, sea = 8, foam = 10, embers = true,
    ground = { [11] = 6, [3] = 13, [4] = 5, [2] = 0, [15] = 9 } },
}

local function draw_sky(colors)
  for band, color in ipairs(colors) do
    local top = (band - 1) * 11
    rectfill(0, top, 64, 64, color)
    for x = 0, 63, 2 do
      pix(x, top - 1, color)
      pix(x + 1, top - 3, color)
    end
  end
end

local function ridge(x, roughness)
  return math.sin(x / 11) * 4 + math.abs(x % 26 - 13) * roughness + math.sin(x / 4.3)
end

function scenery.draw_backdrop(world, scroll)
  draw_sky(world.sky)
  if world.sun then
    rectfill(45, 23, 10, 4, world.sun)
    rectfill(46, 21, 8, 8, world.sun)
    rectfill(48, 20, 4, 10, world.sun)
  end
  if world.clouds then
    for cloud = 0, 2 do
      local x, y = (cloud * 37 - scroll // 6 - clock // 20) % 112 - 24, 7 + cloud * 7 % 15
      for part, id in ipairs { B27, B28, B29 } do carom.stamp(id, x + part * 8 - 8, y) end
    end
  end
  for x = 0, 63 do
    local far = x + scroll // 4
    rectfill(x, 31 + ridge(far, 0.6), 1, 64, world.far)
    rectfill(x, 45 + ridge(x + scroll // 2 + 40, 0.2), 1, 64, world.near)
    if world.roof then rectfill(x, 0, 1, 6 + math.abs(far % 10 - 5) * 2 + ridge(far, 0), world.far) end
  end
end

function scenery.draw_ground(world)
  for from, to in pairs(world.ground) do carom.recolor(from, to) end
  map()
  carom.recolor()
end

-- `surface` is on the screen.
function scenery.draw_weather(world, scroll, surface)
  for x = 0, 63 do
    local y = surface + math.sin((x + scroll) / 4 + clock / 8) * 1.2
    rectfill(x, y, 1, 64, world.sea)
    pix(x, y, world.foam)
  end
  for flake = 1, world.snow and 14 or 0 do
    local drift = math.sin(clock / 15 + flake) * 2
    pix((flake * 23 - scroll + drift) % 64, (flake * 37 + clock * (2 + flake % 3) / 6) % 64, 7)
  end
  for ember = 1, world.embers and 8 or 0 do
    pix((ember * 23 - scroll + math.sin(clock / 9 + ember) * 2) % 64, (ember * 37 - clock * (2 + ember % 3) / 6) % 64, 9)
  end
end

return scenery
