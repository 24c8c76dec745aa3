-- The part of a script's world that is written in Lua. Its functions keep nothing of their own: whatever
-- changes is in `state`, which a snapshot has like any table of the script's.
local native, chunks = ...

local G, error, ipairs, pcall, rawget, select, setmetatable, type =
  _G, error, ipairs, pcall, rawget, select, setmetatable, type
local atan, cos, max, min, pi, sin, sqrt =
  math.atan, math.cos, math.max, math.min, math.pi, math.sin, math.sqrt
local find, gsub, sub = string.find, string.gsub, string.sub
local move, pack, unpack = table.move, table.pack, table.unpack

local TICKS_PER_SECOND = 60

local state = { ticks = 0, handlers = {}, timers = {}, loaded = {}, present = {}, by_id = {} }

-- Lua's own library ----------------------------------------------------------------------------------------

function math.tan(x) return sin(x) / cos(x) end
function math.asin(x) return atan(x, sqrt((1 - x) * (1 + x))) end
function math.acos(x) return atan(sqrt((1 - x) * (1 + x)), x) end
math.random, math.randomseed = native.math_random, native.math_randomseed

local function is_less(a, b) return a < b end

-- A merge sort, which is stable and has no luck in it.
function table.sort(list, less)
  less = less or is_less
  local count, from, to, width = #list, list, {}, 1
  while width < count do
    for first = 1, count, 2 * width do
      local middle, last = min(first + width, count + 1), min(first + 2 * width - 1, count)
      local i, j = first, middle
      for k = first, last do
        if i < middle and (j > last or not less(from[j], from[i])) then
          to[k], i = from[i], i + 1
        else
          to[k], j = from[j], j + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  if from ~= list then move(from, 1, count, 1, list) end
end

-- Lua's own iterator could not be saved. This one is a table that can be called.
local Matches = {}
function Matches.__call(matches)
  local found = pack(find(matches.text, matches.pattern, matches.from))
  if found[1] and found[2] == matches.last then
    found = pack(find(matches.text, matches.pattern, matches.from + 1))
  end
  if not found[1] then return nil end
  matches.from, matches.last = found[2] + 1, found[2]
  if found.n == 2 then return sub(matches.text, found[1], found[2]) end
  return unpack(found, 3, found.n)
end

function string.gmatch(text, pattern, from)
  return setmetatable({ text = text, pattern = gsub(pattern, "^%^", "%%^"), from = from or 1 }, Matches)
end

-- Lua's own would run the handler where fuel is not counted.
local function handle(handler, ok, ...)
  if ok then return true, ... end
  return false, (select(2, pcall(handler, ...)))
end
function G.xpcall(action, handler, ...) return handle(handler, pcall(action, ...)) end

function G.collectgarbage() return 0 end
getmetatable("").__metatable = false

function G.require(name)
  local path = gsub(gsub(gsub(name, "^%./", ""), "%.lua$", ""), "%.", "/")
  local file = chunks[path .. ".lua"] and path .. ".lua" or path .. "/init.lua"
  if not chunks[file] then
    error("there is no " .. path .. '.lua beside the show, or no require "' .. name .. '" spells it out', 2)
  end
  if state.loaded[file] == false then error(file .. " is required while it is still being loaded", 2) end
  if state.loaded[file] == nil then
    state.loaded[file] = false
    local module = chunks[file](name)
    state.loaded[file] = module or true
  end
  return state.loaded[file]
end

-- Numbers ----------------------------------------------------------------------------------------------------

local function clamp(x, low, high)
  low, high = low or 0, high or 1
  return x < low and low or x > high and high or x
end
G.clamp = clamp
function G.lerp(a, b, t) return a + (b - a) * t end
function G.remap(x, from_low, from_high, low, high)
  return low + (high - low) * (x - from_low) / (from_high - from_low)
end
function G.distance(x1, y1, x2, y2) return sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2) end

local EASINGS = {
  smooth = function(t) return t * t * (3 - 2 * t) end,
  ["in"] = function(t) return t * t * t end,
  out = function(t) return 1 - (1 - t) ^ 3 end,
  back = function(t) return 1 + (t - 1) ^ 2 * (2.7 * t - 1) end,
  elastic = function(t) return 1 - (1 - t) ^ 4 * cos(6 * pi * t) end,
}
function G.ease(t, kind)
  local easing = EASINGS[kind or "smooth"] or error("an easing is smooth, in, out, back or elastic", 2)
  return easing(clamp(t))
end

local function primary(sector, hue, saturation, value)
  local k = (sector + 6 * hue) % 6
  return value * (1 - saturation * clamp(min(k, 4 - k)))
end
function G.hsv(hue, saturation, value, alpha)
  saturation, value = saturation or 1, value or 1
  local red, green = primary(5, hue, saturation, value), primary(3, hue, saturation, value)
  return red, green, primary(1, hue, saturation, value), alpha or 1
end

-- Time and events --------------------------------------------------------------------------------------------

function G.time() return state.ticks / TICKS_PER_SECOND end

local function start_timer(seconds, action, repeats)
  if type(seconds) ~= "number" or type(action) ~= "function" then error("this takes seconds, and a function", 3) end
  local ticks = max(seconds * TICKS_PER_SECOND, 1)
  local timer = { due = state.ticks + ticks - 0.5, period = repeats and ticks, action = action }
  state.timers[#state.timers + 1] = timer
  return timer
end
function G.after(seconds, action) return (start_timer(seconds, action, false)) end
function G.every(seconds, action) return (start_timer(seconds, action, true)) end
function G.cancel(timer)
  if timer then timer.action = nil end
end

local function run_timers()
  local timers = state.timers
  state.timers = {}
  for _, timer in ipairs(timers) do
    local action, is_due = timer.action, timer.due <= state.ticks
    if is_due and timer.period then timer.due = timer.due + timer.period end
    if action and timer.due > state.ticks then state.timers[#state.timers + 1] = timer end
    if action and is_due then action() end
  end
end

function G.on(event, name, action)
  if action == nil then name, action = nil, name end
  if event == "every" then return (start_timer(name, action, true)) end
  if type(action) ~= "function" then error("on() ends with the function to call", 2) end
  native.listen(event, name)
  local handler, handlers = { name = name, action = action }, {}
  for _, other in ipairs(state.handlers[event] or {}) do
    if other.action then handlers[#handlers + 1] = other end
  end
  handlers[#handlers + 1] = handler
  state.handlers[event] = handlers
  return handler
end

-- Without a name, a handler of these is for the stage. Of any other, it is for all.
local OF_PLACES = { enter = true, leave = true, occupied = true, empty = true }

local function fire(event, name, ...)
  for _, handler in ipairs(state.handlers[event] or {}) do
    if handler.action and (handler.name == name or not (handler.name or OF_PLACES[event])) then handler.action(...) end
  end
end

-- What the engine calls --------------------------------------------------------------------------------------

local prelude = { state = state, Matches = Matches, call = Matches.__call }
prelude.ipairs, prelude.pairs = ipairs({}), pairs({})
prelude.codes, prelude.lax_codes = utf8.codes(""), utf8.codes("", true)

local function call(name, ...)
  local callback = rawget(G, name)
  if callback and type(callback) ~= "function" then error(name .. " is not a function", 0) end
  if callback then callback(...) end
end

function prelude.start(file)
  G.visitors, G.params = state.present, {}
  state.params = G.params
  state.loaded[file] = true
  chunks[file]()
  call("setup")
end

-- Called for each visitor in turn. Returns their zones.
function prelude.see(place, id, x, y, vx, vy, age, outline, joints)
  local visitor = state.by_id[id] or { id = id, ghost = id < 0, zones = {}, age = 0 }
  visitor.x, visitor.y, visitor.vx, visitor.vy = x, y, vx, vy
  visitor.outline, visitor.joints = outline, joints
  visitor.age = id < 0 and visitor.age + 1 / TICKS_PER_SECOND or age
  if place == 1 then state.seen = {} end
  state.seen[place], state.seen[-place] = visitor, id
  return visitor.zones
end

-- People come and go while a scene is off stage too, so enter and leave follow from who is there.
function prelude.take_attendance(count)
  local before, was, seen, by_id = state.attendance or {}, state.by_id, count > 0 and state.seen or {}, {}
  for place = 1, max(count, #state.present) do
    state.present[place] = seen[place]
    if place <= count then by_id[seen[-place]] = seen[place] end
  end
  state.attendance, state.by_id, state.departed = seen, by_id, was
  for place, visitor in ipairs(before) do
    if before[-place] > 0 and not by_id[before[-place]] then
      native.blame(visitor.x)
      fire("leave", nil, visitor)
    end
  end
  for place, visitor in ipairs(seen) do
    if seen[-place] > 0 and not was[seen[-place]] then
      native.blame(visitor.x)
      fire("enter", nil, visitor)
    end
  end
  return seen
end

function prelude.tell(event, name, id, x, y, strength)
  local visitor = state.by_id[id] or state.departed and state.departed[id]
  if event == "hit" then
    fire(event, name, { layer = name, x = x, y = y, strength = strength })
  elseif id == 0 then
    fire(event, name, name)
  elseif visitor then
    fire(event, name, visitor, name)
  end
end

function prelude.advance()
  state.ticks = state.ticks + 1
  run_timers()
  call("update", 1 / TICKS_PER_SECOND)
  call("draw")
end

return prelude
