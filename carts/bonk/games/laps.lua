local game = { name = "Lily pond", icon = A3, rules = { "Run laps and", "stay dry" }, seconds = 24, grip = 0.8 }
local POND, LANE = 12, 20 -- radii, in pixels
local WADING = 0.55 -- the share of its speed that a bumper keeps each tick in the water
local runners

local function bearing(bumper)
  return math.atan(bumper.y - 36, bumper.x - 32)
end

function game.start()
  runners = {}
  for seat, bumper in ipairs(bumpers.all) do runners[seat] = { bearing = bearing(bumper), turned = 0 } end
end

-- Each quarter of a lap is a point, and only dry ground counts.
function game.update()
  for seat, bumper in ipairs(bumpers.all) do
    local runner = runners[seat]
    local turn = (bearing(bumper) - runner.bearing + math.pi) % (2 * math.pi) - math.pi
    if bumper:distance_to(fun.CENTRE) < POND then
      bumper.vx, bumper.vy, turn = bumper.vx * WADING, bumper.vy * WADING, math.min(turn, 0)
      fun.confetti(bumper.x, bumper.y + 2, 7, 1)
    end
    runner.bearing, runner.turned = bearing(bumper), runner.turned + turn
    local quarters = runner.turned // (math.pi / 2)
    if quarters > bumper.points then
      bumper.points = quarters
      carom.sfx("tick")
    end
  end
end

function game.advise(bumper)
  local ahead = bearing(bumper) + 0.8
  return { x = 32 + math.cos(ahead) * LANE, y = 36 + math.sin(ahead) * LANE }, math.random(2) == 1
end

function game.draw()
  fun.draw_meadow()
  fun.disc(32, 36, LANE + 6, 4)
  fun.disc(32, 36, POND + 1, 15)
  fun.disc(32, 36, POND, 12)
  for _, lily in ipairs { { 28, 32 }, { 37, 39 } } do
    fun.disc(lily[1], lily[2], 3, 3)
    pix(lily[1], lily[2] - 1, 14)
  end
  for _, sign in ipairs { { "→", 32, 14 }, { "↓", 52, 34 }, { "←", 32, 54 }, { "↑", 12, 34 } } do
    carom.text(sign[1], sign[2] - 2, sign[3], 15)
  end
end

return game
