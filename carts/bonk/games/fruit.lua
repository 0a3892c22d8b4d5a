local game = { name = "Scrumping", icon = A11, rules = { "Grab apples", "Dash to steal" }, seconds = 22 }
local apples

function game.start()
  apples = { { x = 32, y = 36 } }
end

function game.update(ticks)
  if ticks % 22 == 0 and #apples < 5 then table.insert(apples, fun.anywhere()) end
  for index = #apples, 1, -1 do
    local eater = fun.nearest(apples[index], bumpers.all)
    if eater:distance_to(apples[index]) < 6 then
      eater.points = eater.points + 1
      fun.confetti(eater.x, eater.y, 8, 6)
      carom.sfx("point")
      table.remove(apples, index)
    end
  end
end

function game.bump(a, b)
  local thief, victim = a, b
  if b.dash > a.dash then thief, victim = b, a end
  if thief.dash > 0 and victim.points > 0 then
    thief.points, victim.points, thief.dash = thief.points + 1, victim.points - 1, 0
    carom.sfx("point")
  end
end

function game.advise(bumper)
  local rival = bumper:nearest()
  if rival.points > bumper.points and bumper:distance_to(rival) < 13 then return rival, true end
  return bumper:nearest(apples) or fun.CENTRE
end

function game.draw()
  fun.draw_meadow()
  for _, apple in ipairs(apples) do carom.stamp(A11, apple.x - 4, apple.y - 4 - (clock // 8 + apple.x) % 2) end
end

return game
