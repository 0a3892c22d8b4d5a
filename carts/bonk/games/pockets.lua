local game = { name = "Pockets", icon = A12, rules = { "Knock balls to", "your corner" }, seconds = 28 }
local POCKET, MOST_BALLS = 11, 4
local CORNERS = { { x = 0, y = 8 }, { x = 64, y = 8 }, { x = 0, y = 64 }, { x = 64, y = 64 } }
local balls

function game.start()
  balls = {}
end

function game.update(ticks)
  if ticks % 20 == 1 and #balls < MOST_BALLS then
    table.insert(balls, { x = math.random(28, 36), y = math.random(32, 40), vx = 0, vy = 0 })
  end
  for index = #balls, 1, -1 do
    local ball = balls[index]
    bumpers.roll(ball, 0.97)
    for other = 1, index - 1 do bumpers.bounce(ball, balls[other]) end
    for _, bumper in ipairs(bumpers.all) do bumpers.bounce(bumper, ball) end
    for seat, corner in ipairs(CORNERS) do
      if fun.distance(ball, corner) < POCKET then
        local owner = bumpers.all[seat]
        owner.points = owner.points + 1
        fun.confetti(ball.x, ball.y, owner.color, 10)
        carom.sfx("point")
        table.remove(balls, index)
      end
    end
  end
end

-- Gets behind the nearest ball, and then runs through it.
function game.advise(bumper)
  local ball, corner = bumper:nearest(balls), CORNERS[bumper.seat]
  if not ball then return fun.CENTRE end
  local distance = fun.distance(ball, corner)
  local behind = { x = ball.x + (ball.x - corner.x) / distance * 7, y = ball.y + (ball.y - corner.y) / distance * 7 }
  if bumper:distance_to(behind) < 6 then return ball, true end
  return behind
end

function game.draw()
  cls(3)
  fun.disc(32, 36, 8, 11)
  fun.disc(32, 36, 7, 3)
  for seat, corner in ipairs(CORNERS) do
    fun.disc(corner.x, corner.y, POCKET + 1, bumpers.all[seat].color)
    fun.disc(corner.x, corner.y, POCKET - 2, 0)
  end
  for _, ball in ipairs(balls) do
    fun.disc(ball.x // 1, ball.y // 1 + 1, 3, 1)
    fun.disc(ball.x // 1, ball.y // 1, 3, 7)
  end
end

return game
