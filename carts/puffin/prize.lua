-- A fish, or the level's one star.
function self.touch()
  if self.is_star then level.has_star = true else level.fish = level.fish + 1 end
  effects.burst(self.x + 4, self.y + 4, 10, self.is_star and 14 or 5, self.is_star and 1.5 or 0.8)
  carom.sfx(self.is_star and "star" or "fish")
  carom.remove(self)
end

function init() self:play("idle") end
function draw() self:spr() end
