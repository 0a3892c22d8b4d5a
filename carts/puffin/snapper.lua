-- Leaps out of the sea, after a warning of bubbles.
local PERIOD, LEAP_TICKS, WARNING_TICKS, HEIGHT = 96, 40, 16, 34
local depth = self.y + 10

function self.touch(hero) hero.hurt() end
function init() self:play("idle") end

function update()
  local beat = (level.ticks + self.x) % PERIOD
  local flight = math.min(beat / LEAP_TICKS, 1)
  self.y = depth - math.floor(4 * HEIGHT * flight * (1 - flight))
  carom.flip(self, false, flight > 0.5)
  if beat > PERIOD - WARNING_TICKS and beat % 4 == 0 then effects.burst(self.x + 4, depth - 6, 7, 2, 0.5) end
end

function draw() self:spr() end
