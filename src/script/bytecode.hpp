#pragma once

// Lua has no call that tells which names a function reads or assigns, so this reads them from what
// `lua_dump` writes. That format is the same in every release of 5.4.

#include "stack.hpp"

#include <optional>

namespace troupe::script {

/// A function as Lua 5.4 has compiled it.
struct CompiledFunction {
    struct Upvalue {
        /// The upvalue is a local of the enclosing function, and not one of that function's
        /// upvalues.
        bool is_local;
        std::uint8_t index;
        std::string name{};
    };
    struct Assignment {
        std::uint8_t upvalue;
        std::string name;
        std::uint32_t line;
    };
    /// A global that is read, and the key that is then read from it, which may be empty.
    struct GlobalUse {
        std::string name;
        std::string key;
    };

    /// Reads the Lua function at that index.
    static CompiledFunction at(lua_State* lua, int index);

    /// Where the function, or a function inside it, assigns to one of its upvalues.
    [[nodiscard]] std::vector<Assignment> assignments() const;
    /// For a main chunk. A use of the table of globals itself is listed as "_ENV".
    [[nodiscard]] std::vector<GlobalUse> globals() const;

    std::vector<std::uint32_t> code;
    /// The line of each instruction.
    std::vector<std::uint32_t> lines;
    /// A constant that is not a string is empty.
    std::vector<std::string> constants;
    std::vector<Upvalue> upvalues;
    std::vector<CompiledFunction> inner;
};

}  // namespace troupe::script
