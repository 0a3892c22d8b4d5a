-- Glides to and fro.
local REACH, PERIOD = 12, 130 -- pixels, ticks
local home_x, home_y = self.x, self.y

function self.touch(hero) hero.meet(self) end
function init() self:play("idle") end

function update()
  local phase = (level.ticks + home_x) / PERIOD * 2 * math.pi
  self.x = home_x + math.floor(math.sin(phase) * REACH)
  self.y = home_y + math.floor(math.sin(phase * 2) * 2)
  carom.flip(self, math.cos(phase) < 0)
end

function draw() self:spr() end
