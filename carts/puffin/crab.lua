-- Walks until a wall, spikes or a drop turn it round.
local SPEED = 0.35
local heading = -1

function self.touch(hero) hero.meet(self) end
function init() self:play("idle") end

function update()
  local is_blocked = carom.move(self, heading * SPEED, 0)
  local ahead = mget((self.x + 4 + heading * 4) // 8, self.y // 8)
  if is_blocked or ahead == level.SPIKES or not self:collide(heading * 6, 1) then heading = -heading end
end

function draw() self:spr() end
