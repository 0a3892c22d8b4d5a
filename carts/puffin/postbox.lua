-- The end of a level.
local CHEER_TICKS = 60
local menus = require("menus")
local cheering

function self.touch(hero)
  hero.is_done, cheering = true, 0
  level.record()
  carom.music()
  carom.sfx("delivered")
end

function update()
  if not cheering then return end
  cheering = cheering + 1
  if cheering % 8 == 1 then effects.burst(self.x + 4, self.y - 6, 8 + cheering // 8 % 5, 10, 1.5) end
  if cheering == CHEER_TICKS then
    go(level.number == #levels and menus.ending or menus.chart, level.number + 1)
  end
end

function draw()
  self:spr()
  if cheering and cheering < 24 then spr(B30, self.x + 1, self.y - 16 + cheering // 2) end
end
