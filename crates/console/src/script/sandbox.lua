-- Takes away what reaches outside the cart, and gives back what can stay inside it.
local native = ...
local concat, error, gmatch, gsub, load, pack, tostring, type =
  table.concat, error, string.gmatch, string.gsub, load, table.pack, tostring, type

math.randomseed(native.seed)
os = { clock = native.clock or os.clock, date = os.date, difftime = os.difftime, time = os.time }
string.dump = nil

function print(...)
  local words = pack(...)
  for index = 1, words.n do words[index] = tostring(words[index]) end
  native.print_line(concat(words, "\t", 1, words.n))
end

-- Bytecode is not verified, so whatever mode is asked for, only text loads.
function _G.load(chunk, name, _, ...)
  return load(chunk, name, "t", ...)
end

local function loadfile(path, _, ...)
  local source, cause = native.read_module(path)
  if not source then return nil, cause end
  return load(source, "@" .. path, "t", ...)
end
_G.loadfile = loadfile

function dofile(path)
  local chunk, cause = loadfile(path)
  if not chunk then error(cause, 0) end
  return chunk()
end

local loaded = { _G = _G, coroutine = coroutine, math = math, os = os, string = string, table = table, utf8 = utf8 }
local package = { loaded = loaded, preload = {}, path = "?.lua;?/init.lua;?.b8", config = "/\n;\n?\n!\n-\n" }
loaded.package, _G.package = package, package

local function find_module(name)
  if package.preload[name] then return package.preload[name], ":preload:" end
  local stem, tried = gsub(name, "%.", "/"), ""
  for pattern in gmatch(package.path, "[^;]+") do
    local path = gsub(pattern, "%?", function() return stem end)
    local source, cause = native.read_module(path)
    if source then
      local chunk, fault = load(source, "@" .. path, "t")
      if not chunk then error(fault, 0) end
      return chunk, path
    end
    tried = tried .. "\n\t" .. cause
  end
  error("module '" .. name .. "' not found in the cart:" .. tried, 3)
end

function require(name)
  if type(name) ~= "string" then error("require needs the name of a module", 2) end
  if loaded[name] then return loaded[name] end
  local chunk, path = find_module(name)
  local module = chunk(name, path)
  if module ~= nil then loaded[name] = module end
  if loaded[name] == nil then loaded[name] = true end
  return loaded[name], path
end

setmetatable(_G, {
  __index = function(_, name)
    if native.is_asset_id(name) then return name end
  end,
})
