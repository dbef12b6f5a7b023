#pragma once

#include "script_error.hpp"

#include <troupe/ext/language.hpp>

#include <map>
#include <memory>

namespace troupe::script {

class Machine;

/// Scripts that were loaded together, as text. Each machine runs them once, with the same result.
struct Program {
    struct File : ext::ScriptFile {
        std::string chunk;
        /// The index of the file that each call of `require` has found.
        std::map<std::string, std::size_t, std::less<>> required{};
    };

    /// The first `listed` files are those that the scene names.
    std::vector<File> files;
    std::size_t listed = 0;

    /// Adds a file unless it is there, and returns its index.
    std::size_t add(ext::ScriptFile file);
};

/// What a scripted type keeps with its description.
struct ScriptedType {
    std::shared_ptr<const Program> program;
    /// Its index among the program's declarations.
    std::size_t index;
};
/// Null for any other type.
const ScriptedType* scripted_type_of(const meta::BehaviourDescription& type);

/// A function that the engine calls.
struct Callback {
    enum class Role : std::uint8_t { start, update, stop, phase, handles, wraps, listens };

    Role role;
    /// For the last three roles.
    std::string message;
    Line line;
    /// A reference to the function.
    int function;
};

/// A call of `troupe.behaviour`, `troupe.subsystem` or `troupe.message`.
struct Declaration {
    using Of = ext::Declared;

    Of of;
    std::string name;
    Line line;
    /// The call's table.
    Value details;
    /// A reference to the table that has the type's functions.
    int table = LUA_NOREF;
    /// In an order that depends only on their names.
    std::vector<Callback> callbacks{};
};

/// The programs that one machine has run.
class LoadedPrograms {
public:
    /// Runs a new program for the first time, and adds the files that it requires. Throws
    /// `ScriptError`.
    const std::vector<Declaration>& load_first(Machine& machine,
                                               const std::shared_ptr<Program>& program,
                                               ext::ScriptFiles& files);
    /// Runs a program, unless the machine has done so.
    void load(Machine& machine, const std::shared_ptr<const Program>& program);
    [[nodiscard]] const Declaration& declaration_of(const ScriptedType& type) const {
        return loaded_.at(type.program.get()).declarations[type.index];
    }

    /// The program that is running its files. It is valid only in `Mode::loading`.
    class Loader;
    Loader* loader = nullptr;

private:
    struct Loaded {
        std::shared_ptr<const Program> program;
        std::vector<Declaration> declarations;
    };

    std::map<const Program*, Loaded> loaded_;
};

int require_script(lua_State* lua);
/// Adds `behaviour`, `subsystem` and `message` to the table on top of the stack.
void add_declaring_functions(lua_State* lua);

}  // namespace troupe::script
