local SPEED = 5.4

function self.touch(hero)
  hero.launch(SPEED)
  self:play("idle")
  self:play("bounce")
  carom.sfx("spring")
end

function draw() self:spr() end
