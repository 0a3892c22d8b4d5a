-- What every creature has in common.
local foes = {}
local SIGHT = 34 -- pixels
local STUN_TICKS, KNOCKBACK = 9, 1.8

-- The velocity that leads from one node to another at `speed`.
function foes.heading(from, to, speed)
  local dx, dy = to.x - from.x, to.y - from.y
  local distance = math.max(1, math.sqrt(dx * dx + dy * dy))
  return dx / distance * speed, dy / distance * speed
end

function foes.is_near(node, reach)
  local wick = crypt.wick
  return wick and math.abs(wick.x - node.x) < reach and math.abs(wick.y - node.y) < reach
end

-- Makes `foe` a creature that runs `think` while it can see the candle. Gives its update and draw.
function foes.become(foe, health, color, think)
  local stun, knock_x, knock_y = 0, 0, 0
  foe.health = health

  function foe.touched()
    if stun <= 0 or foe.is_heavy then crypt.wick.hurt(foe) end
  end

  function foe.struck()
    if stun > 0 then return end
    foe.health, stun = foe.health - 1, foe.is_heavy and 2 * STUN_TICKS or STUN_TICKS
    knock_x, knock_y = foes.heading(crypt.wick, foe, KNOCKBACK)
    light.scatter(foe, color, 6)
    carom.sfx("hit")
  end

  local function update()
    stun = stun - 1
    if stun > 0 and not foe.is_heavy then
      carom.move(foe, knock_x * stun / STUN_TICKS, knock_y * stun / STUN_TICKS)
    elseif foe.health <= 0 then
      light.scatter(foe, color, 14)
      carom.sfx("pop")
      carom.remove(foe);
      (foe.beaten or crypt.drop)(foe)
    elseif foes.is_near(foe, foe.sight or SIGHT) then
      think()
    end
  end

  local function draw()
    foe.is_flashing = stun > 0 and stun % STUN_TICKS > 4
    for shade = 1, foe.is_flashing and 15 or 0 do carom.recolor(shade, 7) end
    (foe.paint or foe.spr)(foe)
    carom.recolor()
  end

  return update, draw
end

return foes
