-- The player. Speeds are in pixels a tick.
local WALK, DASH, RECOIL = 1, 2.6, 2
local SWING_TICKS, DASH_TICKS, DASH_REST_TICKS, MERCY_TICKS = 9, 7, 20, 45
local CORNER_SLIP = 4 -- how far off a doorway it may be and still slide in

local blade = carom.spawn { collider = { -1, -1, 10, 10 }, enabled = false }
local face_x, face_y, swing, dash, mercy = 0, 1, 0, -DASH_REST_TICKS, 0
local push_x, push_y = 0, 0

local function wake()
  self.x, self.y, self.hearts, self.glow = crypt.refuge.x, crypt.refuge.y, quest.hearts, 22
  mercy, push_x, push_y = MERCY_TICKS, 0, 0
end

function self.hurt(from)
  if mercy > 0 or dash > 0 or self.hearts == 0 then return end
  self.hearts, mercy = self.hearts - 1, MERCY_TICKS
  push_x, push_y = foes.heading(from, self, RECOIL)
  light.scatter(self, 7, 8)
  carom.sfx(self.hearts > 0 and "hurt" or "snuffed")
end

-- Slides round a corner that is only just in the way.
local function slip(dx, dy)
  for offset = 1, CORNER_SLIP do
    for side = -1, 1, 2 do
      local aside_x, aside_y = dy ~= 0 and side or 0, dx ~= 0 and side or 0
      if not self:collide(dx + aside_x * offset, dy + aside_y * offset) then return self:move(aside_x, aside_y) end
    end
  end
end

local function walk()
  local dx, dy = (btn(RIGHT) and 1 or 0) - (btn(LEFT) and 1 or 0), (btn(DOWN) and 1 or 0) - (btn(UP) and 1 or 0)
  local is_straight = (dx == 0) ~= (dy == 0)
  if is_straight or dx * face_x + dy * face_y < 0 then face_x, face_y = dx, dx == 0 and dy or 0 end
  if btnp(B) and dash <= -DASH_REST_TICKS then
    dash = DASH_TICKS
    carom.sfx("dash")
  end
  local speed = swing > 4 and WALK / 2 or WALK
  if dash > 0 then
    speed = DASH
    if dx == 0 and dy == 0 then dx, dy = face_x, face_y end
    light.scatter(self, 9, 1)
  end
  if dx ~= 0 and dy ~= 0 then speed = speed * 0.75 end
  local hit_x, hit_y = carom.move(self, dx * speed + push_x, dy * speed + push_y)
  if is_straight and (hit_x and dx ~= 0 or hit_y and dy ~= 0) then slip(dx, dy) end
  push_x, push_y = math.abs(push_x) > 0.2 and push_x * 0.75 or 0, math.abs(push_y) > 0.2 and push_y * 0.75 or 0
end

local function strike()
  if btnp(A) and swing <= 1 then
    swing = SWING_TICKS
    carom.sfx("swing")
  end
  blade.x, blade.y = self.x + face_x * 8, self.y + face_y * 8
  for _, thing in ipairs(swing > 4 and carom.overlaps(blade) or {}) do
    if thing.struck then thing.struck() end
  end
end

local function gutter()
  self.glow = self.glow - 1
  if self.glow == 0 then
    quest.snuffs = quest.snuffs + 1
    light.fade(wake)
  end
end

init = wake

function update()
  swing, dash, mercy = swing - 1, dash - 1, mercy - 1
  if self.hearts == 0 then return gutter() end
  walk()
  strike()
  for _, thing in ipairs(carom.overlaps(self)) do
    if thing.touched then thing.touched() end
  end
  self:play(face_x ~= 0 and "side" or face_y < 0 and "up" or "down")
  carom.flip(self, face_x < 0)
  node("Camera").x, node("Camera").y = self.x + 4, self.y + 2
end

function draw()
  if mercy <= 0 or mercy % 4 < 2 then self:spr() end
  if swing > 4 then
    local reach = swing > 7 and 5 or 8
    carom.spr(face_x ~= 0 and B7 or B8, self.x + face_x * reach, self.y + face_y * reach, face_x < 0, face_y < 0)
  end
end
