local game = { name = "Limelight", icon = A13, rules = { "Hog the", "spotlight" }, seconds = 24 }
local RADIUS, SPEED = 8, 0.25
local spot, goal, star

function game.start()
  spot, goal, star = { x = 32, y = 36 }, fun.anywhere(), nil
end

function game.update(ticks)
  local distance = fun.distance(spot, goal)
  if distance < 1 then
    goal = fun.anywhere()
  else
    spot.x, spot.y = spot.x + (goal.x - spot.x) / distance * SPEED, spot.y + (goal.y - spot.y) / distance * SPEED
  end
  local nearest = fun.nearest(spot, bumpers.all)
  star = nearest:distance_to(spot) < RADIUS and nearest or nil
  if star and ticks % 10 == 0 then
    star.points = star.points + 1
    carom.sfx("tick")
  end
end

function game.advise(bumper)
  if star and star ~= bumper then return star, bumper:distance_to(star) < 16 end
  return spot
end

function game.draw()
  cls(2)
  for board = 0, 7 do
    rectfill(0, 8 + board * 7, 64, 1, 1)
    rectfill(board * 27 % 64, 8 + board * 7, 1, 7, 1)
  end
  fun.disc(spot.x // 1, spot.y // 1, RADIUS + 2, 4)
  fun.disc(spot.x // 1, spot.y // 1, RADIUS, 15)
end

function game.draw_over()
  if star then carom.stamp(A13, star.x - 4, star.y - 9) end
end

return game
