-- Gives way soon after it is stood on, and grows back.
local HOLD_TICKS, GONE_TICKS = 16, 70
local age

function update()
  local hero = level.hero
  if not age and hero.y + 8 == self.y and math.abs(hero.x - self.x) < 6 then
    age = 0
    carom.sfx("crack")
  end
  age = age and age + 1
  if age == HOLD_TICKS then
    carom.solid(self, false)
    effects.burst(self.x + 4, self.y + 4, 15, 8, 0.7)
  elseif age and age > HOLD_TICKS + GONE_TICKS and not carom.touching(self, hero) then
    age = nil
    carom.solid(self, true)
  end
end

function draw()
  if (age or 0) < HOLD_TICKS then spr(B24, self.x + (age or 0) // 2 % 2, self.y) end
end
