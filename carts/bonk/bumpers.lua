-- The four players, and how round things bounce. Speeds are in pixels a tick.
local bumpers = { all = {} }
local Bumper = {}
Bumper.__index = Bumper

local PUSH, DRAG, DASH = 0.17, 0.85, 2.3
local DASH_TICKS, DASH_REST_TICKS = 8, 32
local RADIUS, BOUNCE, LEAST_BOUNCE = 3.5, 0.9, 0.5
local BOT_REACTION_TICKS, BOT_EFFORT = 7, 0.85
local LEFT_WALL, RIGHT_WALL, TOP_WALL, BOTTOM_WALL = 4, 60, 12, 60

for seat, looks in ipairs { { "Cat", 8, A1, A2 }, { "Frog", 11, A3, A4 }, { "Chick", 10, A5, A6 }, { "Bunny", 12, A7, A8 } } do
  local bumper = { seat = seat, name = looks[1], color = looks[2], frames = { looks[3], looks[4] }, is_human = seat == 1 }
  bumpers.all[seat] = setmetatable(bumper, Bumper)
end

local function stick(seat)
  local function axis(less, more) return (carom.btn(more, seat) and 1 or 0) - (carom.btn(less, seat) and 1 or 0) end
  return axis(LEFT, RIGHT), axis(UP, DOWN)
end

-- Anyone may take over a bot at any time, and a bot takes over from anyone who leaves.
function bumpers.take_seats()
  for seat, bumper in ipairs(bumpers.all) do
    local dx, dy = stick(seat)
    local is_human = carom.joined(seat) and (bumper.is_human or dx ~= 0 or dy ~= 0 or carom.btn(A, seat))
    if is_human and not bumper.is_human then carom.sfx("point") end
    bumper.is_human = is_human
  end
end

function bumpers.anyone_pressed()
  return carom.btnp(A, 1) or carom.btnp(A, 2) or carom.btnp(A, 3) or carom.btnp(A, 4)
end

function bumpers.line_up()
  for seat, bumper in ipairs(bumpers.all) do
    bumper.x, bumper.y = seat % 2 == 1 and 19 or 45, seat <= 2 and 23 or 49
    bumper.vx, bumper.vy, bumper.face_x, bumper.face_y = 0, 0, seat % 2 == 1 and 1 or -1, 0
    bumper.dash, bumper.points, bumper.is_out, bumper.plan = -DASH_REST_TICKS, 0, false, nil
  end
end

function bumpers.standing()
  local standing = {}
  for _, bumper in ipairs(bumpers.all) do
    if not bumper.is_out then table.insert(standing, bumper) end
  end
  return standing
end

function bumpers.is_a_human_standing()
  for _, bumper in ipairs(bumpers.standing()) do
    if bumper.is_human then return true end
  end
end

function Bumper:distance_to(place)
  return fun.distance(self, place)
end

-- The nearest of `places`, or of the other bumpers.
function Bumper:nearest(places)
  return fun.nearest(self, places or bumpers.standing())
end

function Bumper:knock_out(splash)
  self.is_out = true
  fun.confetti(self.x, self.y, splash, 14)
  fun.confetti(self.x, self.y, self.color, 8)
  carom.sfx("out")
end

-- A bot heads for where its game tells it to, or stands still if told nothing. It only looks now and then.
function Bumper:intent(game)
  if self.is_human then
    local dx, dy = stick(self.seat)
    return dx, dy, carom.btnp(A, self.seat), 1
  end
  local wants_dash = false
  if self.plan == nil or math.random(BOT_REACTION_TICKS) == 1 then
    local goal, is_urgent = game.advise(self)
    self.plan = goal ~= nil and { x = goal.x + math.random(-2, 2), y = goal.y + math.random(-2, 2) }
    wants_dash = is_urgent and math.random(3) == 1
  end
  if not self.plan then return 0, 0, false, 0 end
  return self.plan.x - self.x - self.vx * 4, self.plan.y - self.y - self.vy * 4, wants_dash, BOT_EFFORT
end

function Bumper:steer(game)
  local dx, dy, wants_dash, effort = self:intent(game)
  local length, grip = math.sqrt(dx * dx + dy * dy), game.grip or 1
  self.dash, self.is_running = self.dash - 1, length >= 1
  if self.is_running then
    self.face_x, self.face_y = dx / length, dy / length
    self.vx, self.vy = self.vx + self.face_x * PUSH * effort * grip, self.vy + self.face_y * PUSH * effort * grip
  end
  if wants_dash and self.dash <= -DASH_REST_TICKS then
    self.dash, self.vx, self.vy = DASH_TICKS, self.face_x * DASH, self.face_y * DASH
    carom.sfx("dash")
  end
  if self.dash > 0 then fun.confetti(self.x, self.y + 2, 7, 1) end
  bumpers.roll(self, 1 - (1 - DRAG) * grip, game.has_no_walls)
end

function bumpers.roll(body, drag, has_no_walls)
  body.x, body.y, body.vx, body.vy = body.x + body.vx, body.y + body.vy, body.vx * drag, body.vy * drag
  if has_no_walls then return end
  local x, y = math.max(LEFT_WALL, math.min(RIGHT_WALL, body.x)), math.max(TOP_WALL, math.min(BOTTOM_WALL, body.y))
  if x ~= body.x then body.x, body.vx = x, -body.vx * BOUNCE end
  if y ~= body.y then body.y, body.vy = y, -body.vy * BOUNCE end
end

-- Parts two round things that overlap, and says whether they did.
function bumpers.bounce(a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance >= 2 * RADIUS then return false end
  local nx, ny = 1, 0
  if distance > 0 then nx, ny = dx / distance, dy / distance end
  local closing = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny
  local kick, overlap = math.max(closing * (1 + BOUNCE) / 2, LEAST_BOUNCE), RADIUS - distance / 2
  a.x, a.y, a.vx, a.vy = a.x - nx * overlap, a.y - ny * overlap, a.vx - nx * kick, a.vy - ny * kick
  b.x, b.y, b.vx, b.vy = b.x + nx * overlap, b.y + ny * overlap, b.vx + nx * kick, b.vy + ny * kick
  if closing > 0.6 then
    fun.confetti(a.x + dx / 2, a.y + dy / 2, 10, math.floor(closing * 3))
    carom.sfx(closing > 1.5 and "bonk" or "bump")
  end
  return true
end

function bumpers.update(game)
  local standing = bumpers.standing()
  for _, bumper in ipairs(standing) do bumper:steer(game) end
  for index, a in ipairs(standing) do
    for other = index + 1, #standing do
      local b = standing[other]
      if bumpers.bounce(a, b) and game.bump then game.bump(a, b) end
    end
  end
end

-- Draws with a dark edge, centred on the point.
function Bumper:draw_at(x, y, is_running)
  local frame = self.frames[is_running and clock // 3 % 2 + 1 or 1]
  for color = 2, 15 do carom.recolor(color, 1) end
  for _, step in ipairs { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } } do
    carom.stamp(frame, math.floor(x) - 4 + step[1], math.floor(y) - 4 + step[2])
  end
  carom.recolor()
  carom.stamp(frame, math.floor(x) - 4, math.floor(y) - 4)
end

function bumpers.draw(with_names)
  local standing = bumpers.standing()
  table.sort(standing, function(a, b) return a.y < b.y end)
  for _, bumper in ipairs(standing) do
    bumper:draw_at(bumper.x, bumper.y, bumper.is_running)
    if with_names and bumper.is_human then fun.shout("P" .. bumper.seat, bumper.x, bumper.y - 11 - clock // 5 % 2, 7) end
  end
end

return bumpers
