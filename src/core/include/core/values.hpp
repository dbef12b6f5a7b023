#pragma once

// Value helpers for the other parts of Troupe, beyond <troupe/ext/fields.hpp>.

#include <troupe/ext/fields.hpp>

#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::core {

using ext::check_fields;
using ext::check_value;
using ext::Checked;
using ext::find_field;
using ext::read_field;
using ext::ValueSource;
using ext::write_field;
using ext::write_fields;

/// Checks values that come from code. It resolves prefabs and "user://" through the scene part.
class TROUPE_API CodeSource : public ValueSource {
public:
    explicit CodeSource(const World& world) : world_{world} {}

    std::string asset(const std::string& path, bool may_be_absent) override;
    Prefab prefab(const std::string& name) override;

private:
    const World& world_;
};

template <class T>
Value holding(T held) {
    Value value;
    value.data().emplace<T>(std::move(held));
    return value;
}

/// Switches the first word of the name that has both a US and a British spelling to the other
/// spelling. Returns the name unchanged if there is no such word.
TROUPE_API std::string respelled(std::string_view name);
/// An error such as: Health has no field "mx"; did you mean "max"?
TROUPE_API std::string no_such_field(const meta::Description& type, std::string_view name);
/// The end of an error: `; did you mean "x"?` for the nearest of `names`, or else a list of them if
/// they are few.
TROUPE_API std::string suggestion(std::string_view name, std::span<const std::string_view> names);

}  // namespace troupe::core
