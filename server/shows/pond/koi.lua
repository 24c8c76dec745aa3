-- Koi that come to whoever stands still, and dart away from whoever hurries.
param("fish", 18, 1, 60, "How many there are.")
param("pace", 70, 10, 300, "Their speed at ease, in pixels a second.")
param("shyness", 1, 0, 4, "How hard they flee.")

local JOINTS = 14
local COATS = { -- the body, and its patches
  { "#fff4e6", "#ff4d1f" }, { "#ff7a1a", "#fff0d8" }, { "#ffc23d", "#ff8c1a" },
  { "#f5f0ea", "#1c2430" }, { "#e8381c", "#ffb070" },
}

local Koi = {}
Koi.__index = Koi

function Koi.new(number)
  local koi = { number = number, coat = random(COATS), size = random(1, 1.7), angle = random(2 * math.pi) }
  koi.speed, koi.beat, koi.spine = params.pace, random(9), {}
  koi.x, koi.y = random(width), random(height)
  for i = 1, JOINTS do
    local along = (i - 1) / (JOINTS - 1)
    koi.spine[i] = { x = koi.x, y = koi.y, width = (1 - along) ^ 0.9 * math.min(0.72 + 2.4 * along, 1.3) + 0.08 }
  end
  return setmetatable(koi, Koi)
end

-- Returns the way that it would like to go, and its alarm from 0 to 1.
function Koi:wish(school)
  local whim = self.angle + 2.4 * (noise(self.number * 7, time() * 0.3) - 0.5)
  local x, y, alarm = math.cos(whim), math.sin(whim), 0
  x = x + (clamp(self.x, 150, width - 150) - self.x) / 90
  y = y + (clamp(self.y, 150, height - 150) - self.y) / 90
  for _, visitor in ipairs(near(self.x, self.y, 260)) do
    local gap = distance(self.x, self.y, visitor.x, visitor.y) + 1
    local haste = clamp(remap(distance(0, 0, visitor.vx, visitor.vy), 40, 160, 0, 1))
    local fright = params.shyness * haste * clamp(1 - gap / 260)
    x, y = x - 6 * fright * (visitor.x - self.x) / gap, y - 6 * fright * (visitor.y - self.y) / gap
    alarm = math.max(alarm, clamp(fright))
  end
  -- Only the nearest draws it, and less in a crowd, or the fish would lie in a heap.
  local friend = nearest(self.x, self.y, 520)
  if friend and distance(0, 0, friend.vx, friend.vy) < 60 then
    local gap = distance(self.x, self.y, friend.x, friend.y) + 1
    local pull = clamp((gap - 130) / 80, -1, 1) / math.sqrt(#visitors)
    x, y = x + pull * (friend.x - self.x) / gap, y + pull * (friend.y - self.y) / gap
  end
  for _, other in ipairs(school) do
    local dx, dy = self.x - other.x, self.y - other.y
    local gap = math.sqrt(dx * dx + dy * dy) + 1
    if gap < 170 then x, y = x + dx * (170 - gap) / (60 * gap), y + dy * (170 - gap) / (60 * gap) end
  end
  return math.atan(y, x), alarm
end

function Koi:swim(dt, school)
  local heading, alarm = self:wish(school)
  local turn = (heading - self.angle + math.pi) % (2 * math.pi) - math.pi
  self.angle = self.angle + clamp(turn, -1, 1) * (1.1 + 5 * alarm) * dt
  self.speed = lerp(self.speed, params.pace * (1 + 7 * alarm), 2.5 * dt)
  self.beat = self.beat + (2 + self.speed / 28) * dt
  local sway = self.angle + 0.22 * math.sin(self.beat)
  self.x, self.y = self.x + math.cos(sway) * self.speed * dt, self.y + math.sin(sway) * self.speed * dt

  local ahead = self.spine[1]
  ahead.x, ahead.y, ahead.angle = self.x, self.y, sway
  for i = 2, JOINTS do
    local joint = self.spine[i]
    joint.angle = math.atan(ahead.y - joint.y, ahead.x - joint.x)
    joint.x = ahead.x - math.cos(joint.angle) * 7.5 * self.size
    joint.y = ahead.y - math.sin(joint.angle) * 7.5 * self.size
    ahead = joint
  end
  -- A startled fish breaks the surface, and the water feels it as it would a visitor.
  if alarm > 0.5 then puppet(self.number, ahead.x, ahead.y) end
end

function Koi:at(joint)
  local place = self.spine[joint]
  origin(place.x, place.y, place.angle, self.size)
end

function Koi:draw_shadow()
  color("#000a10", 0.3)
  origin(16, 24)
  for i = 2, JOINTS, 2 do
    local joint = self.spine[i]
    glow(joint.x, joint.y, (22 + 26 * joint.width) * self.size)
  end
end

function Koi:draw_fins()
  local flap = 0.3 * math.sin(self.beat * 0.7)
  color(mix(self.coat[1], "#ffffff", 0.35, 0.55))
  for side = -1, 1, 2 do
    self:at(3)
    ellipse(-7, side * 21, 15, 6.5, -side * (0.9 + flap))
    self:at(8)
    ellipse(-5, side * 11, 9, 3.5, -side * 0.6)
    self:at(JOINTS)
    ellipse(-15, side * 7, 20, 6, -side * 0.42 + 0.2 * math.cos(self.beat))
  end
end

function Koi:draw_body()
  color(self.coat[1])
  origin()
  path(self.spine, 27 * self.size)
end

function Koi:draw_markings()
  self:at(1)
  color(self.coat[1])
  ellipse(-1, 0, 13, 11)
  color(self.coat[2])
  for i = 2, JOINTS - 3 do
    local patch, girth = noise(self.number * 3, i * 0.45), 13 * self.spine[i].width
    self:at(i)
    if patch > 0.48 then ellipse(0, (noise(i, self.number) - 0.5) * 0.6 * girth, 9, 0.75 * girth) end
  end
  self:at(1)
  color("#10141c")
  ellipse(3, -8, 2.2, 1.6)
  ellipse(3, 8, 2.2, 1.6)
end

local school = {}

function update(dt)
  if #school + 1 <= params.fish then school[#school + 1] = Koi.new(#school + 1) end
  if #school > params.fish then school[#school] = nil end
  for _, koi in ipairs(school) do koi:swim(dt, school) end
end

function draw()
  for _, koi in ipairs(school) do koi:draw_shadow() end
  for _, koi in ipairs(school) do
    koi:draw_fins()
    koi:draw_body()
    koi:draw_markings()
  end
end
