troupe.message("Jammed", { heat = 0 })

local Overheat = troupe.behaviour("Overheat", {
    doc = "Jams a weapon that is fired too often.",
    needs = { "Weapon" },
    properties = { cooling = { default = 0.5, min = 0, doc = "Heat lost per second" } },
    state = { heat = 0 },
    sends = { "Jammed" },
})

function Overheat:update(dt)
    self.heat = math.max(0, self.heat - self.cooling * dt)
end

function Overheat.wraps:Fire(shot, next)
    if self.heat >= 3 then
        self.actor:send("Jammed", { heat = self.heat })
    elseif next(shot) then
        self.heat = self.heat + 1
    end
end

function Overheat.handles:Reload()
    self.heat = 0
end
