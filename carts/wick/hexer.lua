-- A skeleton in a robe, which keeps its distance and throws dust.
local WALK, SHY, SHOT_SPEED = 0.4, 20, 1.1
local PERIOD, WARNING_TICKS = 75, 18
local beat = math.random(0, 30)
self:play("idle")

function self.paint()
  if self.is_flashing then return self:spr() end
  carom.recolor(7, beat > PERIOD - WARNING_TICKS and beat % 4 < 2 and 7 or 14)
  carom.recolor(6, 2)
  carom.recolor(8, 10)
  self:spr()
end

update, draw = foes.become(self, 2, 14, function()
  beat = (beat + 1) % PERIOD
  if beat == 0 then
    crypt.shoot(self, foes.heading(self, crypt.wick, SHOT_SPEED))
    carom.sfx("shot")
  elseif beat < PERIOD - WARNING_TICKS and foes.is_near(self, SHY) then
    carom.move(self, foes.heading(crypt.wick, self, WALK))
  end
end)
