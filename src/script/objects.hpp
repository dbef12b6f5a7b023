#pragma once

// An object is a script's view of a behaviour or a message. Its keys come from the type's
// description.

#include "stack.hpp"

#include <troupe/core/any_message.hpp>
#include <troupe/core/behaviour.hpp>

#include <functional>
#include <map>
#include <optional>

namespace troupe::script {

/// What a machine knows of one version of a type.
struct TypeView {
    const meta::Description* type = nullptr;
    /// Null for a message.
    const meta::BehaviourDescription* behaviour = nullptr;
    /// Each field by the address of its name in Lua, which shares short strings.
    std::vector<std::pair<const void*, const meta::Field*>> fields;
    /// A reference to a table of the type's functions, which also keeps the names alive.
    int members = LUA_NOREF;
};

struct Object {
    static constexpr Tag own_tag = Tag::object;
    Tag tag = own_tag;
    const TypeView* view = nullptr;
    /// The message, or the behaviour whose callback is running. Any other behaviour is found
    /// through `actor` each time, since it may be removed.
    void* pointer = nullptr;
    Actor actor{};
    /// For a message that is being wrapped.
    const std::function<bool()>* next = nullptr;
};

class TypeViews {
public:
    const TypeView& of(lua_State* lua, const meta::BehaviourDescription& type);
    const TypeView& of(lua_State* lua, const meta::MessageDescription& type);

    /// Null until pushing `self` for an outermost callback of the type needs no allocation.
    [[nodiscard]] const TypeView* ready(const meta::BehaviourDescription& type) const {
        const auto found = views_.find(&type);
        return found != views_.end() && found->second.members != LUA_NOREF &&
                       shared_self_ != LUA_NOREF
                   ? &found->second
                   : nullptr;
    }
    /// Pushes `self` for a callback. The outermost callbacks share one userdata, so that an update
    /// allocates nothing.
    Object& push_self(lua_State* lua, const TypeView& view, Behaviour& behaviour);

private:
    std::map<const meta::Description*, TypeView> views_;
    int shared_self_ = LUA_NOREF;
};

/// Ends a script's access to an object's pointer, when the callback that got the object ends.
class Loan {
public:
    explicit Loan(Object& object) : object_{object} {}
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
        object_.pointer = nullptr;
        object_.next = nullptr;
    }

private:
    Object& object_;
};

/// The names that every behaviour has in a script.
inline constexpr std::array<std::string_view, 7> own_names{
    "actor", "world", "enabled", "listen", "sender", "restored", "dormant"};

void open_objects(lua_State* lua);
/// Pushes nil for null.
void push_behaviour(lua_State* lua, Behaviour* behaviour);
Object& push_message(lua_State* lua, const meta::MessageDescription& type, void* message);
/// Pushes a wrapper's `next`, for the message on top of the stack.
void push_next(lua_State* lua);
/// Empty unless the value is a message.
std::optional<AnyMessage> copy_of_message(lua_State* lua, int index);

/// These throw `Error` unless the value is an object, and its behaviour or message still exists.
Object& object_at(lua_State* lua, int index);
void* target_of(const Object& object);

}  // namespace troupe::script
