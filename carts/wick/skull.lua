-- A carving in the wall that spits.
local PERIOD, SPEED = 60, 1.1

function update()
  if (clock + self.x + self.y) % PERIOD == 0 and foes.is_near(self, 56) then
    crypt.shoot({ x = self.x + self.dx * 5, y = self.y + self.dy * 5 }, self.dx * SPEED, self.dy * SPEED)
    carom.sfx("shot")
  end
end

function draw() self:spr() end
