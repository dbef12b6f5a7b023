#include "expressions.hpp"

#include <troupe/ext/parallel.hpp>
#include <troupe/ext/text.hpp>

#include "bytecode.hpp"
#include "conversion.hpp"
#include "handles.hpp"
#include "scripts.hpp"
#include "sealing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::script {

namespace {

constexpr std::array visible_globals{"math", "string", "tonumber", "tostring", "vec2",
                                     "vec3", "vec4",   "quat",     "color"};

/// The names in `math` and in `string`, by library.
const std::map<std::string, std::vector<std::string>>& library_names() {
    static const auto names = [] {
        std::map<std::string, std::vector<std::string>> all{{"math", {}}, {"string", {}}};
        Machine{nullptr, {}}.run({.mode = Mode::loading}, [&all](lua_State* lua) {
            for (auto& [library, own] : all) {
                lua_getglobal(lua, library.c_str());
                push_contents(lua, -1);
                own = names_in(lua, -1);
            }
        });
        return all;
    }();
    return names;
}

/// Throws `ScriptError`. It runs nothing, so a bare state will do.
CompiledFunction parse(const std::string& source) {
    const std::unique_ptr<lua_State, void (*)(lua_State*)> lua{luaL_newstate(), lua_close};
    const ext::ClassicLocale locale;
    load_chunk(lua.get(), source, "troupe");
    return CompiledFunction::at(lua.get(), -1);
}

const char* hint_at_operators(std::string_view text) {
    const auto has = [text](std::string_view part) { return text.find(part) != text.npos; };
    return has("!=")                            ? R"(; Lua writes "~=" for "!=")"
           : has("&&") || has("||") || has("!") ? R"(; Lua writes "and", "or" and "not")"
           : has(" = ")                         ? R"(; compare with "==")"
                                                : "";
}

void check_name(const CompiledFunction::GlobalUse& use, const std::vector<std::string>& own,
                const meta::MessageDescription* message) {
    if (use.name == "message" && message != nullptr && !use.key.empty() &&
        ext::find_field(*message, use.key) == nullptr) {
        throw Error{ext::no_such_field(*message, use.key)};
    }
    if (std::ranges::count(own, use.name) > 0) {
        return;
    }
    if (std::ranges::count(visible_globals, use.name) == 0) {
        std::vector<std::string> names = own;
        names.insert(names.end(), visible_globals.begin(), visible_globals.end());
        const std::string hint = hint_for(use.name, names);
        const bool is_field = message != nullptr && ext::find_field(*message, use.name) != nullptr;
        throw Error{fmt::format(R"(this expression has no name "{}"{})", use.name,
                                is_field ? fmt::format(R"(; did you mean "message.{}"?)", use.name)
                                : hint.starts_with("; did") ? hint
                                : use.name == "message"     ? "; no message sets it off"
                                                            : R"(; add it under "using")")};
    }
    if (use.name == "math" && use.key == "random") {
        throw Error{
            "an expression cannot change anything, and math.random changes the world's random "
            "stream"};
    }
    const auto library = use.key.empty() ? library_names().end() : library_names().find(use.name);
    if (library != library_names().end() && std::ranges::count(library->second, use.key) == 0) {
        throw Error{fmt::format(R"({} has no "{}"{})", use.name, use.key,
                                hint_for(use.key, library->second))};
    }
}

void check_parameter(const std::string& name) {
    constexpr std::string_view letters =
        "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    bool is_valid = name != "message" && name != "actor" && name != "_ENV" &&
                    name.find_first_not_of(letters) == name.npos;
    try {
        // Lua itself knows its keywords.
        parse("local " + (is_valid ? name : ""));
    } catch (const ScriptError&) {
        is_valid = false;
    }
    if (!is_valid) {
        throw Error{fmt::format(
            R"("{}" cannot be a name under "using"; write a word such as "speed" that is not "message", "actor" or one of Lua's own)",
            name)};
    }
}

class LuaExpression final : public ext::Expression {
public:
    LuaExpression(const std::string& text, std::vector<ext::Parameter> parameters)
        : Expression{text}, parameters_{std::move(parameters)} {
        source_ = "local actor, message";
        for (const ext::Parameter& parameter : parameters_) {
            source_ += ", " + parameter.name;
        }
        source_ += " = ...; return " + text;
        parse(source_);
    }

    [[nodiscard]] Value value(World& world, const ext::Scope& scope,
                              const meta::FieldType& type) const override {
        Value result;
        evaluate(world, scope, [&](lua_State* lua) { result = value_at(lua, -1, type); });
        return result;
    }

    [[nodiscard]] bool holds(World& world, const ext::Scope& scope) const override {
        bool result = false;
        evaluate(world, scope, [&](lua_State* lua) { result = lua_toboolean(lua, -1) != 0; });
        return result;
    }

private:
    void push_function(lua_State* lua) const {
        std::unordered_map<std::string, int>& known = Machine::of(lua).expressions;
        auto found = known.find(source_);
        if (found == known.end()) {
            const Budget::Free free{Budget::of(lua)};
            load_chunk(lua, source_, "troupe");
            found = known.emplace(source_, luaL_ref(lua, LUA_REGISTRYINDEX)).first;
        }
        lua_rawgeti(lua, LUA_REGISTRYINDEX, found->second);
    }

    void evaluate(World& world, const ext::Scope& scope, const auto& take) const try {
        ext::refuse_in_parallel_work("evaluate an expression");
        Scripts::machine_for(world, scope.actor)
            .run({.mode = Mode::reading, .actor = scope.actor}, [&](lua_State* lua) {
                luaL_checkstack(lua, static_cast<int>(parameters_.size()) + LUA_MINSTACK, nullptr);
                push_function(lua);
                push_actor(lua, scope.actor);
                std::optional<Loan> message;
                if (scope.type != nullptr) {
                    message.emplace(
                        push_message(lua, *scope.type, const_cast<void*>(scope.message)));
                } else {
                    lua_pushnil(lua);
                }
                for (std::size_t index = 0; index < parameters_.size(); ++index) {
                    push_value(lua, scope.values[index], *parameters_[index].type);
                }
                lua_call(lua, lua_gettop(lua) - 1, 1);
                take(lua);
            });
    } catch (const ScriptError& error) {
        throw Error{fmt::format(R"(in "{}": {})", text(), error.what())};
    }

    std::vector<ext::Parameter> parameters_;
    std::string source_;
};

}  // namespace

ext::SharedExpression compile_expression(const std::string& text,
                                         std::vector<ext::Parameter> parameters,
                                         const meta::MessageDescription* message) {
    std::vector<std::string> names{"actor"};
    if (message != nullptr) {
        names.emplace_back("message");
    }
    for (const ext::Parameter& parameter : parameters) {
        check_parameter(parameter.name);
        names.push_back(parameter.name);
    }
    try {
        // Compiled with no locals, each name is a global. The brackets allow only one value.
        const CompiledFunction compiled = parse("return " + text);
        parse("return (" + text + "\n)");
        if (!compiled.inner.empty()) {
            throw Error{"an expression cannot define a function; write a script for that"};
        }
        for (const CompiledFunction::GlobalUse& use : compiled.globals()) {
            check_name(use, names, message);
        }
        return std::make_shared<LuaExpression>(text, std::move(parameters));
    } catch (const ScriptError& error) {
        throw Error{
            fmt::format("this is not an expression: {}{}", error.text(), hint_at_operators(text))};
    }
}

}  // namespace troupe::script
