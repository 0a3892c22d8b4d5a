-- Has no collider, so that it flies over water, and looks for walls by itself.
local RANGE_TICKS = 70
local age = 0
self.glow = 1

function update()
  age = age + 1
  carom.move(self, self.vx, self.vy)
  local has_hit = foes.is_near(self, 4)
  if has_hit then crypt.wick.hurt(self) end
  if has_hit or age > RANGE_TICKS or crypt.is_wall((self.x + 4) // 8, (self.y + 4) // 8) then
    light.scatter(self, 14, 3)
    carom.remove(self)
  end
end

function draw() self:spr() end
