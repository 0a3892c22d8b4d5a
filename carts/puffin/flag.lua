-- A checkpoint.
function self.touch()
  if level.checkpoint == self then return end
  level.checkpoint = self
  self:play("raised")
  effects.burst(self.x + 3, self.y + 2, 8, 8, 1)
  carom.sfx("flag")
end

function draw() self:spr() end
