-- Lily pads, which drift aside as people pass and slowly find their way home.
param("clumps", 7, 0, 20, "How many groups there are, from the next start.")

local pads = {}

local function outline()
  local points = {}
  for i = 0, 30 do
    local angle = remap(i, 0, 30, 0.14, 2 * math.pi - 0.14)
    points[#points + 1] = { x = math.cos(angle), y = math.sin(angle) }
  end
  points[#points + 1] = { x = 0.1, y = 0 }
  return points
end
local PAD = outline()

function setup()
  for clump = 1, params.clumps do
    local around = 2 * math.pi * (clump + random(0.6)) / params.clumps
    local x, y = width * (0.5 + 0.44 * math.cos(around)), height * (0.5 + 0.42 * math.sin(around))
    for i = 1, math.random(2, 4) do
      local pad = { home_x = x + 72 * math.cos(i * 1.8), home_y = y + 72 * math.sin(i * 1.8), vx = 0, vy = 0 }
      pad.x, pad.y, pad.radius, pad.angle = pad.home_x, pad.home_y, random(34, 60), random(7)
      pad.shade, pad.flowers = random(), i == 1 and clump % 2 == 1
      pads[#pads + 1] = pad
    end
  end
end

function update(dt)
  for _, pad in ipairs(pads) do
    local ax, ay = scoot(pad.x, pad.y, 160, 190)
    pad.vx = pad.vx + (ax + 0.5 * (pad.home_x - pad.x) - 1.2 * pad.vx) * dt
    pad.vy = pad.vy + (ay + 0.5 * (pad.home_y - pad.y) - 1.2 * pad.vy) * dt
    pad.x, pad.y = pad.x + pad.vx * dt, pad.y + pad.vy * dt
    pad.angle = pad.angle + (0.006 * pad.vx + 0.1 * (pad.shade - 0.5)) * dt
  end
end

local function draw_flower(pad)
  for round = 3, 1, -1 do
    color(mix("#fff6fa", "#f06fa4", round / 3.5))
    for petal = 1, 9 do
      origin(pad.x, pad.y, pad.angle + (petal + round / 2) * 2 * math.pi / 9, 0.3 + round * 0.25)
      ellipse(22, 0, 17, 7)
    end
  end
  color("#ffd24a")
  ellipse(0, 0, 11, 11)
end

function draw()
  color("#000a10", 0.55)
  for _, pad in ipairs(pads) do glow(pad.x + 20, pad.y + 30, 2 * pad.radius) end
  for _, pad in ipairs(pads) do
    origin(pad.x, pad.y, pad.angle, pad.radius)
    color(mix("#1f6b45", "#5a9e48", pad.shade))
    polygon(PAD)
    color("#c8f0a0", 0.16)
    for vein = 1, 8 do line(0, 0, 0.86 * math.cos(vein * 0.7), 0.86 * math.sin(vein * 0.7), 0.03) end
  end
  for _, pad in ipairs(pads) do
    if pad.flowers then draw_flower(pad) end
  end
end
