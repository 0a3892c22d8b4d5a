local game = { name = "Wet paint", icon = A14, rules = { "Paint the most", "of the floor" }, seconds = 18 }
local COLUMNS, ROWS, CELL = 16, 14, 4
-- Where each player's paint has its dot, so that it differs by more than colour.
local DOTS = { { 1, 1, 1, 1 }, { 0, 2, 4, 1 }, { 2, 0, 1, 4 }, { 1, 1, 2, 2 } }
local SHADES = { 14, 3, 9, 13 }
local cells

local function centre(index)
  return { x = (index - 1) % COLUMNS * CELL + 2, y = (index - 1) // COLUMNS * CELL + 10 }
end

function game.start()
  cells = {}
end

function game.update()
  for _, bumper in ipairs(bumpers.all) do
    local column, row = bumper.x // CELL, (bumper.y - 8) // CELL
    for near = 0, 8 do
      local index = math.floor((row + near // 3 - 1) * COLUMNS + column + near % 3)
      local is_on_floor = index >= 1 and index <= COLUMNS * ROWS
      if is_on_floor and bumper:distance_to(centre(index)) < (bumper.dash > 0 and 7 or 3.8) then
        if cells[index] then cells[index].points = cells[index].points - 1 end
        cells[index], bumper.points = bumper, bumper.points + 1
      end
    end
  end
end

function game.advise(bumper)
  local choices = {}
  for _ = 1, 6 do
    local index = math.random(COLUMNS * ROWS)
    if cells[index] ~= bumper then table.insert(choices, centre(index)) end
  end
  local is_on_the_way = bumper.plan and bumper:distance_to(bumper.plan) > 7
  return is_on_the_way and bumper.plan or bumper:nearest(choices) or fun.CENTRE, true
end

function game.draw()
  fun.draw_checks(6, 7, CELL, 0)
  for index, owner in pairs(cells) do
    local place, dot = centre(index), DOTS[owner.seat]
    rectfill(place.x - 2, place.y - 2, CELL, CELL, owner.color)
    rectfill(place.x - 2 + dot[1], place.y - 2 + dot[2], dot[3], dot[4], SHADES[owner.seat])
  end
end

return game
