-- Lettering, confetti, floors and places.
local fun = {}
local pieces = {}

-- Text with a shadow all round, centred on `x`.
function fun.shout(text, x, y, color, scale)
  local left = math.floor(x) - carom.text_width(text) * (scale or 1) // 2
  for around = 0, 8 do carom.text(text, left + around % 3 - 1, y + around // 3 - 1, 1, scale) end
  carom.text(text, left, y, color, scale)
end

function fun.confetti(x, y, color, count)
  for _ = 1, count do
    local angle, speed = math.random() * 2 * math.pi, math.random() * math.min(count / 6, 2)
    pieces[{ x = x, y = y, vx = math.cos(angle) * speed, vy = math.sin(angle) * speed, color = color }] = math.random(6, 16)
  end
end

function fun.update_confetti()
  for piece, life in pairs(pieces) do
    bumpers.roll(piece, 0.9, true)
    pieces[piece] = life > 1 and life - 1 or nil
  end
end

function fun.draw_confetti()
  for piece, life in pairs(pieces) do
    local size = life > 10 and 2 or 1
    rectfill(piece.x, piece.y, size, size, piece.color)
  end
end

function fun.draw_checks(first, second, size, drift)
  cls(first)
  for row = -2, 64 // size do
    for column = row % 2 - 2, 64 // size, 2 do rectfill(column * size + drift, row * size + drift, size, size, second) end
  end
end

function fun.draw_backdrop()
  fun.draw_checks(2, 1, 8, clock // 3 % 16)
end

function fun.draw_meadow()
  cls(3)
  for tuft = 1, 14 do carom.stamp(tuft % 4 == 0 and A21 or A20, tuft * 23 % 59, 6 + tuft * 37 % 53) end
end

-- A disc without the lone pixels that `circfill` leaves at its poles.
function fun.disc(x, y, radius, color)
  for row = -radius // 1, radius do
    local reach = math.sqrt(math.max(0, radius ^ 2 - (row + 0.5) ^ 2)) + 0.5
    rectfill(x - reach // 1, y + row, reach // 1 * 2, 1, color)
  end
end

function fun.distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

function fun.nearest(from, places)
  local best
  for _, place in ipairs(places) do
    if place ~= from and (not best or fun.distance(from, place) < fun.distance(from, best)) then best = place end
  end
  return best
end

function fun.anywhere()
  return { x = math.random(7, 57), y = math.random(15, 57) }
end

fun.CENTRE = { x = 32, y = 36 }

-- A place for `bumper` that is away from `danger`, but not in a corner.
function fun.away_from(danger, bumper)
  return { x = bumper.x + (bumper.x - danger.x) + (32 - bumper.x) / 2, y = bumper.y + (bumper.y - danger.y) + (36 - bumper.y) / 2 }
end

return fun
