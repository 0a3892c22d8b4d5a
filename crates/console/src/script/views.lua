-- A node's `self`, and the private globals of its script. Both are chains of plain tables, so
-- that most reads never leave the interpreter.
local native = ...
local globals, rawset, setmetatable = _G, rawset, setmetatable
local live, write = native.live, native.write
local collide, move, play, spr, sprite = native.collide, native.move, native.play, native.spr, native.sprite

local reserved = {}
for key in ("id name type x y enabled collide move play spr sprite"):gmatch("%a+") do reserved[key] = true end

local function new_self(handle)
  local self = {}
  local fields = {
    id = handle.id, name = handle.name, type = handle.type,
    collide = collide, move = move, play = play, spr = spr, sprite = sprite,
  }
  setmetatable(fields, {
    __index = function(_, key)
      local read = live[key]
      if read then return read(self) end
    end,
  })
  return setmetatable(self, {
    __index = fields,
    __newindex = function(_, key, value)
      if reserved[key] then write(self, key, value) else fields[key] = value end
    end,
    __metatable = false,
    -- Keeps the node alive for as long as a script can reach it.
    handle = handle,
  })
end

local function set_global(environment, name, value)
  if name == "self" then native.refuse_self() end
  rawset(environment, name, value)
end

local from_main = { __index = globals }

local function new_environment(self)
  local environment = {}
  environment._G = environment
  return setmetatable(environment, { __index = setmetatable({ self = self }, from_main), __newindex = set_global })
end

return new_self, new_environment
