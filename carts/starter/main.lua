-- Arrows run and Z jumps. Change any file and save it, and the game reloads.
local COIN_CELLS = { { 3, 3 }, { 7, 1 }, { 10, 5 }, { 12, 2 }, { 14, 4 } }

local score = 0

-- Every node's script can use the globals of this one.
function collect_coin()
  score = score + 1
  carom.sfx("coin")
end

function init()
  for _, cell in ipairs(COIN_CELLS) do
    carom.spawn { script = "coin.lua", sprite = "Coin", x = cell[1] * 8, y = cell[2] * 8, collider = { 1, 0, 6, 7 } }
  end
  carom.music("tune")
end

function update()
  local columns = carom.map_size()
  node("Camera").x = math.max(32, math.min(columns * 8 - 32, node("Hero").x + 4))
end

function draw()
  cls(12)
  map()
  carom.text(score == #COIN_CELLS and "You win!" or "Coins " .. score, 10, 2, 1)
end
