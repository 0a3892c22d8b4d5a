---@meta
-- Tells the Lua language server about the console. The game never loads this file.

---@alias Color integer 0 to 15
---@alias Tile string|integer an ID such as A1, or a cell of tilesheet.png counted from 0
---@alias Button integer|"UP"|"DOWN"|"LEFT"|"RIGHT"|"A"|"B"
---@alias Player integer 1 to 4
---@alias Collider integer[] {offset_x, offset_y, width, height}
---@alias Solidity boolean|"one_way"

UP, DOWN, LEFT, RIGHT, A, B = 1, 2, 4, 8, 16, 32

---@class Handle
---@field id string
---@field name string
---@field type "Node"|"Camera"
---@field x integer Setting it ignores walls.
---@field y integer
---@field enabled boolean

---The node that this script belongs to. Any other field is yours to use.
---@class Node: Handle
---@field [string] any
self = {}

---Goes along X and then along Y, each time as far as the last free pixel.
---@param dx number
---@param dy number
---@return boolean blocked_x, boolean blocked_y
function self:move(dx, dy) end

---Whether the node would be blocked that far from here. Nothing moves.
---@param dx number
---@param dy number
---@return boolean
function self:collide(dx, dy) end

---Binds a sprite from bit8.sprites.toml.
---@param name string
function self:sprite(name) end

---Starts one of the sprite's animations, unless it is playing.
---@param name string
function self:play(name) end

---Draws the current frame at the node's position.
function self:spr() end

---@param name string
---@return Handle
function node(name) end

---Fills the screen.
---@param color? Color
function cls(color) end

---@type fun(x: number, y: number, color: Color)
function pix(x, y, color) end

---@type fun(x0: number, y0: number, x1: number, y1: number, color: Color)
function line(x0, y0, x1, y1, color) end

---@type fun(x: number, y: number, width: number, height: number, color: Color)
function rect(x, y, width, height, color) end

---@type fun(x: number, y: number, width: number, height: number, color: Color)
function rectfill(x, y, width, height, color) end

---@type fun(x: number, y: number, radius: number, color: Color)
function circ(x, y, radius, color) end

---@type fun(x: number, y: number, radius: number, color: Color)
function circfill(x, y, radius, color) end

---Draws a tile in the world.
---@type fun(tile: Tile, x: number, y: number)
function spr(tile, x, y) end

---Draws the map.
function map() end

---@type fun(column: number, row: number): string?
function mget(column, row) end

---@type fun(column: number, row: number, tile: string?)
function mset(column, row, tile) end

---Whether the button is held.
---@type fun(which: Button): boolean
function btn(which) end

---Whether the button was pressed since the last tick.
---@type fun(which: Button): boolean
function btnp(which) end

clear, pixel, sprite, button, buttonPressed = cls, pix, spr, btn, btnp

carom = {}

---@type fun(text: string|number, x: number, y: number, color: Color, scale?: integer)
function carom.text(text, x, y, color, scale) end

---@type fun(text: string|number): integer
function carom.text_width(text) end

---The colour of a pixel, or nil off the screen.
---@type fun(x: number, y: number): Color?
function carom.pget(x, y) end

---Draws a tile in the world, perhaps mirrored.
---@type fun(tile: Tile, x: number, y: number, flip_x?: boolean, flip_y?: boolean)
function carom.spr(tile, x, y, flip_x, flip_y) end

---Draws a tile on the screen, wherever the camera is.
---@type fun(tile: Tile, x: number, y: number, flip_x?: boolean, flip_y?: boolean)
function carom.stamp(tile, x, y, flip_x, flip_y) end

---Makes tiles paint one colour as another. With no arguments, undoes that.
---@type fun(from?: Color, to?: Color)
function carom.recolor(from, to) end

---Where in the world the screen's top left corner is.
---@type fun(): integer, integer
function carom.origin() end

---The map's columns and rows.
---@type fun(): integer, integer
function carom.map_size() end

---Plays a sound from carom.toml once.
---@type fun(name: string)
function carom.sfx(name) end

---Loops a sound from carom.toml. With no name, stops.
---@type fun(name?: string)
function carom.music(name) end

---@type fun(which: Button, player?: Player): boolean
function carom.btn(which, player) end

---@type fun(which: Button, player?: Player): boolean
function carom.btnp(which, player) end

---Whether anyone has this seat.
---@type fun(player: Player): boolean
function carom.joined(player) end

---The mouse or finger: its pixel, whether it is down, and whether it has just come down.
---@type fun(player?: Player): integer?, integer?, boolean, boolean
function carom.pointer(player) end

---Keeps a value for later runs. Nil forgets it.
---@type fun(key: string, value: boolean|number|string|table|nil)
function carom.save(key, value) end

---@type fun(key: string, default?: any): any
function carom.load(key, default) end

---@class Spawn
---@field script? string
---@field sprite? string
---@field name? string
---@field type? "Node"|"Camera"
---@field x? number
---@field y? number
---@field enabled? boolean
---@field collider? Collider
---@field solid? Solidity
---@field [string] any copied to the node

---Makes a node, and runs its script and its init.
---@type fun(fields: Spawn): Node
function carom.spawn(fields) end

---@type fun(which: Handle)
function carom.remove(which) end

---Every node, or those whose `tag` field is this.
---@type fun(tag?: any): Node[]
function carom.nodes(tag) end

---The enabled nodes whose colliders overlap this one's.
---@type fun(which: Handle, tag?: any): Node[]
function carom.overlaps(which, tag) end

---@type fun(first: Handle, second: Handle): boolean
function carom.touching(first, second) end

---Like self:move, but fractions of a pixel add up.
---@type fun(which: Handle, dx: number, dy: number): boolean, boolean
function carom.move(which, dx, dy) end

---Replaces the collider. Nil takes it away.
---@type fun(which: Handle, collider?: Collider)
function carom.collider(which, collider) end

---Makes the node block others.
---@type fun(which: Handle, solidity: Solidity)
function carom.solid(which, solidity) end

---Mirrors what self:spr draws.
---@type fun(which: Handle, flip_x?: boolean, flip_y?: boolean)
function carom.flip(which, flip_x, flip_y) end
