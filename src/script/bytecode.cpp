#include "bytecode.hpp"

#include <troupe/ext/bytes.hpp>

#include <map>

namespace troupe::script {

namespace {

static_assert(LUA_VERSION_NUM == 504);

struct Instruction {
    enum class Op : std::uint8_t {
        get_upvalue = 9,
        set_upvalue = 10,
        get_global = 11,
        get_field = 14
    };

    explicit Instruction(std::uint32_t bits)
        : op{static_cast<Op>(bits & 0x7FU)},
          a{static_cast<std::uint8_t>(bits >> 7U)},
          b{static_cast<std::uint8_t>(bits >> 16U)},
          c{static_cast<std::uint8_t>(bits >> 24U)} {}

    Op op;
    std::uint8_t a;
    std::uint8_t b;
    std::uint8_t c;
};

class DumpReader {
public:
    explicit DumpReader(std::string_view bytes) : in_{bytes} {
        // The signature, the version and the sizes, two sample numbers, and the count of upvalues.
        in_.take(15 + sizeof(lua_Integer) + sizeof(lua_Number) + 1);
    }

    CompiledFunction function() {
        CompiledFunction read;
        text();
        const auto first_line = static_cast<std::uint32_t>(count());
        count();
        in_.take(3);
        repeat([&] { read.code.push_back(in_.plain<std::uint32_t>()); });
        repeat([&] { read.constants.push_back(constant()); });
        repeat([&] {
            const std::string_view bytes = in_.take(3);
            read.upvalues.push_back({bytes[0] != 0, static_cast<std::uint8_t>(bytes[1])});
        });
        repeat([&] { read.inner.push_back(function()); });
        read.lines = lines(first_line);
        repeat([&] {
            text();
            count();
            count();
        });
        std::size_t named = 0;
        repeat([&] { read.upvalues.at(named++).name = text(); });
        return read;
    }

private:
    /// Seven bits to a byte, highest first. The last byte has its top bit set.
    std::size_t count() {
        for (std::size_t number = 0;;) {
            const auto byte = in_.plain<std::uint8_t>();
            number = (number << 7U) | (byte & 0x7FU);
            if (byte >= 0x80) {
                return number;
            }
        }
    }

    void repeat(const auto& read_one) {
        for (std::size_t left = count(); left > 0; --left) {
            read_one();
        }
    }

    std::string text() {
        const std::size_t size = count();
        return std::string{in_.take(size == 0 ? 0 : size - 1)};
    }

    std::string constant() {
        const unsigned type = in_.plain<std::uint8_t>() & 0x0FU;
        in_.take(type == LUA_TNUMBER ? sizeof(lua_Number) : 0);
        return type == LUA_TSTRING ? text() : "";
    }

    /// Each instruction has a small step from the line before, unless its line is listed in full.
    std::vector<std::uint32_t> lines(std::uint32_t line) {
        const std::string_view steps = in_.take(count());
        std::map<std::size_t, std::size_t> listed;
        repeat([&] {
            const std::size_t instruction = count();
            listed[instruction] = count();
        });
        std::vector<std::uint32_t> all;
        for (const char step : steps) {
            const auto full = listed.find(all.size());
            line = full != listed.end() ? full->second : line + static_cast<signed char>(step);
            all.push_back(line);
        }
        return all;
    }

    ext::ByteReader in_;
};

}  // namespace

CompiledFunction CompiledFunction::at(lua_State* lua, int index) {
    std::string bytes;
    lua_pushvalue(lua, index);
    lua_dump(
        lua,
        [](lua_State* /*lua*/, const void* part, std::size_t size, void* all) {
            static_cast<std::string*>(all)->append(static_cast<const char*>(part), size);
            return 0;
        },
        &bytes, 0);
    lua_pop(lua, 1);
    return DumpReader{bytes}.function();
}

std::vector<CompiledFunction::Assignment> CompiledFunction::assignments() const {
    std::vector<Assignment> all;
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (const Instruction each{code[at]}; each.op == Instruction::Op::set_upvalue) {
            all.push_back({each.b, upvalues.at(each.b).name, lines.at(at)});
        }
    }
    for (const CompiledFunction& function : inner) {
        for (Assignment& assignment : function.assignments()) {
            if (const Upvalue& upvalue = function.upvalues.at(assignment.upvalue);
                !upvalue.is_local) {
                assignment.upvalue = upvalue.index;
                all.push_back(std::move(assignment));
            }
        }
    }
    return all;
}

std::vector<CompiledFunction::GlobalUse> CompiledFunction::globals() const {
    std::vector<GlobalUse> all;
    // The last instruction is a return.
    for (std::size_t at = 0; at + 1 < code.size(); ++at) {
        const Instruction each{code[at]};
        const Instruction next{code[at + 1]};
        if (each.op == Instruction::Op::get_upvalue) {
            all.push_back({"_ENV", ""});
        } else if (each.op == Instruction::Op::get_global) {
            const bool has_key = next.op == Instruction::Op::get_field && next.b == each.a;
            all.push_back({constants.at(each.c), has_key ? constants.at(next.c) : ""});
        }
    }
    return all;
}

}  // namespace troupe::script
