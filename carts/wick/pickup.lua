local EFFECTS = {
  key = function() crypt.keys = crypt.keys + 1 end,
  gem = function() quest.gems = quest.gems + 1 end,
  heart = function(wick) wick.hearts = math.min(wick.hearts + 1, quest.hearts) end,
  vessel = function(wick) quest.hearts, wick.hearts = quest.hearts + 1, quest.hearts + 1 end,
}

function self.touched()
  EFFECTS[self.tag](crypt.wick)
  light.scatter(self, 7, 5)
  carom.sfx(self.glow and "treasure" or "pickup")
  carom.remove(self)
end

function draw() self:spr() end
