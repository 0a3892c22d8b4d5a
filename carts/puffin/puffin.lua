-- The player. Speeds are in pixels a tick.
local RUN, GRIP, AIR_GRIP, ICE_GRIP = 1.25, 0.35, 0.22, 0.09
local GRAVITY, MAX_FALL = 0.3, 3
local JUMP, FLAP, STOMP = 3.5, 2.9, 2.8
local SHORT_HOP = 1.2 -- letting go of the button cuts a jump to this
local WIND, MAX_WIND = 0.62, 2.2
local GRACE_TICKS = 4 -- a jump may be this late off a ledge, or this early before landing
local HURT_TICKS = 14

local vx, vy, grace, wish, can_flap, is_jumping, flapping, hurting

local function respawn()
  self.x, self.y, self.facing = level.checkpoint.x, level.checkpoint.y, 1
  vx, vy, grace, wish, can_flap, is_jumping, flapping, hurting = 0, 0, 0, 0, true, false, 0, nil
end

function self.launch(speed)
  vy, can_flap, is_jumping, grace = -speed, true, false, 0
end

function self.hurt()
  if hurting then return end
  hurting, vy = HURT_TICKS, -2
  self:play("hurt")
  effects.burst(self.x + 4, self.y + 4, 7, 10, 1.4)
  carom.sfx("hurt")
end

-- Landing on a creature beats it. Any other touch hurts.
function self.meet(creature)
  if vy <= 0 or self.y + 7 - vy > creature.y + 4 then return self.hurt() end
  self.launch(btn(A) and JUMP or STOMP)
  effects.burst(creature.x + 4, creature.y + 4, 7, 8, 1)
  carom.sfx("stomp")
  carom.remove(creature)
end

local function run(is_grounded)
  local push = (btn(RIGHT) and 1 or 0) - (btn(LEFT) and 1 or 0)
  local grip = not is_grounded and AIR_GRIP or level.world.slippery and ICE_GRIP or GRIP
  vx = vx + math.max(-grip, math.min(grip, push * RUN - vx))
  if push ~= 0 then self.facing = push end
end

local function jump(is_grounded)
  grace = is_grounded and GRACE_TICKS or grace - 1
  wish = btnp(A) and GRACE_TICKS or wish - 1
  can_flap = can_flap or is_grounded
  local is_about_to_land = vy > 0 and self:collide(0, 4)
  if wish > 0 and grace > 0 then
    vy, wish, grace, is_jumping = -JUMP, 0, 0, true
    effects.burst(self.x + 4, self.y + 7, 7, 3, 0.5)
    carom.sfx("jump")
  elseif wish > 0 and can_flap and not is_about_to_land and vy > -FLAP then
    vy, wish, can_flap, is_jumping, flapping = -FLAP, 0, false, false, 10
    effects.burst(self.x + 4, self.y + 6, 6, 5, 0.8)
    carom.sfx("flap")
  end
  if is_jumping and not btn(A) then vy = math.max(vy, -SHORT_HOP) end
end

local function fall()
  vy = math.min(vy + GRAVITY, MAX_FALL)
  if level.is_windy(self.x + 4, self.y + 4) and vy > -MAX_WIND then
    vy, can_flap, is_jumping, flapping = vy - WIND, true, false, 2
  end
  local hit_wall, hit_floor = carom.move(self, vx, vy)
  if hit_wall then vx = 0 end
  if hit_floor then
    if vy >= MAX_FALL then effects.burst(self.x + 4, self.y + 7, 7, 4, 0.6) end
    vy = 0
  end
  self.x = math.max(-2, math.min(level.width - 6, self.x))
end

local function meet_things()
  for _, thing in ipairs(carom.overlaps(self)) do
    if thing.touch then thing.touch(self) end
  end
  if mget((self.x + 4) // 8, (self.y + 4) // 8) == level.SPIKES then self.hurt() end
  if self.y > level.height - 6 then self.hurt() end
end

local function tumble()
  hurting, vy = hurting - 1, vy + GRAVITY
  self.y = self.y + math.floor(vy)
  if hurting <= 0 then
    effects.wipe(function()
      respawn()
      level.follow(1)
    end)
  end
end

init = respawn

function update()
  if hurting then return tumble() end
  if self.is_done then return self:play("flap") end
  local is_grounded = vy >= 0 and self:collide(0, 1)
  run(is_grounded)
  jump(is_grounded)
  fall()
  flapping = flapping - 1
  self:play(flapping > 0 and "flap" or not is_grounded and "jump" or vx ~= 0 and "run" or "idle")
  carom.flip(self, self.facing < 0)
  meet_things()
  level.follow(0.12)
end

function draw()
  self:spr()
end
