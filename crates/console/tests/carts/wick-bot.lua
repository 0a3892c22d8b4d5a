
-- Added to Wick's main script, this plays it through `btn` and `btnp` alone. It changes nothing.
local held, presses_a, told_floor = {}, false, 0
local STEPS = { { 1, 0, RIGHT }, { -1, 0, LEFT }, { 0, 1, DOWN }, { 0, -1, UP } }

function btn(button) return held[button] == true end
function btnp(button) return button == A and presses_a end

local function cell_of(node) return (node.y + 4) // 8 * 64 + (node.x + 4) // 8 end

local function goals_and_obstacles()
  local goals, obstacles = {}, {}
  for _, node in ipairs(carom.nodes()) do
    local tag = node.tag
    local is_due = tag == "key" or tag == "vessel" or tag == "moth" or tag == "stairs" and crypt.unlit == 0
    if is_due or tag == "brazier" and not node.glow then
      goals[cell_of(node)] = true
    elseif tag == "brazier" or tag == "door" and crypt.keys == 0 then
      obstacles[cell_of(node)] = true
    end
  end
  return goals, obstacles
end

-- The first step of the shortest way to a goal.
local function next_step(start)
  local goals, obstacles = goals_and_obstacles()
  local queue, first = { start }, { [start] = STEPS[clock // 8 % 4 + 1] }
  for _, cell in ipairs(queue) do
    if goals[cell] then return first[cell] end
    for _, step in ipairs(STEPS) do
      local to = cell + step[2] * 64 + step[1]
      if not first[to] and not obstacles[to] and (mget(to % 64, to // 64) or A5) < A5 then
        first[to] = cell == start and step or first[cell]
        table.insert(queue, to)
      end
    end
  end
  error("nothing can be reached on floor " .. quest.floor)
end

local play = update
function update()
  presses_a = clock % 4 == 0
  if quest and quest.floor > told_floor then
    told_floor = quest.floor
    print(quest.floor > #floors and "finished" or "floor " .. quest.floor, quest.ticks // 30, quest.snuffs)
  end
  if node("Wick") and quest.floor <= #floors and clock % 3 == 0 then
    local has_goals = next((goals_and_obstacles()))
    held = has_goals and { [next_step(cell_of(crypt.wick))[3]] = true } or {}
  end
  play()
end
