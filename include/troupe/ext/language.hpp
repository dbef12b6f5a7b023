#pragma once

// The language of a game's expressions and scripts comes from a module. A behaviour can take an
// expression as a property, as `StateMachine` does:
//
//     test_ = ext::language_of(ext::registry_of(world())).compile(text, {}, nullptr);
//     ...
//     if (test_->holds(world(), {.actor = actor()})) { ... }

#include <troupe/core/world.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::ext {

/// What an expression sees.
struct Scope {
    Actor actor{};
    /// Both are null if no message set the expression off.
    const meta::MessageDescription* type = nullptr;
    const void* message = nullptr;
    /// One for each of the expression's parameters.
    std::span<const Value> values{};
};

/// A compiled expression, which changes nothing. Evaluate it on the lane of the scope's actor, or
/// while no lane runs. A failure throws `Error`.
class TROUPE_API Expression {
public:
    explicit Expression(std::string text) : text_{std::move(text)} {}
    virtual ~Expression() = default;

    [[nodiscard]] const std::string& text() const { return text_; }
    /// The result is shaped for a field of that type, and has yet to pass `check_value`.
    [[nodiscard]] virtual Value value(World& world, const Scope& scope,
                                      const meta::FieldType& type) const = 0;
    /// Whether the result counts as true.
    [[nodiscard]] virtual bool holds(World& world, const Scope& scope) const = 0;

private:
    std::string text_;
};

using SharedExpression = std::shared_ptr<const Expression>;

/// A name that an expression can use, and the type of its value.
struct Parameter {
    std::string name;
    const meta::FieldType* type;
};

struct ScriptFile {
    /// The full path.
    std::string path;
    /// The path as errors show it.
    std::string shown;
    std::string text;
};

enum class Declared : std::uint8_t { behaviour, subsystem, message };

/// How a language reaches a game's files while it loads scripts. What it reads is watched and
/// baked.
class TROUPE_API ScriptFiles {
public:
    /// Reads the file with that name beside `holder`, if there is one. Throws `Error` if it is not
    /// text.
    [[nodiscard]] virtual std::optional<ScriptFile> read(const ScriptFile& holder,
                                                         const std::string& name) = 0;
    /// Reports a string in a script that may be the name of one of the game's files.
    virtual void mention(const std::string& text) = 0;
    /// Lines count from 1, and 0 stands for the whole file.
    virtual void report(Severity severity, const ScriptFile& file, std::uint32_t line,
                        std::string text) = 0;
    /// Call this for each type. Throws `Error` if it clashes with another file's.
    virtual void declare(const ScriptFile& file, const std::string& name, Declared kind) = 0;

protected:
    ~ScriptFiles() = default;
};

/// Any thread may call these functions.
class TROUPE_API Language {
public:
    /// Throws `Error` for a syntax error or an unknown name. `message` may be null.
    [[nodiscard]] virtual SharedExpression compile(
        const std::string& text, std::vector<Parameter> parameters,
        const meta::MessageDescription* message) const = 0;
    /// Runs the scripts, and adds the types that they declare to `types`. After an error the caller
    /// discards `types`.
    virtual void load(std::span<const ScriptFile> scripts, ScriptFiles& files, const Limits& limits,
                      Registry& types) const = 0;
    /// A file that tells a text editor what scripts can use.
    [[nodiscard]] virtual std::string annotations(const Registry& types) const = 0;

protected:
    ~Language() = default;
};

/// The language must outlast every copy of the registry.
TROUPE_API void set_language(Registry& registry, const Language& language);
/// Throws `Error` if no module has set one.
[[nodiscard]] TROUPE_API const Language& language_of(const Registry& registry);

/// What `using` and `from` hold, such as "/player:Health.current".
struct TROUPE_API PropertyAddress {
    /// Throws `Error`, with the rule, for text of another form.
    explicit PropertyAddress(std::string_view text);

    std::string path;
    std::string property;
};

/// Throws `Error` if the source is in another lane than the reader, and has not published the
/// property.
TROUPE_API void require_readable(Actor reader, Actor source, std::string_view property);

}  // namespace troupe::ext
