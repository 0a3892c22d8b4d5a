function self.struck()
  light.scatter(self, 9, 10)
  carom.sfx("smash")
  carom.remove(self)
  crypt.drop(self)
end

function draw() self:spr() end
