troupe.message("Kick")
troupe.message("Landed")

local Hop = troupe.behaviour("Hop", {
    doc = "Leaps when it is kicked, and says when it has landed.",
    needs = { "Hierarchy" },
    properties = { speed = { default = 5, min = 0, doc = "At take-off, in metres per second" } },
    state = { height = 0, velocity = 0 },
    sends = { "Landed" },
})

function Hop.handles:Kick()
    if self.height == 0 then
        self.velocity = self.speed
    end
end

function Hop:update(dt)
    if self.height == 0 and self.velocity == 0 then
        return
    end
    self.velocity = self.velocity - 9.81 * dt
    local rise = math.max(self.velocity * dt, -self.height)
    self.height = self.height + rise
    local hierarchy = self.actor:get("Hierarchy")
    hierarchy.position = hierarchy.position + vec3(0, rise, 0)
    if self.height == 0 then
        self.velocity = 0
        self.actor:send("Landed")
    end
end
