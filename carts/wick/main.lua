-- Wick: a small candle relights the crypt, a floor at a time.
floors = require("floors")
crypt = require("crypt")
foes = require("foes")
light = require("light")

clock = 0
-- What the player carries from floor to floor. It is saved at each staircase.
quest = nil
local screens = require("screens")
local screen

-- Fades out, and then shows the screen that `make` returns.
function show(make)
  light.fade(function()
    crypt.clear()
    screen = make()
    carom.spawn { script = "veil.lua", tag = "veil", screen = screen }
  end)
end

function descend()
  quest.floor = quest.floor + 1
  local is_over = quest.floor > #floors
  carom.save("quest", not is_over and quest or nil)
  show(is_over and screens.dawn or screens.floor)
end

function init()
  show(screens.title)
end

function update()
  clock = clock + 1
  light.update()
  if screen then screen.update() end
end

function draw()
  cls()
  map()
end
