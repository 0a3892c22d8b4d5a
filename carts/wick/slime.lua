-- Rests, and then hops at the candle.
local PERIOD, HOP_TICKS, SPEED = 40, 14, 0.7
local beat, vx, vy = math.random(HOP_TICKS, PERIOD - 1), 0, 0
self:play("idle")

update, draw = foes.become(self, 2, 11, function()
  beat = (beat + 1) % PERIOD
  if beat == 0 then vx, vy = foes.heading(self, crypt.wick, SPEED) end
  if beat < HOP_TICKS then carom.move(self, vx, vy) end
end)
