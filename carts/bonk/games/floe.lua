local game = { name = "Ice floe", icon = A7, rules = { "Bonk them", "into the sea" }, seconds = 30 }
game.is_survival, game.has_no_walls, game.grip = true, true, 0.45
local radius

function game.start()
  radius = 27
end

function game.update(ticks)
  radius = 27 - ticks / 42
  for _, bumper in ipairs(bumpers.standing()) do
    if bumper:distance_to(fun.CENTRE) > radius + 2 then bumper:knock_out(7) end
  end
end

function game.advise(bumper)
  local rival = bumper:nearest()
  if bumper:distance_to(fun.CENTRE) > radius * 0.55 then return fun.CENTRE end
  return rival, bumper:distance_to(rival) < 12
end

function game.draw()
  cls(1)
  for wave = 1, 22 do rectfill((wave * 29 + clock // 6) % 68 - 4, 8 + wave * 17 % 56, 3, 1, 12) end
  fun.disc(32, 39, radius + 1, 12)
  fun.disc(32, 38, radius, 13)
  fun.disc(32, 36, radius, 7)
  for glint = -1, 1 do line(29 + glint * radius / 2, 38 + glint * 4, 33 + glint * radius / 2, 34 + glint * 4, 6) end
end

return game
