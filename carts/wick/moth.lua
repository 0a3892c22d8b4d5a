-- The Gloom Moth. It circles, sheds rings of dust, and dives. Hurt, it does all of that faster.
local HEALTH, ROUND_TICKS = 18, 170
local beat, vx, vy = 0, 0, 0
local home = { x = self.x + 4, y = self.y + 8 }
self.sight, self.full_health, self.is_heavy = 52, HEALTH, true

local function shed(count)
  for n = 1, count do
    local angle = n / count * 2 * math.pi + clock
    crypt.shoot(self, math.cos(angle) * 0.8, math.sin(angle) * 0.8)
  end
  carom.sfx("shot")
end

function self.paint()
  local upper, lower = table.unpack(clock // 4 % 2 == 0 and { B31, B33 } or { B32, B34 })
  for side = 0, 1 do
    carom.spr(upper, self.x - 4 + side * 8, self.y - 4, side == 1)
    carom.spr(lower, self.x - 4 + side * 8, self.y + 4, side == 1)
  end
end

function self.beaten()
  light.scatter(self, 10, 40)
  carom.sfx("open")
  descend()
end

update, draw = foes.become(self, HEALTH, 14, function()
  local is_angry = self.health <= HEALTH / 2
  beat = (beat + 1) % ROUND_TICKS
  if beat < 90 then
    local perch = { x = home.x + math.cos(clock / 22) * 20, y = home.y + math.sin(clock / 22) * 14 }
    carom.move(self, foes.heading(self, perch, is_angry and 1.1 or 0.7))
    if beat == 40 or is_angry and beat == 75 then shed(is_angry and 8 or 6) end
  elseif beat < 110 then
    vx, vy = foes.heading(self, crypt.wick, is_angry and 2.1 or 1.6)
    light.scatter(self, 8, 1)
  elseif beat < 130 then
    carom.move(self, vx, vy)
  end
end)
