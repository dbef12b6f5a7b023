// Turns what scripts have declared into dynamic types.

#include "declarations.hpp"

#include "scripts.hpp"
#include "sealing.hpp"
#include "slips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace troupe::script {

namespace {

using Of = Declaration::Of;
using Role = Callback::Role;

template <class Description>
std::vector<std::string> names_of(const std::vector<const Description*>& types) {
    std::vector<std::string> names;
    names.reserve(types.size());
    for (const Description* type : types) {
        names.push_back(type->name);
    }
    return names;
}

void require_known(const std::vector<std::string>& known, const std::string& name, const char* kind,
                   const Line& line) {
    constexpr std::string_view stock = "troupe.";
    if (std::ranges::count(known, name.substr(name.starts_with(stock) ? stock.size() : 0)) == 0) {
        throw ScriptError{
            line, fmt::format(R"(there is no {} "{}"{})", kind, name, hint_for(name, known))};
    }
}

template <class T>
T detail_of(const Declaration& type, const char* key) try {
    const Value* value = type.details.find(key);
    return value != nullptr ? value->as<T>() : T{};
} catch (const Error& error) {
    throw Error{fmt::format(R"(in "{}" of {}, {})", key, type.name, error.what())};
}

const Value::Map& entries_of(const Value& table, std::string_view what) {
    const auto* entries = std::get_if<Value::Map>(&table.data());
    if (entries == nullptr) {
        throw Error{fmt::format("{} must be a table with names as its keys", what)};
    }
    return *entries;
}

Gizmo gizmo_of(const Value& table) {
    Gizmo gizmo;
    const std::map<std::string, std::string*> fields{
        {"radius", &gizmo.radius}, {"size", &gizmo.size},     {"length", &gizmo.length},
        {"angle", &gizmo.angle},   {"offset", &gizmo.offset}, {"axis", &gizmo.axis},
        {"min", &gizmo.min},       {"max", &gizmo.max},       {"value", &gizmo.value},
        {"when", &gizmo.when}};
    for (const auto& [key, value] : entries_of(table, R"(each of "gizmos")")) {
        if (key == "shape") {
            gizmo.shape = value.as<Gizmo::Shape>();
        } else if (const auto field = fields.find(key); field != fields.end()) {
            *field->second = value.as<std::string>();
        } else {
            throw Error{fmt::format(R"(a gizmo has no key "{}")", key)};
        }
    }
    return gizmo;
}

void bind_callback(ext::BehaviourBuilder& builder, const ScriptedType& type, std::size_t index,
                   const Callback& callback) {
    const auto run = [type, index](const ext::Instance& self, const Scripts::Arguments& arguments) {
        Scripts::run(type, index, self, arguments);
    };
    const auto plain = [run](const ext::Instance& self) { run(self, {}); };
    const auto handler = [run](const ext::Instance& self, const ext::Fields& message) {
        run(self, {.message = &message});
    };
    switch (callback.role) {
    case Role::start:
        builder.on_start(plain);
        break;
    case Role::stop:
        builder.on_stop(plain);
        break;
    case Role::update:
        builder.on_update([run](const ext::Instance& self, float dt) { run(self, {.dt = &dt}); });
        break;
    case Role::phase:
        if (!builder.definition().subsystem) {
            throw ScriptError{
                callback.line,
                R"(only a subsystem has a function "phase"; a behaviour declares phase = "late", for instance)"};
        }
        builder.subsystem([run](const ext::Instance& self, Phase phase, float dt) {
            run(self, {.phase = &phase, .dt = &dt});
        });
        break;
    case Role::handles:
        builder.handles(callback.message, handler);
        break;
    case Role::listens:
        builder.listens(callback.message, handler);
        break;
    case Role::wraps:
        builder.wraps(callback.message, [run](const ext::Instance& self, const ext::Fields& message,
                                              const std::function<bool()>& next) {
            run(self, {.message = &message, .next = &next});
        });
        break;
    }
}

class Declarer {
public:
    Declarer(ext::ScriptFiles& files, const Limits& limits, Registry& types)
        : files_{files}, machine_{nullptr, limits}, types_{types} {}

    void run(std::span<const ext::ScriptFile> scripts) {
        for (const ext::ScriptFile& script : scripts) {
            program_->listed = program_->add(script) + 1;
        }
        if (!attempt({},
                     [this] { all_ = machine_.programs.load_first(machine_, program_, files_); })) {
            return;
        }
        for (const Declaration& type : all_) {
            attempt(type.line, [&] {
                refuse_twin(type);
                files_.declare(file_of(type.line), type.name, type.of);
            });
            if (type.of == Of::message) {
                attempt(type.line, [&] { add_message(type); });
            }
        }
        behaviours_ = names_of(types_.behaviours());
        messages_ = names_of(types_.messages());
        for (const Declaration& type : all_) {
            if (type.of != Of::message) {
                behaviours_.push_back(type.name);
            }
        }
        for (std::size_t index = 0; index < all_.size() && !is_faulty_; ++index) {
            add_in_order(index);
        }
    }

private:
    bool attempt(const Line& otherwise, const auto& action) {
        try {
            action();
            return true;
        } catch (const ScriptError& error) {
            report(error.line().chunk.empty() ? otherwise : error.line(), error.text());
        } catch (const Error& error) {
            report(otherwise, error.what());
        }
        return false;
    }

    [[nodiscard]] const Program::File& file_of(const Line& line) const {
        const auto file = std::ranges::find(program_->files, line.chunk, &Program::File::chunk);
        return file != program_->files.end() ? *file : program_->files.front();
    }

    void report(const Line& line, const std::string& text, Severity severity = Severity::error) {
        files_.report(severity, file_of(line), line.number, text);
        is_faulty_ = is_faulty_ || severity == Severity::error;
    }

    /// The line from a declaration's own line onward that first has the word, as a name or in
    /// quotes.
    [[nodiscard]] Line line_with(const Declaration& type, std::string_view word) const {
        std::string_view rest = file_of(type.line).text;
        const auto is_letter = [](char letter) {
            return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
        };
        for (std::uint32_t number = 1; !rest.empty(); ++number) {
            const std::string line = ' ' + std::string{rest.substr(0, rest.find('\n'))} + ' ';
            rest.remove_prefix(std::min(line.size() - 1, rest.size()));
            const std::size_t at =
                number < type.line.number || word.empty() ? line.npos : line.find(word, 1);
            if (at != line.npos && !is_letter(line[at - 1]) && !is_letter(line[at + word.size()])) {
                return {type.line.chunk, number};
            }
        }
        return type.line;
    }

    void refuse_twin(const Declaration& type) const {
        const auto& first = *std::ranges::find_if(all_, [&](const Declaration& other) {
            return other.name == type.name && (other.of == Of::message) == (type.of == Of::message);
        });
        if (&first != &type) {
            throw Error{fmt::format("{} is already declared, at {}:{}", type.name, first.line.chunk,
                                    first.line.number)};
        }
    }

    void add_message(const Declaration& type) {
        ext::MessageBuilder message{type.name};
        for (const auto& field : entries_of(type.details, "a message's fields")) {
            attempt(line_with(type, field.first),
                    [&] { message.fields().declare(field.first, field.second); });
        }
        ext::add_type(types_, message);
    }

    /// A type is added after the types that it needs.
    void add_in_order(std::size_t index) {
        const Declaration& type = all_[index];
        if (type.of == Of::message || added_.contains(index)) {
            return;
        }
        attempt(type.line, [&] {
            if (!begun_.insert(index).second) {
                throw Error{fmt::format(
                    "needs must not form a cycle, and those of {} lead back to it", type.name)};
            }
            for (const std::string& need : detail_of<std::vector<std::string>>(type, "needs")) {
                const auto other = std::ranges::find_if(all_, [&](const Declaration& each) {
                    return each.name == need && each.of != Of::message;
                });
                if (other != all_.end() && !is_faulty_) {
                    add_in_order(other - all_.begin());
                }
            }
            const ext::BehaviourBuilder builder = builder_of(index);
            if (!is_faulty_) {
                ext::add_type(types_, builder);
            }
        });
        added_.insert(index);
    }

    ext::BehaviourBuilder builder_of(std::size_t index) {
        const Declaration& type = all_[index];
        const ScriptedType scripted{program_, index};
        ext::BehaviourBuilder builder{type.name};
        ext::BehaviourBuilder::Definition& definition = builder.definition();
        definition.subsystem = type.of == Of::subsystem;
        definition.attachment = scripted;
        for (const auto& entry : entries_of(type.details, "a type's declaration")) {
            attempt(line_with(type, entry.first),
                    [&] { take_detail(type, entry.first, entry.second, definition); });
        }
        builder.needs("troupe.scripts");
        for (std::size_t at = 0; at < type.callbacks.size(); ++at) {
            const Callback& callback = type.callbacks[at];
            attempt(callback.line, [&] {
                if (callback.role >= Role::handles) {
                    require_known(messages_, callback.message, "message", callback.line);
                }
                bind_callback(builder, scripted, at, callback);
            });
        }
        check_function_names(type, definition.fields);
        machine_.run({.mode = Mode::loading}, [&](lua_State* lua) {
            for (const auto& [line, text] : slips_in(lua, *program_, type, messages_)) {
                report(line, text, Severity::warning);
            }
        });
        return builder;
    }

    void take_detail(const Declaration& type, const std::string& key, const Value& value,
                     ext::BehaviourBuilder::Definition& definition) {
        const std::map<std::string, std::vector<std::string>*> lists{{"needs", &definition.needs},
                                                                     {"before", &definition.before},
                                                                     {"after", &definition.after},
                                                                     {"sends", &definition.sends}};
        if (key == "doc") {
            definition.fields.doc = detail_of<std::string>(type, "doc");
        } else if (key == "phase") {
            definition.phase = detail_of<Phase>(type, "phase");
        } else if (key == "gizmos") {
            for (const Value& gizmo : detail_of<std::vector<Value>>(type, "gizmos")) {
                definition.gizmos.push_back(gizmo_of(gizmo));
            }
        } else if (key == "properties" || key == "state") {
            for (const auto& field : entries_of(value, '"' + key + '"')) {
                attempt(line_with(type, field.first), [&] {
                    meta::Field& made = definition.fields.declare(field.first, field.second);
                    made.state = key == "state";
                    if (made.replicated == true && definition.subsystem) {
                        throw Error{
                            fmt::format("{}.{} cannot be replicated, since each peer has "
                                        "subsystems of its own; put it on an actor",
                                        type.name, made.name)};
                    }
                    made.replicated = made.replicated.value_or(!definition.subsystem);
                });
            }
        } else if (const auto list = lists.find(key); list != lists.end()) {
            *list->second = detail_of<std::vector<std::string>>(type, key.c_str());
            for (std::string& name : *list->second) {
                name.erase(0, name.starts_with('@') ? 1 : 0);
                require_known(key == "sends" ? messages_ : behaviours_, name,
                              key == "sends" ? "message" : "behaviour or subsystem",
                              line_with(type, name));
            }
        } else {
            throw Error{fmt::format(R"(a type's declaration has no key "{}"{})", key,
                                    hint_for(key, {"doc", "needs", "properties", "state", "sends",
                                                   "phase", "before", "after", "gizmos"}))};
        }
    }

    /// A field or a function would hide another of the same name.
    void check_function_names(const Declaration& type, const ext::DynamicFields& fields) {
        std::vector<std::string> functions;
        machine_.run({.mode = Mode::loading}, [&](lua_State* lua) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, type.table);
            push_contents(lua, -1);
            functions = names_in(lua, -1);
        });
        std::vector<std::string> names = functions;
        for (const auto& entry : fields.entries) {
            names.push_back(entry.field.name);
        }
        for (std::size_t index = 0; index < names.size(); ++index) {
            const std::string& name = names[index];
            if (std::ranges::count(own_names, name) > 0) {
                report(
                    line_with(type, name),
                    fmt::format(R"(every behaviour has "{}" already; choose another name)", name));
            } else if (index >= functions.size() && std::ranges::count(functions, name) > 0) {
                report(line_with(type, name),
                       fmt::format(R"({} has a field and a function that are both called "{}")",
                                   type.name, name));
            }
        }
    }

    ext::ScriptFiles& files_;
    Machine machine_;
    Registry& types_;
    std::shared_ptr<Program> program_ = std::make_shared<Program>();
    std::vector<Declaration> all_;
    /// The names that declarations may use.
    std::vector<std::string> behaviours_;
    std::vector<std::string> messages_;
    /// Indices in `all_`.
    std::set<std::size_t> begun_;
    std::set<std::size_t> added_;
    bool is_faulty_ = false;
};

}  // namespace

void declare_types(std::span<const ext::ScriptFile> scripts, ext::ScriptFiles& files,
                   const Limits& limits, Registry& types) {
    Declarer{files, limits, types}.run(scripts);
}

}  // namespace troupe::script
