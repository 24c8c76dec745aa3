-- Each visitor's walk grows into a vine, which flowers where they pause, and fades long after they have gone.
param("life", 90, 5, 600, "The seconds for which a vine stays.")
param("stem", "#58e0b0", "The colour of the stems.")

local STEP, MOST_KNOTS = 16, 1400
local LEAF = { 0, 0, 9, -6, 19, -7.5, 30, -4.5, 40, 0, 30, 4.5, 19, 7.5, 9, 6 }
local BLOSSOMS = { "#ff5c8a", "#ffb347", "#b48cff", "#6fd3ff", "#fff2b8" }

-- A knot wilts when `wear` has grown by 1 since it was sown.
local vines, knots, wear = {}, 0, 0

local function grow(vine, x, y, flower)
  local last = vine[#vine] or { x = x - 1, y = y, count = 0 }
  local knot = { x = x, y = y, width = 0, alpha = 1, born = time(), sown = wear, flower = flower }
  knot.count, knot.size = last.count + 1, random(0.7, 1.4)
  knot.red, knot.green, knot.blue = mix(params.stem, "#1466a8", 1.5 - knot.size)
  knot.angle = math.atan(y - last.y, x - last.x)
  vine[#vine + 1], knots = knot, knots + 1
end

local function tend(visitor, dt)
  -- A visitor's table is theirs for the whole visit, so it can carry their vine.
  if not visitor.vine or #visitor.vine == 0 then
    visitor.vine, visitor.pause = { blossom = random(BLOSSOMS) }, 0
    vines[#vines + 1] = visitor.vine
    grow(visitor.vine, visitor.x, visitor.y)
  end
  local vine = visitor.vine
  local tip = vine[#vine]
  visitor.pause = visitor.pause + dt
  if distance(tip.x, tip.y, visitor.x, visitor.y) > 3 * STEP then
    local angle = math.atan(visitor.y - tip.y, visitor.x - tip.x) + 0.55 * math.sin(tip.count * 0.4)
    grow(vine, tip.x + STEP * math.cos(angle), tip.y + STEP * math.sin(angle), random() < 0.04 and 0.5)
    visitor.pause = 0
  elseif visitor.pause > 0.7 then
    tip.flower, tip.sown, tip.alpha = math.min((tip.flower or 0) + 0.7 * dt, 1.7), wear, 1
  end
end

-- Only its two ends change.
local function age(vine)
  for i = #vine, 1, -1 do
    if vine[i].width == 1 then break end
    vine[i].width = ease((time() - vine[i].born) / 2, "out")
  end
  for _, knot in ipairs(vine) do
    if wear - knot.sown < 0.75 then break end
    knot.alpha = 4 * (1 - wear + knot.sown)
  end
end

function update(dt)
  for _, visitor in ipairs(visitors) do tend(visitor, dt) end
  -- In a crowd the oldest growth goes sooner, so that the picture never clogs.
  wear = wear + (1 + math.max(4 * knots / MOST_KNOTS - 2, 0) ^ 4) * dt / params.life
  for i = #vines, 1, -1 do
    local vine = vines[i]
    age(vine)
    while vine[1] and vine[1].alpha <= 0 do
      table.remove(vine, 1)
      knots = knots - 1
    end
    if #vine == 0 then table.remove(vines, i) end
  end
end

local function draw_leaf(knot, now)
  local side = knot.count % 4 == 0 and 1 or -1
  local breeze = 0.15 * math.sin(now + knot.x / 200)
  origin(knot.x, knot.y, knot.angle + side * (0.8 + breeze), knot.size * knot.width)
  color(knot.red, knot.green, knot.blue, 0.6 * knot.alpha)
  polygon(LEAF)
end

local function draw_flower(knot, blossom)
  local size = knot.flower * knot.width
  blend("normal") -- added, the flowers of a group would burn out to white
  for petal = 1, 14 do
    origin(knot.x, knot.y, knot.count + petal * math.pi / 7, size * (petal % 2 == 0 and 0.6 or 1))
    color(blossom, 0.55 * knot.alpha)
    ellipse(22, 0, 19, 8)
  end
  blend("add")
  color(blossom, 0.25 * knot.alpha)
  glow(0, 0, 170)
  color("#fff6d0", knot.alpha)
  glow(0, 0, 26)
end

function draw()
  local now = time()
  blend("add")
  for _, vine in ipairs(vines) do
    origin()
    color(params.stem, 0.7)
    path(vine, 3.5)
    for _, knot in ipairs(vine) do
      if knot.count % 2 == 0 then draw_leaf(knot, now) end
      if knot.flower then draw_flower(knot, vine.blossom) end
    end
  end
  origin()
  color("#eaffd8", 0.8)
  for _, visitor in ipairs(visitors) do glow(visitor.x, visitor.y, 40) end
end
