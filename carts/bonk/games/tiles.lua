local game = { name = "Trapdoors", icon = A16, rules = { "Stand on the", "shape shown" }, seconds = 36 }
game.is_survival = true
local WIDTH, HEIGHT, OPEN_TICKS = 16, 14, 24
local SHAPES, COLORS = { A16, A17, A18, A19 }, { 14, 9, 13, 3 }
local tiles, safe, countdown, round

local function shuffle()
  round, tiles = round + 1, {}
  local safe_count = math.max(1, 5 - round)
  safe, countdown = math.random(#SHAPES), math.max(45, 95 - round * 8)
  for index = 1, 16 do
    local shape = index <= safe_count and safe or (safe + math.random(3) - 1) % 4 + 1
    table.insert(tiles, math.random(index), { shape = shape })
  end
  for index, tile in ipairs(tiles) do tile.x, tile.y = (index - 1) % 4 * WIDTH + 8, (index - 1) // 4 * HEIGHT + 15 end
end

function game.start()
  round = 0
  shuffle()
end

function game.update()
  countdown = countdown - 1
  if countdown > 0 and countdown % 15 == 0 then carom.sfx("tick") end
  for _, bumper in ipairs(countdown <= 0 and bumpers.standing() or {}) do
    if bumper:nearest(tiles).shape ~= safe then bumper:knock_out(6) end
  end
  if countdown == -OPEN_TICKS and #bumpers.standing() > 1 then shuffle() end
end

function game.advise(bumper)
  local havens = {}
  for _, tile in ipairs(tiles) do
    if tile.shape == safe then table.insert(havens, tile) end
  end
  local haven = bumper:nearest(havens)
  return haven, countdown < 30 and bumper:distance_to(haven) > 9
end

function game.draw()
  cls(0)
  for _, tile in ipairs(tiles) do
    if countdown > 0 or tile.shape == safe then
      rectfill(tile.x - 8, tile.y - 7, WIDTH - 1, HEIGHT - 1, COLORS[tile.shape])
      carom.stamp(SHAPES[tile.shape], tile.x - 4, tile.y - 4)
    end
  end
end

function game.draw_over()
  local is_flashing = countdown > 0 and countdown < 30 and countdown % 6 < 3
  rectfill(26, 0, 12, 11, is_flashing and 10 or 1)
  rectfill(27, 0, 10, 10, COLORS[safe])
  carom.stamp(SHAPES[safe], 28, 1)
end

return game
