local game = { name = "Hot potato", icon = A9, rules = { "Pass the bomb", "with a bump" }, seconds = 24 }
game.is_survival = true
local FUSE_TICKS, HOLD_TICKS = 210, 14
local holder, fuse, held

local function hand_out()
  local standing = bumpers.standing()
  holder, fuse, held = standing[math.random(#standing)], FUSE_TICKS, 0
end

game.start = hand_out

function game.update()
  fuse, held = fuse - 1, held + 1
  if fuse % (fuse < 60 and 6 or 15) == 0 then carom.sfx("tick") end
  if fuse == 0 then
    holder:knock_out(9)
    carom.sfx("boom")
    hand_out()
  end
end

function game.bump(a, b)
  if held > HOLD_TICKS and (a == holder or b == holder) then holder, held = a == holder and b or a, 0 end
end

function game.advise(bumper)
  if bumper == holder then return bumper:nearest(), bumper:distance_to(bumper:nearest()) < 18 end
  return fun.away_from(holder, bumper), bumper:distance_to(holder) < 12
end

function game.draw()
  fun.draw_checks(15, 7, 8, 0)
end

function game.draw_over()
  if #bumpers.standing() > 1 then carom.stamp(fuse < 60 and fuse % 12 < 6 and A10 or A9, holder.x - 4, holder.y - 11) end
end

return game
