-- The title, a floor with its status line, and the ending.
local screens = {}

local TITLE_ROOM = "######## ######## ######## ######## ........ .B....B. ........ ........"

local function centre(text, y, color, scale)
  local x = 32 - carom.text_width(text) * (scale or 1) // 2
  rectfill(x - 1, y - 1, 66 - 2 * x, 5 * (scale or 1) + 2, 0)
  carom.text(text, x, y, color, scale)
end

local function tableau()
  crypt.wick = nil
  crypt.build(TITLE_ROOM)
  for _, brazier in ipairs(carom.nodes("brazier")) do
    brazier.glow = 26
    brazier:play("lit")
  end
  node("Camera").x, node("Camera").y = 32, 32
  carom.music("vigil")
end

local function draw_candle()
  carom.stamp(clock // 5 % 2 == 0 and B1 or B2, 28, 39)
end

function screens.title()
  tableau()
  local saved = carom.load("quest")
  local screen = {}
  function screen.update()
    if btnp(A) or btnp(B) then
      quest = btnp(A) and saved or { floor = 1, hearts = 3, gems = 0, snuffs = 0, ticks = 0 }
      carom.sfx("kindle")
      show(screens.floor)
    end
  end
  function screen.draw()
    rectfill(0, 0, 64, 24, 0)
    for layer, color in ipairs { 2, 9, 10 } do carom.text("Wick", 6, 7 - layer, color, 3) end
    draw_candle()
    if saved then centre("A: floor " .. saved.floor, 51, 7) end
    if saved or clock % 30 < 22 then centre(saved and "B: new game" or "Press A", 57, saved and 6 or 7) end
  end
  return screen
end

local function draw_status()
  rectfill(0, 0, 64, 7, 0)
  for heart = 1, quest.hearts do carom.text("♥", heart * 6 - 5, 1, heart <= crypt.wick.hearts and 8 or 1) end
  if crypt.keys > 0 then carom.stamp(B20, 40, 0) end
  carom.stamp(crypt.unlit > 0 and B17 or B18, 51, -1)
  carom.text(crypt.unlit, 60, 1, crypt.unlit > 0 and 7 or 10)
  local moth = carom.nodes("moth")[1]
  if moth and foes.is_near(moth, moth.sight) then
    rectfill(4, 60, 56, 3, 1)
    rectfill(5, 61, 54 * moth.health // moth.full_health, 1, 14)
  end
end

function screens.floor()
  local plan, started = floors[quest.floor], clock
  crypt.build(plan.picture)
  crypt.wick = carom.spawn { name = "Wick", script = "wick.lua", sprite = "Wick", collider = { 1, 2, 6, 6 } }
  crypt.notice = { text = plan.name, ends = clock + 70 }
  carom.music(quest.floor == #floors and "moth" or quest.floor % 2 == 1 and "crypt" or "deep")
  local screen = {}
  function screen.update()
    quest.ticks = quest.ticks + 1
    if plan.hint and clock == started + 70 then crypt.notice = { text = plan.hint, ends = clock + 70 } end
    if quest.floor == 1 and clock == started + 140 then crypt.notice = { text = "Light the fires", ends = clock + 90 } end
  end
  function screen.draw()
    draw_status()
    if clock < crypt.notice.ends then centre(crypt.notice.text, 53, 10) end
  end
  return screen
end

function screens.dawn()
  tableau()
  local seconds, started = quest.ticks // 30, clock
  local screen = {}
  function screen.update()
    if btnp(A) and clock > started + 60 then show(screens.title) end
  end
  function screen.draw()
    rectfill(0, 0, 64, 24, 0)
    centre("All is bright!", 2, 10)
    centre(("Time %d:%02d"):format(seconds // 60, seconds % 60), 10, 7)
    centre("Gems " .. quest.gems, 17, 12)
    centre("Snuffed " .. quest.snuffs, 55, 6)
    draw_candle()
  end
  return screen
end

return screens
