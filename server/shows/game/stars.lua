-- Everybody plays together: catch as many stars as you can before the ring runs out.
param("seconds", 40, 5, 300, "The length of a round.")
local STAR = {}
for i = 1, 10 do
  local reach, angle = i % 2 == 0 and 1 or 0.46, i * math.pi / 5
  STAR[i] = { x = reach * math.sin(angle), y = -reach * math.cos(angle) }
end

local stars, sparks, score, best = {}, {}, 0, 0
local ends, is_resting = nil, false

local function finish()
  ends, is_resting, stars, best = nil, true, {}, math.max(best, score)
  sound("fanfare.ogg")
  after(6, function() is_resting = false end)
end

local function catch(star)
  stars[star], score = nil, score + 1
  set("variables/score/value", score)
  sound("chime.ogg", 0.7, star.x)
  for _ = 1, 40 do
    sparks[{ x = star.x, y = star.y, angle = random(7), reach = random(40, 260), hue = star.hue, born = time() }] = true
  end
end

every(0.6, function()
  for _ = 1, ends and math.min(1 + #visitors // 3, 4) or 0 do
    stars[{ x = random(90, width - 90), y = random(90, height - 90), hue = random(-0.1, 0.17), born = time() }] = true
  end
end)
on("trigger", "reset", function() ends, is_resting, stars, best = nil, false, {}, 0 end)

function update()
  if not ends and not is_resting and #visitors > 0 then ends, score = time() + params.seconds, 0 end
  if ends and time() >= ends then finish() end
  for star in pairs(stars) do
    if nearest(star.x, star.y, 95) then catch(star) elseif time() > star.born + 8 then stars[star] = nil end
  end
  for spark in pairs(sparks) do sparks[spark] = time() < spark.born + 1.2 or nil end
end

local function draw_board()
  origin(width / 2, height / 2)
  font("Sans Bold")
  color("#070a24", 0.75)
  circle(0, 0, 230)
  color("#8fa8ff", 0.14)
  ring(0, 0, 230, 10)
  color("#9fe8ff", 0.9)
  if ends then ring(0, 0, 230, 10, (ends - time()) / params.seconds) end
  if ends or is_resting then text(score, 0, -15, 190) else text("Step in\nto play", 0, -15, 72) end
  color("#8fa8ff", 0.8)
  text(is_resting and score == best and "A new record!" or "Best " .. best, 0, 125, 36)
end

function draw()
  for star in pairs(stars) do
    local age = time() - star.born
    origin(star.x, star.y, 0.3 * math.sin(2 * age), 44 * ease(2 * age, "back") * ease(8 - age))
    color(hsv(star.hue, 0.8, 1, 0.5))
    glow(0, 0, 3.4)
    color(hsv(star.hue, 0.45))
    polygon(STAR)
  end
  blend("add")
  for spark in pairs(sparks) do
    local share = (time() - spark.born) / 1.2
    origin(spark.x, spark.y, spark.angle)
    color(hsv(spark.hue, 0.4, 1, 2 - 2 * share))
    glow(spark.reach * ease(share, "out"), 0, 26 - 18 * share)
  end
  origin()
  -- In a crowd the players' rings are fainter, so that the score can be read.
  color("#6fe0ff", clamp(6 / (#visitors + 1), 0.25, 1))
  for _, visitor in ipairs(visitors) do ring(visitor.x, visitor.y, 60 * ease(2 * visitor.age + 0.01, "back"), 5) end
  blend("normal")
  draw_board()
end
