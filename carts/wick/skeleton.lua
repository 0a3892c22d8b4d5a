-- Stalks the candle, rattles, and lunges.
local WALK, LUNGE, RATTLE_TICKS, LUNGE_TICKS = 0.35, 1.7, 16, 9
local attack, vx, vy
self:play("idle")

update, draw = foes.become(self, 3, 7, function()
  if not attack then
    carom.move(self, foes.heading(self, crypt.wick, WALK))
    if foes.is_near(self, 18) then attack, vx, vy = 0, foes.heading(self, crypt.wick, LUNGE) end
    return
  end
  attack = attack + 1
  if attack < RATTLE_TICKS then
    carom.flip(self, attack % 4 < 2)
  elseif attack < RATTLE_TICKS + LUNGE_TICKS then
    carom.move(self, vx, vy)
  elseif attack > 2 * RATTLE_TICKS + LUNGE_TICKS then
    attack = nil
  end
end)
