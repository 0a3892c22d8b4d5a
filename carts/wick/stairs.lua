-- Barred until every brazier burns.
function self.touched()
  if crypt.unlit > 0 then
    crypt.notice = { text = "Light " .. crypt.unlit .. " more", ends = clock + 20 }
  else
    self.touched = nil
    carom.sfx("stairs")
    descend()
  end
end

function update()
  self.glow = crypt.unlit == 0 and 10 or nil
end

function draw()
  spr(crypt.unlit == 0 and B26 or B25, self.x, self.y)
end
