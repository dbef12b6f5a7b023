-- Scripted types for the suite, with every kind of field and callback.

local sums = require("sums")

troupe.message("Nudge", { by = vec3(0, 1, 0), why = "", who = { type = "actor" } })
troupe.message("Nudged", { times = { type = "integer" } })

local Census = troupe.subsystem("census", { properties = { rate = 1 }, state = { steps = 0 } })

function Census:phase(phase)
    self.steps = self.steps + (phase == "late" and self.rate or 0)
end

local Drifter = troupe.behaviour("Drifter", {
    needs = { "Hierarchy", "census" },
    properties = {
        speed = { default = 1, min = 0, published = true },
        friend = { type = "actor" },
        litter = { type = "prefab" },
        picture = { type = "file" },
        tint = color("#808080"),
        turn = quat(0, 10, 0),
        mood = { type = { "calm", "wild" } },
    },
    state = {
        trail = {}, reasons = { type = "map of integer" }, timer = { type = "ticket" }, seen = "",
    },
    sends = { "Nudged" },
})

function Drifter:start()
    if not self:restored() and self.friend then
        self:listen(self.friend, "Damage")
    end
end

function Drifter:update(dt)
    local hierarchy = self.actor:get("Hierarchy")
    hierarchy:set_pose(hierarchy.position + self.turn * vec3(dt * self.speed), self.turn)
    table.insert(self.trail, { at = hierarchy.position, size = sums.total(self.reasons) })
    if #self.trail > 3 then
        table.remove(self.trail, 1)
    end
    self.seen = ("%s %s %s"):format(self.picture, self.tint, self.mood)
end

function Drifter.handles:Nudge(nudge)
    self.reasons[nudge.why] = (self.reasons[nudge.why] or 0) + 1
    self.actor:send("Nudged", { times = sums.total(self.reasons) })
    if nudge.why ~= "again" then
        self.timer = self.actor:send_after(0.2, "Nudge", { why = "again", by = nudge.by * 2 })
    elseif self.friend then
        self.friend:send("Damage", { amount = nudge.by:length() })
    end
end

function Drifter.listens:Damage(damage)
    self.speed = self.speed + damage.amount
end

local Shield = troupe.behaviour("Shield", {
    needs = { "Health" }, phase = "late", state = { n = 0 },
})

function Shield.wraps:Damage(damage, next)
    self.n = self.n + 1
    next({ amount = damage.amount / self.n })
end
