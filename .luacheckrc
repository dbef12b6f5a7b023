-- Scripts get these globals, and do without the libraries that reach outside the world.
std = "lua54"
read_globals = { "troupe", "vec2", "vec3", "vec4", "quat", "color" }
not_globals = { "coroutine", "debug", "io", "os", "package" }
-- A callback need not use `self`.
self = false
max_line_length = 100

-- These two define what other scripts use. The first has only declarations.
files["src/script/api.lua"] = {
    globals = { "troupe", "vec2", "vec3", "vec4", "quat", "color" },
    unused_args = false,
    ignore = { "241" },
}
files["src/script/tables.lua"] = { globals = { "table", "xpcall" } }
