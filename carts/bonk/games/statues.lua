local game = { name = "Statues", icon = A18, rules = { "Cross the lawn", "Freeze on red" }, seconds = 26, grip = 0.8 }
local START, FINISH = 5, 57
local WARNING_TICKS, STOP_TICKS = 24, 36
local STILL = 0.3 -- pixels a tick
-- Ticks until the light is red. It is red while this is not positive.
local countdown

local function send_back(bumper)
  bumper.x, bumper.y, bumper.vx, bumper.vy, bumper.plan = START, 4 + bumper.seat * 13, 0, 0, nil
end

function game.start()
  countdown = 60
  for _, bumper in ipairs(bumpers.all) do send_back(bumper) end
end

function game.update()
  countdown = countdown > -STOP_TICKS and countdown - 1 or math.random(40, 90)
  if countdown == WARNING_TICKS or countdown == 0 then carom.sfx(countdown == 0 and "whistle" or "tick") end
  for _, bumper in ipairs(bumpers.all) do
    local is_caught = countdown <= 0 and bumper.x > START + 4 and math.abs(bumper.vx) + math.abs(bumper.vy) > STILL
    if is_caught or bumper.x > FINISH then
      bumper.points = math.max(0, bumper.points + (is_caught and -1 or 1))
      fun.confetti(bumper.x, bumper.y, is_caught and 8 or 10, 10)
      carom.sfx(is_caught and "out" or "point")
      send_back(bumper)
    end
  end
end

function game.advise(bumper)
  if countdown < WARNING_TICKS then return nil end
  return { x = 70, y = bumper.y }, countdown > 1.5 * WARNING_TICKS
end

function game.draw()
  fun.draw_meadow()
  rectfill(0, 8, START + 4, 56, 4)
  for square = 0, 37 do rectfill(FINISH + 1 + square % 2 * 3, 8 + square // 2 * 3, 3, 3, (square + square // 2) % 2 * 7) end
end

function game.draw_over()
  local word, color = "Go", 11
  if countdown <= 0 then word, color = "Freeze!", 8 elseif countdown <= WARNING_TICKS then word, color = "Slow", 9 end
  for _, edge in ipairs { { 0, 8, 64, 1 }, { 0, 63, 64, 1 }, { 0, 8, 1, 56 }, { 63, 8, 1, 56 } } do
    rectfill(edge[1], edge[2], edge[3], edge[4], color)
  end
  fun.shout(word, 32, 10, color)
end

return game
