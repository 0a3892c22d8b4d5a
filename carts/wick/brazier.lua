-- Lighting one heals the candle, and makes this the place where it wakes.
crypt.unlit = crypt.unlit + 1

function self.struck()
  if self.glow then return end
  local wick = crypt.wick
  self.glow, crypt.unlit = 2, crypt.unlit - 1
  wick.hearts, crypt.refuge = quest.hearts, { x = wick.x, y = wick.y }
  self:play("lit")
  light.scatter(self, 10, 16)
  carom.sfx(crypt.unlit == 0 and "open" or "kindle")
end

function update()
  if self.glow then self.glow = math.min(self.glow + 2, 26) end
end

function draw() self:spr() end
