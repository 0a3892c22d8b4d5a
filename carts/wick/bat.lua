-- Flutters about, and drifts towards the flame.
local SPEED, PULL = 0.7, 0.3
local angle = math.random() * 2 * math.pi
self:play("idle")

update, draw = foes.become(self, 1, 14, function()
  angle = angle + math.random() * 0.7 - 0.3
  local pull_x, pull_y = foes.heading(self, crypt.wick, PULL)
  local hit_x, hit_y = carom.move(self, math.cos(angle) * SPEED + pull_x, math.sin(angle) * SPEED + pull_y)
  if hit_x or hit_y then angle = angle + 1 end
end)
