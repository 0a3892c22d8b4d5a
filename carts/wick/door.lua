function update()
  if not foes.is_near(self, 9) then return end
  if crypt.keys == 0 then
    crypt.notice = { text = "Find a key", ends = clock + 20 }
    return
  end
  crypt.keys = crypt.keys - 1
  light.scatter(self, 9, 12)
  carom.sfx("unlock")
  carom.remove(self)
end

function draw() self:spr() end
