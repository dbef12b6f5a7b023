-- A failed assertion logs an error, and a run that has logged an error exits with 1.

local HopTest = troupe.behaviour("HopTest", {
    state = { highest = 0, landings = 0, done = false },
})

function HopTest:start()
    self.actor:send("Kick")
end

function HopTest:update()
    self.highest = math.max(self.highest, self.actor:value("position.y"))
end

function HopTest.handles:Landed()
    self.landings = self.landings + 1
end

function HopTest.handles:Timeout()
    assert(math.abs(self.highest - 1.27) < 0.1, "the box rose to " .. self.highest)
    assert(self.landings == 1, "the box landed " .. self.landings .. " times")
    self.world:log("info", "passed: a kicked box rises and lands once")
    self.done = true
end

function HopTest:stop()
    assert(self.done, "the run ended before the test did")
end
