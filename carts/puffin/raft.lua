-- A moving platform, which carries the puffin along.
local PERIOD = 140 -- ticks
local home_x, home_y = self.x, self.y

function update()
  local swing = math.sin(level.ticks / PERIOD * 2 * math.pi)
  local dx = home_x + math.floor(swing * (self.reach_x or 0)) - self.x
  local dy = home_y + math.floor(swing * (self.reach_y or 0)) - self.y
  local hero = level.hero
  local gap = self.y - hero.y - 8
  local is_riding = gap >= 0 and gap <= math.max(0, -dy) and math.abs(hero.x - self.x) < 10
  self.x, self.y = self.x + dx, self.y + dy
  if is_riding then hero:move(dx, dy + gap) end
end

function draw()
  spr(B23, self.x - 4, self.y)
  spr(B23, self.x + 4, self.y)
end
