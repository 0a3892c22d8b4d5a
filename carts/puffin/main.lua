-- Puffin Post: carry the mail across sixteen islands.
levels = require("levels")
level = require("level")
effects = require("effects")
scenery = require("scenery")
local menus = require("menus")

-- The best result of each level that has been finished: {fish, all_fish, star, ticks}.
records = carom.load("records", {})
clock = 0
local scene

-- Wipes the screen, and then shows the scene that `make` returns.
function go(make, ...)
  local arguments = { ... }
  effects.wipe(function()
    level.clear()
    scene = make(table.unpack(arguments))
    carom.spawn { script = "overlay.lua", scene = scene }
  end)
end

function init()
  scene = menus.title()
  carom.spawn { script = "overlay.lua", scene = scene }
end

function update()
  clock = clock + 1
  effects.update()
  if not effects.is_wiping() then scene.update() end
end

function draw()
  scene.draw()
end
