local PERIOD, WARNING, RAISED = 70, 38, 50

local function beat() return (clock + (self.x + self.y) // 2) % PERIOD end

function self.touched()
  if beat() >= RAISED then crypt.wick.hurt(self) end
end

function draw()
  spr(beat() >= RAISED and B29 or beat() >= WARNING and B28 or B27, self.x, self.y)
end
