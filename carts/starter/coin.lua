function init()
  self:play("spin")
end

function update()
  if carom.touching(self, node("Hero")) then
    collect_coin()
    carom.remove(self)
  end
end

function draw()
  self:spr()
end
