-- Gives the results of random calls, some of them faulty, to the functions that Troupe replaces.

local pieces = {
    "a", "b", ".", "%a", "%d", "%", "[ab]", "[^a]", "[a-", "[]]", "*", "+", "-", "?",
    "(", ")", "()",
    "%1", "%b()", "%b", "%f[a]", "%f", "^", "$", " ",
}

return function(seed)
    local lines = {}
    local function pick(count)
        seed = (seed * 1103515245 + 12345) % 2147483648
        return seed // 65536 % count + 1
    end
    local function note(succeeded, ...)
        local parts = table.pack(...)
        for index = 1, parts.n do
            parts[index] = tostring(parts[index])
        end
        lines[#lines + 1] = succeeded and table.concat(parts, " ") or "error"
    end
    for _ = 1, 100 do
        local subject, pattern, list = "", "", {}
        for index = 1, pick(9) - 1 do
            local at = pick(7)
            subject = subject .. ("aab1( )"):sub(at, at)
            list[index] = pick(20)
        end
        for _ = 1, pick(6) - 1 do
            pattern = pattern .. pieces[pick(#pieces)]
        end
        note(pcall(string.find, subject, pattern, pick(13) - 6, pick(4) == 1))
        note(pcall(string.match, subject, pattern))
        note(pcall(string.gsub, subject, pattern, "<%0>"))
        note(pcall(function() return subject:gmatch(pattern)() end))
        note(pcall(table.remove, list, pick(11) - 1))
        note(pcall(table.insert, list, pick(11) - 1, 7))
        note(pcall(table.concat, list, ",", pick(3), pick(9) - 1))
        table.sort(list, pick(2) == 1 and function(a, b) return a > b end or nil)
        note(true, table.unpack(table.move(list, pick(3), pick(6), pick(3)), 1, 9))
    end
    return table.concat(lines, "\n")
end
