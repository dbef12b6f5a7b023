-- Each function of `cases` runs as an update in a world of its own, and must not fail.

troupe.message("Ping", { n = 0, by = { type = "actor" }, notes = { type = "list of string" } })
troupe.message("Ask", { answer = 0 })

local function near(a, b)
    return (a - b):length() < 1e-4
end

local function fails(pattern, body, ...)
    local succeeded, message = pcall(body, ...)
    assert(not succeeded and message:find(pattern, 1, true), tostring(message))
end

local Tally = troupe.subsystem("tally", {
    properties = { rate = 1 }, state = { total = 0, log = {} },
})

function Tally:add(amount)
    self.total = self.total + amount * self.rate
    table.insert(self.log, amount)
    return self.total
end

local Peer = troupe.behaviour("Peer", {
    properties = { friend = { type = "actor" }, tint = color("#ff0000"), turn = quat(0, 90, 0) },
    state = { pings = 0, from = { type = "actor" }, notes = {} },
})

function Peer.handles:Ping(ping)
    self.pings = self.pings + ping.n
    self.from = self:sender()
    table.move(ping.notes, 1, #ping.notes, #self.notes + 1, self.notes)
end

function Peer.handles:Ask(question)
    question.answer = 42
end

function Peer.wraps:Damage(damage, next)
    damage.amount = damage.amount / 2
    assert(next(damage) and next({ amount = 1 }))
end

function Peer:twice()
    return 2 * self.pings
end

local cases = {}

function cases.vectors()
    assert(vec3(1, 2, 3) + vec3(1) * 2 == vec3(3, 4, 5) and -vec2(1, 2) / 2 == vec2(-0.5, -1))
    assert(2 * vec4(1, 2, 3, 4) - 1 == vec4(1, 3, 5, 7) and vec3({ 1, 2, 3 }).z == 3)
    assert(vec3(3, 4, 0):length() == 5 and vec3():normalized() == vec3())
    assert(vec3(1, 0, 0):cross(vec3(0, 1, 0)) == vec3(0, 0, 1) and vec2(1, 2):dot(vec2(3, 4)) == 11)
    assert(near(quat(0, 90, 0) * vec3(0, 0, -1), vec3(-1, 0, 0)))
    assert(near((quat(vec3(0, 1, 0), 30) * quat(0, 15, 0)):degrees(), vec3(0, 45, 0)))
    assert(near(quat():lerp(quat(0, 90, 0), 0.5):inverse():degrees(), vec3(0, -45, 0)))
    assert(near(vec3(1, 1, 0):look_rotation() * vec3(0, 0, -1), vec3(1, 1, 0):normalized()))
    assert(color("#ff0000") * 0.5 + color(0, 0, 1) == color(0.5, 0, 1) and color("#0f0").g == 1)
    assert("at " .. vec3(1, 2, 3):with("y", 0.5) == "at vec3(1, 0.5, 3)")
    fails("a vec3 + a vec2", function() return vec3() + vec2() end)
    fails("cannot be changed", function() vec3().x = 1 end)
end

function cases.tree(self)
    local peer = self.world:find("/peer")
    local made = self.world:spawn({ "Health" }, { name = "made", parent = peer, tags = { "a" } })
    assert(made:parent() == peer and peer:children()[1] == made and peer:find("made") == made)
    made:set_name("other")
    made:add_tag("b")
    made:remove_tag("a")
    made:set_parent(nil)
    assert(made:path() == "/other" and made:tags()[1] == "b" and not made:has_tag("a"))
    assert(#self.world:roots() == 4 and self.world:find("/nobody") == nil and made:lane() == 0)
    made:add("Spin").degrees_per_second = 5
    assert(made:has("Spin") and made:peek("Spin", "degrees_per_second") == 5)
    made:remove("Spin")
    assert(made:get("Spin") == nil and ({ [made] = true })[self.world:find("/other")])
    made:destroy()
    assert(not made:alive() and not made:away() and made:id() > peer:id())
end

function cases.spawning(self)
    local one = self.world:spawn("crate", { position = vec3(1, 2, 3), rotation = { 0, 90, 0 } })
    assert(one:get("Hierarchy"):world_position() == vec3(1, 2, 3) and one:value("rotation.y") == 90)
    local many = self.world:spawn_many("crate", 3, {}, function(each, index)
        each:set("position.x", index)
    end)
    assert(#many == 3 and many[3]:value("position") == vec3(3, 0, 0))
    fails("did you mean", self.world.spawn, self.world, "crat")
end

function cases.fields(self)
    local peer = self.world:find("/peer"):get("Peer")
    assert(peer.friend == self.actor and peer.tint == color(1, 0, 0))
    assert(peer.turn == quat(0, 90, 0))
    peer.friend = nil
    peer.pings = 2
    assert(peer:twice() == 4 and peer.actor:value("Peer.friend") == nil)
    local health = peer.actor:get("Health")
    health.current = 40
    assert(peer.actor:value("Health.current") == 40)
    fails("state", function() health.dead = true end)
    fails("at least", function() health.max = -1 end)
    health.enabled = false
    assert(not health.enabled)
    local variables = peer.actor:get("Variables")
    variables.bar = variables.bar + 1
    variables.values.aim = variables.values.aim * 2
    assert(peer.actor:value("Variables.bar") == 7 and peer.actor:value("Variables.aim.y") == 4)
end

function cases.tables_in_fields(self)
    local before = self.bag
    self.bag = { { n = 2 }, { n = 1 } }
    table.sort(self.bag, function(a, b) return a.n < b.n end)
    local last = table.remove(self.bag)
    self.bag[1].at = vec3(1, 2, 3)
    assert(#before == 0 and last.n == 2 and self.actor:value("Case.bag")[1].at.z == 3)
    fails("hold itself", function() last.me = last self.bag = last end)
    fails("cannot hold a function", function() self.bag = { print } end)
end

function cases.calls(self)
    local peer = self.world:find("/peer")
    local question = {}
    assert(peer:call("Ask", question) and question.answer == 42 and not peer:call("Fire"))
    assert(select(2, peer:call("Ask")).answer == 42)
    peer:call(self.world:message("Ping", { n = 3, notes = { "a", "b" } }))
    local own = peer:get("Peer")
    assert(own.pings == 3 and own.from == self.actor and table.concat(own.notes) == "ab")
    peer:call("Damage", { amount = 20 })
    assert(peer:value("Health.current") == 89)
end

function cases.subsystems(self)
    local tally = self.world:subsystem("tally")
    tally.rate = 2
    assert(tally:add(2) == 4 and tally:add(1) == 6 and tally.total == 6 and #tally.log == 2)
    fails("send it a message", function() tally.total = 0 end)
end

function cases.queries(self)
    local world, ball = self.world, self.world:find("/ball")
    local proximity = world:subsystem("proximity")
    assert(proximity:within(vec3(0, 0, -5), 1)[1] == ball)
    assert(proximity:nearest(vec3(0, 0, -4), 2) == ball and not proximity:nearest(vec3(), 9, "x"))
    local hit = world:subsystem("rays"):cast({ origin = vec3(), direction = vec3(0, 0, -1) })
    assert(hit.actor == ball and math.abs(hit.distance - 4.5) < 1e-4 and hit.normal.z > 0.99)
    assert(world:subsystem("rays"):cast({ direction = vec3(0, 1, 0) }) == nil)
    assert(world:subsystem("spatial"):world_position(ball, vec3(1, 0, 0)) == vec3(1, 0, -5))
    fails("within(point, radius, tag?, most?)", proximity.within, proximity)
end

function cases.devices(self)
    local input, xr = self.world:subsystem("input"), self.world:subsystem("xr")
    assert(input:held("space") and not input:held("a") and input:value("jump") == 1)
    assert(xr:axis("right", "trigger").value == 1 and not xr:button("left", "trigger").value)
    assert(near(xr:hand_motion("right").position, vec3(1, 2, 3)))
end

function cases.world(self)
    local world = self.world
    assert(world:steps() == 2 and world:steps_per_second() == 60 and world:time() == 2 / 60)
    assert(world:random():integer(3, 3) == 3 and world:random():uniform(5, 6) >= 5)
    assert(math.random(7, 7) == 7 and math.random(1) == 1 and math.random() < 1)
    world:pause()
    world:quit()
    assert(world:paused() and world:quitting() and not self:restored() and not self:dormant())
end

local Account = {}
Account.__index = Account
Account.__add = function(a, b) return a.sum + b.sum end
local shared = setmetatable({ sum = 1 }, Account)
local squares = setmetatable({ 1, 4 }, { __index = function(own, n) return rawlen(own) * n end })

function Account:double()
    return 2 * self.sum
end

function cases.classes()
    local own = setmetatable({ sum = 2 }, Account)
    assert(own:double() == 4 and shared:double() == 2 and own + shared == 3)
    assert(getmetatable(own) == Account and getmetatable(shared) == Account)
    assert(#squares == 2 and squares[2] == 4 and squares[5] == 10 and next(shared) == "sum")
    assert(select(2, xpcall(error, function(e) return e .. "!" end, "no", 0)) == "no!")
end

local Case = troupe.behaviour("Case", {
    needs = { "proximity", "rays", "input", "xr" },
    properties = { name = "" },
    state = { bag = {}, names = "", passed = false },
})

function Case:update()
    for name in pairs(cases) do
        self.names = self.names .. name .. " "
    end
    if self.world:steps() == 2 then
        cases[self.name](self)
        self.passed = true
    end
end
