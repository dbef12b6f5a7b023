---@meta
-- What scripts can use, for the Lua language server. `troupe schema --lua` writes this file.

---@class troupe.Vector
local Vector = {}

---@return number
function Vector:length() end

---@param other troupe.Vector
---@return number
function Vector:distance(other) end

---@param other troupe.Vector
---@return number
function Vector:dot(other) end

--- A vector of length 0 stays as it is.
---@return self
function Vector:normalized() end

--- A rotation takes the shorter way round.
---@param other troupe.Vector
---@param share number
---@return self
function Vector:lerp(other, share) end

--- A copy with one part changed.
---@param part "x"|"y"|"z"|"w"|"r"|"g"|"b"
---@param value number
---@return self
function Vector:with(part, value) end

---@class vec2: troupe.Vector
---@field x number
---@field y number
---@operator add(vec2|number): vec2
---@operator sub(vec2|number): vec2
---@operator mul(vec2|number): vec2
---@operator div(vec2|number): vec2
---@operator unm: vec2

--- From each part, or from one number for all.
---@param ... any
---@return vec2
function vec2(...) end

---@class vec3: troupe.Vector
---@field x number
---@field y number
---@field z number
---@field cross fun(self: vec3, other: vec3): vec3
---@field look_rotation fun(self: vec3): quat # The rotation that points -Z this way
---@operator add(vec3|number): vec3
---@operator sub(vec3|number): vec3
---@operator mul(vec3|number): vec3
---@operator div(vec3|number): vec3
---@operator unm: vec3

--- From each part, or from one number for all.
---@param ... any
---@return vec3
function vec3(...) end

---@class vec4: troupe.Vector
---@field x number
---@field y number
---@field z number
---@field w number
---@operator add(vec4|number): vec4
---@operator sub(vec4|number): vec4
---@operator mul(vec4|number): vec4
---@operator div(vec4|number): vec4
---@operator unm: vec4

--- From each part, or from one number for all.
---@param ... any
---@return vec4
function vec4(...) end

---@class color: troupe.Vector
---@field r number
---@field g number
---@field b number
---@operator add(color|number): color
---@operator sub(color|number): color
---@operator mul(color|number): color
---@operator div(color|number): color
---@operator unm: color

--- From r, g and b, or from "#rrggbb".
---@param ... any
---@return color
function color(...) end

---@class quat: troupe.Vector
---@field x number
---@field y number
---@field z number
---@field w number
---@field inverse fun(self: quat): quat
---@field degrees fun(self: quat): vec3 # Pitch, yaw and roll
---@operator mul(quat): quat
---@operator mul(vec3): vec3

--- From pitch, yaw and roll in degrees; from an axis and degrees; or from x, y, z and w.
---@param ... any
---@return quat
function quat(...) end

---@class troupe.Ticket
---@field active fun(self: troupe.Ticket): boolean
---@field cancel fun(self: troupe.Ticket)

---@class troupe.Prefab
---@field name fun(self: troupe.Prefab): string

---@class troupe.Random
---@field uniform fun(self: troupe.Random, low?: number, high?: number): number
---@field integer fun(self: troupe.Random, low: integer, high: integer): integer

---@alias troupe.Next fun(message?: table): boolean

---@class troupe.Actor
local Actor = {}

---@return boolean
function Actor:alive() end

--- Whether the actor's region has unloaded it.
---@return boolean
function Actor:away() end

---@return integer
function Actor:id() end

---@return integer
function Actor:lane() end

---@return string
function Actor:name() end

---@param name string
function Actor:set_name(name) end

---@return string
function Actor:path() end

---@return troupe.Actor?
function Actor:parent() end

---@return troupe.Actor[]
function Actor:children() end

--- Follows a path such as "/player/gun", "../barrel" or "@world".
---@param path string
---@return troupe.Actor?
function Actor:find(path) end

---@param parent troupe.Actor?
---@param keep_world? boolean
function Actor:set_parent(parent, keep_world) end

---@param tag string
---@return boolean
function Actor:has_tag(tag) end

---@return string[]
function Actor:tags() end

---@param tag string
function Actor:add_tag(tag) end

---@param tag string
function Actor:remove_tag(tag) end

--- The behaviour of that type, or nil.
---@generic T
---@param type `T`
---@return T
function Actor:get(type) end

---@param type string
---@return boolean
function Actor:has(type) end

---@generic T
---@param type `T`
---@return T
function Actor:add(type) end

---@param type string
function Actor:remove(type) end

--- Writes a property such as "Health.max" or "position.y".
---@param property string
---@param value any
function Actor:set(property, value) end

---@param property string
---@return any
function Actor:value(property) end

--- Gives nil if the actor lacks the behaviour.
---@param type string
---@param field string
---@return any
function Actor:peek(type, field) end

function Actor:destroy() end

---@param message troupe.MessageName|table
---@param fields? table
---@param route? "self"|"up"|"down"
function Actor:send(message, fields, route) end

---@param seconds number
---@param message troupe.MessageName|table
---@param fields? table
---@return troupe.Ticket
function Actor:send_after(seconds, message, fields) end

--- Delivers the message now.
---@param message troupe.MessageName|table
---@param fields? table
---@return boolean handled
---@return table answer
function Actor:call(message, fields) end

---@class troupe.SpawnOptions
---@field name? string
---@field parent? troupe.Actor
---@field position? vec3|number[]
---@field rotation? quat|number[]
---@field tags? string[]
---@field lane? string

---@class troupe.World
local World = {}

--- Takes a prefab, a prefab's name or a list of behaviours.
---@param what troupe.Prefab|string|string[]
---@param options? troupe.SpawnOptions
---@param prepare? fun(actor: troupe.Actor)
---@return troupe.Actor
function World:spawn(what, options, prepare) end

---@param prefab troupe.Prefab|string
---@param count integer
---@param options? troupe.SpawnOptions
---@param prepare? fun(actor: troupe.Actor, index: integer)
---@return troupe.Actor[]
function World:spawn_many(prefab, count, options, prepare) end

---@param path string
---@return troupe.Actor?
function World:find(path) end

---@return troupe.Actor[]
function World:roots() end

---@param message troupe.MessageName|table
---@param fields? table
---@param tag? string
function World:broadcast(message, fields, tag) end

---@param actor troupe.Actor
---@param message troupe.MessageName|table
---@param fields? table
function World:post(actor, message, fields) end

---@param name troupe.MessageName
---@param fields? table
---@return table
function World:message(name, fields) end

---@param paused? boolean
function World:pause(paused) end

---@return boolean
function World:paused() end

function World:quit() end

---@return boolean
function World:quitting() end

---@return integer
function World:steps() end

---@return number
function World:time() end

---@return number
function World:steps_per_second() end

---@return troupe.Random
function World:random() end

---@generic T
---@param name `T`
---@return T
function World:subsystem(name) end

---@param severity "info"|"warning"|"error"
---@param text any
function World:log(severity, text) end

---@class troupe.Behaviour
---@field actor troupe.Actor
---@field world troupe.World
---@field enabled boolean
local Behaviour = {}

--- The message goes to the function under `listens`, or else under `handles`.
---@param other troupe.Actor
---@param message troupe.MessageName
---@return troupe.Ticket
function Behaviour:listen(other, message) end

---@return troupe.Actor?
function Behaviour:sender() end

--- Whether the behaviour came from a save.
---@return boolean
function Behaviour:restored() end

---@return boolean
function Behaviour:dormant() end

---@class troupe.Scripted: troupe.Behaviour
---@field handles troupe.Handlers
---@field listens troupe.Handlers
---@field wraps troupe.Wrappers
---@field [string] any

---@class troupe.Declaration
---@field doc? string
---@field needs? string[]
---@field properties? table<string, any>
---@field state? table<string, any>
---@field sends? troupe.MessageName[]
---@field phase? "input"|"update"|"physics"|"late"
---@field before? string[]
---@field after? string[]
---@field gizmos? table<string, string>[]

troupe = { vec2 = vec2, vec3 = vec3, vec4 = vec4, quat = quat, color = color }

---@generic T
---@param name `T`
---@param declaration? troupe.Declaration
---@return T|troupe.Scripted
function troupe.behaviour(name, declaration) end

---@generic T
---@param name `T`
---@param declaration? troupe.Declaration
---@return T|troupe.Scripted
function troupe.subsystem(name, declaration) end

---@param name string
---@param fields? table<string, any>
function troupe.message(name, fields) end
