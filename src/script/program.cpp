#include "program.hpp"

#include "bytecode.hpp"
#include "conversion.hpp"
#include "machine.hpp"
#include "sealing.hpp"
#include "vectors.hpp"

#include <troupe/ext/dynamic_types.hpp>
#include <troupe/ext/files.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::script {

namespace {

/// Indexed by `Callback::Role`.
constexpr std::array role_names{"start", "update", "stop", "phase", "handles", "wraps", "listens"};
constexpr std::size_t first_method_role = 4;

/// "lib.maths" and "lib/maths" both name "lib/maths.lua". No name can leave a script's folder.
std::string file_for_module(std::string_view name) {
    std::string file{name.substr(0, name.size() - (name.ends_with(".lua") ? 4 : 0))};
    std::ranges::replace(file, '.', '/');
    if (file.empty() || file.starts_with('/') || file.ends_with('/') ||
        file.find("//") != file.npos ||
        file.find_first_of(std::string_view{"\\:\0", 3}) != file.npos) {
        throw Error{fmt::format(
            R"("{}" cannot name a script; write a name such as "util" or "lib.util")", name)};
    }
    return file + ".lua";
}

void mention_files(const CompiledFunction& function, ext::ScriptFiles& files) {
    constexpr std::size_t longest_name = 200;
    for (const std::string& text : function.constants) {
        if (text.size() <= longest_name && text.find('.') != text.npos &&
            text.find('\0') == text.npos) {
            files.mention(text);
        }
    }
    for (const CompiledFunction& inner : function.inner) {
        mention_files(inner, files);
    }
}

/// Like `value_at`, but a rotation or a colour becomes a declaration of a field of that type.
Value fields_at(lua_State* lua, int table) {
    Value fields = value_at(lua, table, ext::field_type_of<std::map<std::string, Value>>());
    auto* entries = std::get_if<Value::Map>(&fields.data());
    const int top = lua_gettop(lua);
    for (std::size_t index = 0; entries != nullptr && index < entries->size();
         ++index, lua_settop(lua, top)) {
        auto& [name, declared] = (*entries)[index];
        const bool is_long_form = lua_getfield(lua, table, name.c_str()) == LUA_TTABLE &&
                                  declared.find("default") != nullptr;
        if (is_long_form) {
            lua_getfield(lua, -1, "default");
        }
        const auto* vector = held_at<Vector>(lua, -1);
        if (vector != nullptr && vector->form <= Vector::Form::quat &&
            declared.find("type") == nullptr) {
            declared = is_long_form ? declared : Value::Map{{"default", declared}};
            std::get<Value::Map>(declared.data())
                .emplace_back("type", vector->form == Vector::Form::quat ? "quat" : "color");
        }
    }
    return fields;
}

Value details_at(lua_State* lua, int table) {
    Value details = value_at(lua, table, ext::field_type_of<std::map<std::string, Value>>());
    if (auto* entries = std::get_if<Value::Map>(&details.data())) {
        for (auto& [key, value] : *entries) {
            if (key == "properties" || key == "state") {
                lua_getfield(lua, table, key.c_str());
                value = fields_at(lua, lua_gettop(lua));
                lua_pop(lua, 1);
            }
        }
    }
    return details;
}

/// A type's table has this `__index` while the script loads, for the sake of a misspelt "handles".
int hint_at_role(lua_State* lua) {
    if (lua_type(lua, 2) == LUA_TSTRING) {
        const std::string_view key = text_at(lua, 2);
        if (const std::string hint =
                hint_for(key, {role_names.begin() + first_method_role, role_names.end()});
            hint.starts_with("; did")) {
            throw Error{fmt::format(R"(a type has no "{}"{})", key, hint)};
        }
    }
    return 0;
}

void add_callback(lua_State* lua, Declaration& type, std::size_t role, const std::string& message) {
    if (!lua_isfunction(lua, -1)) {
        throw ScriptError{type.line,
                          fmt::format("{}.{}{} must be a function", type.name, role_names.at(role),
                                      message.empty() ? "" : '.' + message)};
    }
    Line line = place_of_function(lua, -1);
    type.callbacks.push_back({static_cast<Callback::Role>(role), message, std::move(line),
                              luaL_ref(lua, LUA_REGISTRYINDEX)});
}

void find_callbacks(lua_State* lua, Declaration& type) {
    const int table = lua_gettop(lua) + 1;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, type.table);
    for (std::size_t role = 0; role < role_names.size(); ++role, lua_settop(lua, table)) {
        if (lua_getfield(lua, table, role_names.at(role)) == LUA_TNIL) {
            continue;
        }
        if (role < first_method_role) {
            add_callback(lua, type, role, {});
            continue;
        }
        if (!lua_istable(lua, -1)) {
            throw ScriptError{
                type.line,
                fmt::format(
                    "write a function for each message, as in function {}.{}:Damage(message)",
                    type.name, role_names.at(role))};
        }
        push_contents(lua, -1);
        for (const std::string& message : names_in(lua, -1)) {
            lua_getfield(lua, -1, message.c_str());
            add_callback(lua, type, role, message);
        }
    }
    lua_pop(lua, 1);
}

}  // namespace

class LoadedPrograms::Loader {
public:
    /// `growing` and `files` are null, except the first time that a program runs.
    Loader(const Program& program, Program* growing, ext::ScriptFiles* files)
        : program_{program}, growing_{growing}, files_{files} {}

    std::vector<Declaration> run(Machine& machine) {
        machine.programs.loader = this;
        machine.run({.mode = Mode::loading}, [this](lua_State* lua) { run_files(lua); });
        return std::move(declarations_);
    }

    static Loader& of(lua_State* lua, const char* otherwise) {
        if (Machine& machine = Machine::of(lua); machine.mode() == Mode::loading) {
            return *machine.programs.loader;
        }
        throw Error{otherwise};
    }

    void require(lua_State* lua, std::string_view name) {
        if (growing_ != nullptr && !program_.files[open_.back()].required.contains(name)) {
            const std::string wanted = file_for_module(name);
            std::optional<ext::ScriptFile> file =
                files_->read(program_.files[open_.back()], wanted);
            file = file ? file : files_->read(program_.files[open_.front()], wanted);
            if (!file) {
                throw Error{fmt::format(
                    R"(there is no script "{}" beside this one, or beside the scene)", wanted)};
            }
            const std::size_t index = growing_->add(std::move(*file));
            growing_->files[open_.back()].required.emplace(name, index);
        }
        const auto& required = program_.files[open_.back()].required;
        if (!required.contains(name)) {
            throw Error{fmt::format(R"(there is no script "{}")", name)};
        }
        push_result(lua, required.find(name)->second);
    }

    template <Declaration::Of Kind>
    static int declare(lua_State* lua) {
        Loader& loader = of(lua, "a type can be declared only while its script loads");
        Declaration type{Kind, std::string{text_at(lua, 1)},
                         running_line(lua, Machine::of(lua).chunks), Value::Map{}};
        if (!lua_isnoneornil(lua, 2)) {
            luaL_checktype(lua, 2, LUA_TTABLE);
            type.details =
                Kind == Declaration::Of::message ? fields_at(lua, 2) : details_at(lua, 2);
        }
        lua_newtable(lua);
        for (const char* role : std::span{role_names}.subspan(first_method_role)) {
            lua_newtable(lua);
            lua_setfield(lua, -2, role);
        }
        lua_newtable(lua);
        add_functions(lua, {{"__index", guarded<hint_at_role>}});
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        type.table = luaL_ref(lua, LUA_REGISTRYINDEX);
        loader.declarations_.push_back(std::move(type));
        return Kind == Declaration::Of::message ? 0 : 1;
    }

private:
    void run_files(lua_State* lua) {
        lua_newtable(lua);
        results_ = luaL_ref(lua, LUA_REGISTRYINDEX);
        for (std::size_t index = 0; index < program_.listed; ++index) {
            push_result(lua, index);
            lua_pop(lua, 1);
        }
        // Sealing is not counted, since it visits tables in an order that differs between runs.
        const Budget::Free free{Budget::of(lua)};
        lua_newtable(lua);
        for (const Declaration& type : declarations_) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, type.table);
            lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
        }
        seal_all(lua);
        for (Declaration& type : declarations_) {
            find_callbacks(lua, type);
        }
        luaL_unref(lua, LUA_REGISTRYINDEX, results_);
    }

    /// Runs a file unless it has run, and pushes what it returned.
    void push_result(lua_State* lua, std::size_t index) {
        if (std::ranges::count(open_, index) > 0) {
            throw Error{fmt::format("{} requires itself, directly or through other scripts",
                                    program_.files[index].chunk)};
        }
        const auto key = static_cast<lua_Integer>(index);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, results_);
        if (lua_rawgeti(lua, -1, key) == LUA_TNIL) {
            lua_pop(lua, 1);
            compile(lua, program_.files[index]);
            run_file(lua, index);
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, -3, key);
        }
        lua_remove(lua, -2);
    }

    void run_file(lua_State* lua, std::size_t index) {
        open_.push_back(index);
        // A script may catch the error, and go on.
        const std::unique_ptr<Loader, void (*)(Loader*)> closing{
            this, [](Loader* self) { self->open_.pop_back(); }};
        lua_call(lua, 0, 1);
        if (lua_isnil(lua, -1)) {
            lua_pushboolean(lua, 1);
            lua_replace(lua, -2);
        }
    }

    void compile(lua_State* lua, const Program::File& file) {
        Machine::of(lua).chunks[file.chunk] = file.shown;
        // A first line such as "#!/usr/bin/env lua" is skipped, as Lua itself does.
        load_chunk(lua, file.text.starts_with('#') ? "--" + file.text : file.text, file.chunk);
        const CompiledFunction compiled = CompiledFunction::at(lua, -1);
        for (const CompiledFunction& function : compiled.inner) {
            if (const auto assigned = function.assignments(); !assigned.empty()) {
                throw ScriptError{{file.chunk, assigned.front().line},
                                  assignment_refusal(assigned.front().name)};
            }
        }
        if (files_ != nullptr) {
            mention_files(compiled, *files_);
        }
    }

    const Program& program_;
    Program* growing_;
    ext::ScriptFiles* files_;
    std::vector<Declaration> declarations_;
    /// The files that are running, outermost first.
    std::vector<std::size_t> open_;
    /// A reference to a table of what each file has returned.
    int results_ = LUA_NOREF;
};

std::size_t Program::add(ext::ScriptFile file) {
    if (const auto known = std::ranges::find(files, file.path, &File::path); known != files.end()) {
        return known - files.begin();
    }
    // Lua cuts a longer name short in its messages.
    constexpr std::size_t longest_name = 50;
    std::string name = ext::name_of(ext::path_of(file.path).filename()).substr(0, longest_name);
    std::ranges::replace(name, ':', '_');
    std::string chunk = name;
    for (int number = 2; chunk == "troupe" || std::ranges::count(files, chunk, &File::chunk) > 0;
         ++number) {
        chunk = fmt::format("{} ({})", name, number);
    }
    files.push_back({std::move(file), std::move(chunk)});
    return files.size() - 1;
}

const ScriptedType* scripted_type_of(const meta::BehaviourDescription& type) {
    return std::any_cast<ScriptedType>(ext::attachment_of(type));
}

const std::vector<Declaration>& LoadedPrograms::load_first(Machine& machine,
                                                           const std::shared_ptr<Program>& program,
                                                           ext::ScriptFiles& files) {
    return (loaded_[program.get()] = {program,
                                      Loader{*program, program.get(), &files}.run(machine)})
        .declarations;
}

void LoadedPrograms::load(Machine& machine, const std::shared_ptr<const Program>& program) {
    if (!loaded_.contains(program.get())) {
        loaded_[program.get()] = {program, Loader{*program, nullptr, nullptr}.run(machine)};
    }
}

int require_script(lua_State* lua) {
    try {
        LoadedPrograms::Loader::of(
            lua, "call require at the top of the script, and keep the result in a local")
            .require(lua, text_at(lua, 1));
        return 1;
    } catch (const ScriptError& error) {
        // The error keeps its own place, in the file that was required.
        push_text(lua,
                  fmt::format("{}:{}: {}", error.line().chunk, error.line().number, error.text()));
        return lua_error(lua);
    }
}

void add_declaring_functions(lua_State* lua) {
    using Loader = LoadedPrograms::Loader;
    add_functions(lua, {{"behaviour", guarded<Loader::declare<Declaration::Of::behaviour>>},
                        {"behavior", guarded<Loader::declare<Declaration::Of::behaviour>>},
                        {"subsystem", guarded<Loader::declare<Declaration::Of::subsystem>>},
                        {"message", guarded<Loader::declare<Declaration::Of::message>>}});
}

}  // namespace troupe::script
