-- Speeds are in pixels a tick, and there are 30 ticks a second.
local RUN, JUMP, GRAVITY = 1.2, 3.6, 0.3
local fall = 0

function update()
  local run = 0
  if btn(LEFT) then run = -RUN end
  if btn(RIGHT) then run = RUN end
  if btnp(A) and self:collide(0, 1) then
    fall = -JUMP
    carom.sfx("jump")
  end

  fall = fall + GRAVITY
  local _, blocked_y = carom.move(self, run, fall)
  if blocked_y then fall = 0 end

  self:play(run == 0 and "idle" or "run")
  if run ~= 0 then carom.flip(self, run < 0) end
end

function draw()
  self:spr()
end
