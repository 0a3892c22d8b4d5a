local game = { name = "Football", icon = A12, rules = { "Left pair", "against right" }, seconds = 35 }
local GOAL_TOP, GOAL_BOTTOM = 25, 47
local ball

-- 1 for the pair that attacks to the right.
local function side(bumper) return bumper.seat % 2 == 1 and 1 or -1 end

function game.start()
  ball = { x = 32, y = 36, vx = 0, vy = math.random() - 0.5 }
end

function game.update()
  bumpers.roll(ball, 0.96)
  for _, bumper in ipairs(bumpers.all) do bumpers.bounce(bumper, ball) end
  local scoring = ball.x >= 59.5 and 1 or ball.x <= 4.5 and -1
  if scoring and ball.y > GOAL_TOP and ball.y < GOAL_BOTTOM then
    for _, bumper in ipairs(bumpers.all) do
      if side(bumper) == scoring then
        bumper.points = bumper.points + 1
        fun.confetti(ball.x, ball.y, bumper.color, 16)
      end
    end
    carom.sfx("star")
    game.start()
  end
end

function game.advise(bumper)
  local way = side(bumper)
  local partner = bumpers.all[(bumper.seat + 1) % 4 + 1]
  if partner:distance_to(ball) < bumper:distance_to(ball) - 4 then return { x = 32 - way * 20, y = (ball.y + 36) / 2 } end
  if (ball.x - bumper.x) * way > 2 then return { x = ball.x - way * 2, y = ball.y + (ball.y - 36) / 8 }, true end
  return { x = ball.x - way * 9, y = ball.y + (bumper.y < ball.y and -6 or 6) }
end

function game.draw()
  cls(3)
  line(32, 8, 32, 63, 11)
  fun.disc(32, 36, 9, 11)
  fun.disc(32, 36, 8, 3)
  for seat, bumper in ipairs(bumpers.all) do
    local x, half = side(bumper) == 1 and 0 or 61, (GOAL_BOTTOM - GOAL_TOP) // 2
    rectfill(x, GOAL_TOP + (seat - 1) // 2 * half, 3, half, bumper.color)
    rect(x == 0 and -1 or 60, GOAL_TOP - 1, 5, 2 * half + 2, 7)
  end
  carom.stamp(A12, ball.x - 4, ball.y - 4, ball.x // 3 % 2 == 0, ball.y // 3 % 2 == 0)
end

return game
