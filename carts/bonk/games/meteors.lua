local game = { name = "Look out!", icon = A15, rules = { "Keep out of", "the shadows" }, seconds = 30 }
game.is_survival = true
local FALL_TICKS, BLAST = 42, 7
local rocks, craters, next_at

function game.start()
  rocks, craters, next_at = {}, {}, 10
end

local function land(rock)
  table.insert(craters, rock)
  if #craters > 12 then table.remove(craters, 1) end
  fun.confetti(rock.x, rock.y, 9, 12)
  carom.sfx("boom")
  for _, bumper in ipairs(bumpers.standing()) do
    if bumper:distance_to(rock) < BLAST then bumper:knock_out(8) end
  end
end

function game.update(ticks)
  if ticks >= next_at then
    local standing = bumpers.standing()
    local target = math.random(2) == 1 and standing[math.random(#standing)] or fun.anywhere()
    table.insert(rocks, { x = target.x // 1 + math.random(-3, 3), y = target.y // 1 + math.random(-3, 3), height = FALL_TICKS })
    next_at = ticks + math.max(4, 26 - ticks // 30)
  end
  for _, rock in ipairs(rocks) do rock.height = rock.height - 1 end
  if rocks[1] and rocks[1].height == 0 then land(table.remove(rocks, 1)) end
end

function game.advise(bumper)
  local best, most_room = fun.CENTRE, 0
  for turn = 1, 8 do
    local place = { x = bumper.x + math.cos(turn * math.pi / 4) * 11, y = bumper.y + math.sin(turn * math.pi / 4) * 11 }
    local rock = fun.nearest(place, rocks)
    local room = math.min(rock and fun.distance(place, rock) or 20, 20) + 20 - fun.distance(place, fun.CENTRE) / 3
    if room > most_room then best, most_room = place, room end
  end
  return best
end

function game.draw()
  cls(13)
  for speck = 1, 30 do pix(speck * 19 % 64, 8 + speck * 31 % 56, 6) end
  for _, crater in ipairs(craters) do
    fun.disc(crater.x, crater.y + 1, 4, 6)
    fun.disc(crater.x, crater.y, 4, 5)
  end
  for _, rock in ipairs(rocks) do
    fun.disc(rock.x, rock.y, BLAST - 1, 2)
    fun.disc(rock.x, rock.y, (BLAST - 1) * (1 - rock.height / FALL_TICKS), 8)
  end
end

function game.draw_over()
  for _, rock in ipairs(rocks) do carom.stamp(A15, rock.x - 4, rock.y - 6 - rock.height * 4) end
end

return game
