local game = { name = "Sweeper", icon = A19, rules = { "Dodge the beam", "or dash past it" }, seconds = 30 }
game.is_survival = true
local REACH, TOUCH = 42, 3 -- pixels
local angle, turning -- radians, and radians a tick

function game.start()
  angle, turning = math.random(0, 3) * math.pi / 2, 0
end

local function on_beam(distance, lead)
  return { x = 32 + math.cos(angle + lead) * distance, y = 36 + math.sin(angle + lead) * distance }
end

local function gap_to(bumper)
  return bumper:distance_to(on_beam(bumper:distance_to(fun.CENTRE), 0))
end

function game.update(ticks)
  turning = 0.006 + ticks / 11000
  angle = angle + turning
  for _, bumper in ipairs(bumpers.standing()) do
    if bumper.dash <= 0 and gap_to(bumper) < TOUCH then bumper:knock_out(8) end
  end
end

function game.advise(bumper)
  local rival = bumper:nearest()
  local here = math.atan(bumper.y - 36, bumper.x - 32)
  local lead = (here - angle) % (2 * math.pi)
  if lead > 2.2 and lead < 4.5 and bumper:distance_to(rival) < 10 then return rival, true end
  return on_beam(14, math.min(lead + 0.8, 4)), lead < 0.6
end

function game.draw()
  fun.draw_checks(1, 0, 8, 0)
  for trail, color in ipairs { 2, 2, 8, 8, 7 } do
    local tip = on_beam(REACH, (trail - 5) * 0.025)
    line(32, 36, tip.x, tip.y, color)
  end
  fun.disc(32, 36, 3, 6)
  fun.disc(32, 36, 2, 8)
end

return game
