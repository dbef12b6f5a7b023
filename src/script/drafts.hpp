#pragma once

// A script sees a list, a map or a struct in a field as an ordinary table, a draft, which it can
// change in any way. The draft is written back when the callback ends, or sooner if the script does
// something that might read the field.

#include "stack.hpp"

#include <troupe/core/value.hpp>

#include <map>
#include <optional>
#include <tuple>

namespace troupe::script {

/// One field of one behaviour or message.
struct FieldPlace {
    /// Both are null for a message.
    Actor actor{};
    const meta::BehaviourDescription* behaviour = nullptr;
    void* object = nullptr;
    const meta::Description* type = nullptr;
    const meta::Field* field = nullptr;
};

/// Checks the value and writes it. Throws an `Error` that names the field.
void write_checked(lua_State* lua, const FieldPlace& place, Value value);

class Drafts {
public:
    /// Pushes the field's value. For a table, that is the same table for the rest of the callback.
    /// If `refusal` is not null, it is the error for changing the table.
    void push(lua_State* lua, const FieldPlace& place, const char* refusal);
    /// Call when the value at `index` has been written to the field. A table there becomes the
    /// field's draft.
    void replace(lua_State* lua, const FieldPlace& place, int index);

    /// Writes the changed tables of an actor's behaviours, or of a message, to their fields.
    void store(lua_State* lua, Actor actor, const void* message = nullptr);
    /// Forgets those tables whose fields have been written since, by something else.
    void refresh(lua_State* lua, Actor actor, const void* message = nullptr);

    /// A callback stores and forgets the drafts that it has made, which come after its mark.
    [[nodiscard]] std::size_t mark() const { return all_.size(); }
    void store_from(lua_State* lua, std::size_t mark);
    void forget_from(lua_State* lua, std::size_t mark);

private:
    struct Draft {
        FieldPlace place;
        const char* refusal;
        /// A reference to the table. `LUA_NOREF` once it is forgotten.
        int table;
        /// The field and the table, when they last agreed.
        Value stored;
        Value drafted;
    };
    using Key = std::tuple<std::uint64_t, const void*, const meta::Field*>;

    static Key key_of(const FieldPlace& place) {
        return {place.actor.id(), place.object, place.field};
    }
    void add(lua_State* lua, const FieldPlace& place, const char* refusal, Value stored);
    [[nodiscard]] std::vector<std::size_t> drafts_of(Actor actor, const void* message) const;
    void store_one(lua_State* lua, std::size_t index);
    void forget(lua_State* lua, Draft& draft);

    /// Oldest first.
    std::vector<Draft> all_;
    std::map<Key, std::size_t> indices_;
};

}  // namespace troupe::script
