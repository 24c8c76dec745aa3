---@meta
-- Scoot's functions, for the Lua language server. `scoot reference --lua` prints this file.

---@alias Handle table
---@alias Easing "smooth"|"in"|"out"|"back"|"elastic"
---@alias Event "enter"|"leave"|"dwell"|"hit"|"scene"|"occupied"|"empty"|"open"|"close"|"trigger"

---@class Visitor
---@field id integer A number that nobody else ever has.
---@field x number In pixels from the left.
---@field y number In pixels from the top.
---@field vx number In pixels a second.
---@field vy number In pixels a second.
---@field age number Seconds on the stage.
---@field zones table<string,true> True for the name of each zone that they are in.
---@field outline Point[]? The outline of their [body](sensors.md#bodies), if they have one.
---@field joints table<string,Point>? Those of their skeleton that are seen, by names such as `left_wrist`.
---@field ghost boolean True for one of an idle show, who sets off no event.

---@class Point
---@field x number In pixels.
---@field y number In pixels.
---@field width number? Multiplies the width of a `path` there.
---@field alpha number? Multiplies the opacity there.

---@class Region
---@field x number Its left edge.
---@field y number Its top edge.
---@field width number In pixels.
---@field height number In pixels.

---Yours to write. It is called once, after the file has run.
function setup() end

---Yours to write. It is called 60 times a second, and `dt` is always 1/60.
---@param dt number
function update(dt) end

---Yours to write. It is called after `update`, and draws the whole layer anew.
function draw() end

---The stage's width, in pixels.
---@type integer
width = nil

---The stage's height.
---@type integer
height = nil

---The layer's `region`, for the script to keep within.
---@type Region
region = nil

---Declares a parameter, which the show file, the console and controllers can set. A default such as `"#f80"` makes it a colour.
---@param name string
---@param default number|boolean|string
---@param least? number
---@param most? number
---@param help? string
---@return number|boolean|string
function param(name, default, least, most, help) end

---Each parameter's present value.
---@type table<string,any>
params = nil

---Everybody on the stage. Each keeps one table, in which you may store your own things.
---@type Visitor[]
visitors = nil

---The visitors within that range of a point.
---@param x number
---@param y number
---@param range number
---@return Visitor[]
function near(x, y, range) end

---The nearest visitor and their distance, or nil.
---@param x number
---@param y number
---@param range? number
---@return Visitor?
---@return number?
function nearest(x, y, range) end

---The acceleration with which visitors push a point, as they push tiles (400, 200). A negative force pulls.
---@param x number
---@param y number
---@param force? number
---@param range? number
---@return number
---@return number
function scoot(x, y, force, range) end

---Puts a visitor of your own, from 1 to 64, there for one tick. The scene's built-in layers feel it, and nothing counts it.
---@param number integer
---@param x number
---@param y number
function puppet(number, x, y) end

---The colour of what follows: numbers from 0 to 1, or `"#ff8000"` and an alpha, or a grey and an alpha. Each tick starts in white.
---@param red number|string
---@param green? number
---@param blue? number
---@param alpha? number
function color(red, green, blue, alpha) end

---A colour for `color`, between two others.
---@param a string
---@param b string
---@param t number
---@param alpha? number
---@return number
---@return number
---@return number
---@return number
function mix(a, b, t, alpha) end

---With `"add"`, what follows only brightens, as light does.
---@param mode "normal"|"add"
function blend(mode) end

---A disc.
---@param x number
---@param y number
---@param radius number
function circle(x, y, radius) end

---A soft light.
---@param x number
---@param y number
---@param radius number
function glow(x, y, radius) end

---A circle's outline, or a share of it, clockwise from the top.
---@param x number
---@param y number
---@param radius number
---@param width? number
---@param share? number
function ring(x, y, radius, width, share) end

---Angles are in radians, clockwise.
---@param x number
---@param y number
---@param x_radius number
---@param y_radius number
---@param angle? number
function ellipse(x, y, x_radius, y_radius, angle) end

---From its top left corner, and turned about its middle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param angle? number
function rect(x, y, width, height, angle) end

---2 pixels wide, unless you say.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param width? number
function line(x1, y1, x2, y2, width) end

---A line through a list of x, y, x, y; or of tables with `x` and `y`, whose own `width` and `alpha` multiply the line's.
---@param points number[]|Point[]
---@param width? number
function path(points, width) end

---A filled shape with up to 128 corners, from the same kinds of list.
---@param points number[]|Point[]
function polygon(points) end

---A picture, centred there and tinted by the colour. It may have several frames side by side, counted from 1 and round again.
---@param file string
---@param x number
---@param y number
---@param width? number
---@param angle? number
---@param frame? number
---@param frames? integer
function sprite(file, x, y, width, angle, frame, frames) end

---Words, centred there unless you say (48).
---@param words any
---@param x number
---@param y number
---@param size? number
---@param align? "left"|"center"|"right"
function text(words, x, y, size, align) end

---The font of what follows: a name, or a file.
---@param name? string
function font(name) end

---Moves, turns and scales what follows. `origin()` ends that.
---@param x? number
---@param y? number
---@param angle? number
---@param scale? number
function origin(x, y, angle, scale) end

---What follows lies on top of all so far, even if its line has drawn before.
function front() end

---Calls a function for each such event. A name between the two picks a zone, a layer, a scene or a trigger.
---@param event Event
---@param name string|function
---@param action? function
---@return Handle
function on(event, name, action) end

---Calls a function once, later.
---@param seconds number
---@param action function
---@return Handle
function after(seconds, action) end

---Calls a function again and again.
---@param seconds number
---@param action function
---@return Handle
function every(seconds, action) end

---Ends what one of those three began.
---@param handle Handle?
function cancel(handle) end

---The seconds for which the script has run.
---@return number
function time() end

---Gives any parameter of the show a live value, as `<set>` does. With nil, the show's own returns.
---@param address string
---@param value? number|string|boolean|table
---@param seconds? number
function set(address, value, seconds) end

---Any parameter's value, such as `"variables/score/value"`.
---@param address string
---@return any
function get(address) end

---Adds to a variable (1).
---@param variable string
---@param amount? number
function add(variable, amount) end

---Plays a sound, from that place on the stage or else from where the event was.
---@param file string
---@param volume? number
---@param x? number
function sound(file, volume, x) end

---Sends a message to every `<send>`.
---@param address string
---@param ... number|string|boolean
function osc(address, ...) end

---Moves the playlist on, as `<next/>` does.
function next_scene() end

---Moves the playlist to a scene.
---@param scene string
function go(scene) end

---Starts a layer of this scene afresh, or all of them.
---@param layer? string
function reset(layer) end

---Sets off a trigger, for rules and scripts.
---@param name string
function trigger(name) end

---Writes to the log: five lines a second, after the first twenty.
---@param ... any
function print(...) end

---A number up to 1, up to `a`, or from `a` to `b`; or a member of a list. It is seeded by the show.
---@param a? number|table
---@param b? number
---@return any
function random(a, b) end

---Smooth noise from 0 to 1, with features about 1 apart.
---@param x number
---@param y? number
---@param z? number
---@return number
function noise(x, y, z) end

---Eases a share from 0 to 1.
---@param t number
---@param kind? Easing
---@return number
function ease(t, kind) end

---The number that is the share `t` of the way from `a` to `b`.
---@param a number
---@param b number
---@param t number
---@return number
function lerp(a, b, t) end

---Keeps a number within bounds (0, 1).
---@param x number
---@param least? number
---@param most? number
---@return number
function clamp(x, least, most) end

---Takes a number from one range to another.
---@param x number
---@param from_least number
---@param from_most number
---@param least number
---@param most number
---@return number
function remap(x, from_least, from_most, least, most) end

---Between two points.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number
function distance(x1, y1, x2, y2) end

---A colour for `color`, from numbers between 0 and 1.
---@param hue number
---@param saturation? number
---@param value? number
---@param alpha? number
---@return number
---@return number
---@return number
---@return number
function hsv(hue, saturation, value, alpha) end
