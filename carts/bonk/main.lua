-- Bonk Party: twelve quick games for four bumpers. The first to ten stars wins.
bumpers = require("bumpers")
fun = require("fun")

local STARS_TO_WIN = 10
local CARD_TICKS, READY_TICKS, SCORE_TICKS = 75, 40, 80
local games = {}
for name in ("floe fruit potato paint meteors football tiles crown sweeper laps statues pockets"):gmatch("%a+") do
  table.insert(games, (require("games." .. name)))
end

clock = 0
-- Draws the current part of the show.
local paint

-- The show is a coroutine, which waits a tick at a time.
local function wait(ticks)
  for _ = 1, ticks do coroutine.yield() end
end

local function wait_for_press()
  repeat coroutine.yield() until bumpers.anyone_pressed()
  carom.sfx("go")
end

local function draw_line_up(y, caption)
  for seat, bumper in ipairs(bumpers.all) do
    local x = seat * 15 - 10
    bumper:draw_at(x + 4, y - math.abs(math.sin(clock / 5 + seat)) * (bumper.is_cheering and 5 or 1))
    caption(bumper, x + 4)
  end
end

local function title()
  carom.music("lobby")
  paint = function()
    fun.draw_backdrop()
    fun.shout("Bonk", 32, 4, 10, 3)
    fun.shout("Party", 32, 22, 7)
    draw_line_up(38, function(bumper, x)
      fun.shout(bumper.is_human and "P" .. bumper.seat or "CPU", x, 45, bumper.is_human and 7 or 13)
    end)
    fun.shout(clock % 120 < 60 and "Move to join" or "A to start", 32, 56, 7)
  end
  wait_for_press()
end

local function introduce(game)
  carom.music()
  carom.sfx("card")
  paint = function()
    fun.draw_backdrop()
    fun.shout(game.name, 32, 10, 10)
    carom.stamp(game.icon, 28, 20 + math.sin(clock / 4) * 1.5)
    for row, words in ipairs(game.rules) do fun.shout(words, 32, 27 + row * 7, 7) end
    fun.shout("A: dash", 32, 55, 14)
  end
  wait(CARD_TICKS)
end

local function draw_round(game, ticks, ready)
  game.draw()
  bumpers.draw(ready)
  fun.draw_confetti()
  rectfill(0, 0, 64, 8, 1)
  rectfill(0, 7, 64 - 64 * ticks // (game.seconds * 30), 1, 7)
  for seat, bumper in ipairs(bumpers.all) do
    local label = game.is_survival and "♥" or math.floor(bumper.points)
    fun.shout(label, seat * 16 - 8, 1, bumper.is_out and 5 or bumper.color)
  end
  if game.draw_over then game.draw_over() end
  if ready then fun.shout("Ready", 32, 33, 7) end
end

local function play(game)
  local ticks, ready = 0, true
  bumpers.line_up()
  game.start()
  paint = function() draw_round(game, ticks, ready) end
  wait(READY_TICKS)
  ready = false
  carom.sfx("go")
  carom.music(game.is_survival and "scramble" or "romp")
  while ticks < game.seconds * 30 and #bumpers.standing() > 1 do
    ticks = ticks + 1
    bumpers.update(game)
    game.update(ticks)
    for _, bumper in ipairs(game.is_survival and bumpers.standing() or {}) do bumper.points = ticks end
    -- With only bots left there is nothing to do but watch, so that goes faster.
    if bumpers.is_a_human_standing() or ticks % 2 == 0 then coroutine.yield() end
  end
  carom.music()
  carom.sfx("whistle")
  wait(25)
end

-- Those with the most points win, and in a survival game those who lasted longest.
local function award_stars()
  local best, winners = 0, {}
  for _, bumper in ipairs(bumpers.all) do best = math.max(best, math.floor(bumper.points)) end
  for _, bumper in ipairs(bumpers.all) do
    bumper.is_cheering = math.floor(bumper.points) == best
    if bumper.is_cheering then table.insert(winners, bumper) end
  end
  local is_draw = #winners == #bumpers.all
  for _, bumper in ipairs(winners) do
    bumper.is_cheering, bumper.stars = not is_draw, bumper.stars + (is_draw and 0 or 1)
  end
  carom.sfx(is_draw and "out" or "star")
  paint = function()
    fun.draw_backdrop()
    fun.shout(is_draw and "A draw" or #winners == 1 and winners[1].name .. " wins!" or "Shared win!", 32, 3, 10)
    draw_line_up(57, function(bumper, x)
      for star = 0, STARS_TO_WIN - 1 do
        fun.shout("★", x - 3 + star % 2 * 6, 41 - star // 2 * 7, star < bumper.stars and 10 or 2)
      end
    end)
  end
  wait(SCORE_TICKS)
end

local function champion()
  local ranked = table.move(bumpers.all, 1, #bumpers.all, 1, {})
  table.sort(ranked, function(a, b) return a.stars > b.stars end)
  return ranked[1].stars >= STARS_TO_WIN and ranked[1].stars > ranked[2].stars and ranked[1]
end

local function crown(winner)
  carom.music("lobby")
  paint = function()
    fun.draw_backdrop()
    fun.shout(winner.name, 32, 6, winner.color, 2)
    fun.shout("is champion!", 32, 20, 7)
    local y = 46 - math.abs(math.sin(clock / 5)) * 6
    rectfill(22, 50, 20, 14, 6)
    rectfill(22, 50, 20, 2, 7)
    fun.shout("1", 32, 55, 10)
    winner:draw_at(32, y)
    carom.stamp(A13, 28, y - 9)
    fun.draw_confetti()
  end
  for _ = 1, 12 do
    fun.confetti(math.random(8, 56), math.random(8, 40), math.random(8, 14), 12)
    wait(8)
  end
  wait_for_press()
end

local show = coroutine.wrap(function()
  while true do
    for _, bumper in ipairs(bumpers.all) do bumper.stars, bumper.is_cheering = 0, false end
    title()
    local deck = {}
    repeat
      if #deck == 0 then table.move(games, 1, #games, 1, deck) end
      local game = table.remove(deck, math.random(#deck))
      introduce(game)
      play(game)
      award_stars()
    until champion()
    crown(champion())
  end
end)

function init()
  show()
end

function update()
  clock = clock + 1
  bumpers.take_seats()
  fun.update_confetti()
  show()
end

function draw()
  paint()
end
