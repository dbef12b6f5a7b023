#pragma once

#include <troupe/behaviours/text.hpp>

#include <set>

namespace troupe::text {

/// One language's texts.
class Catalog {
public:
    /// A text for each plural form, or for a number such as "=0". It always has "other".
    using Forms = std::map<std::string, std::string>;

    /// Throws an `Error` that names the file, and the line or the key.
    explicit Catalog(const std::string& file);

    [[nodiscard]] const std::map<std::string, Forms>& entries() const { return entries_; }
    /// A warning for each text that would show a brace or a tag which was surely not meant.
    [[nodiscard]] std::vector<std::string> slips() const;

private:
    void add(const std::string& key, const Value& value);

    std::string file_;
    std::map<std::string, Forms> entries_;
};

/// Chooses the form for the value named "count", and puts in each value through `quote`.
[[nodiscard]] std::string fill_in(const Catalog::Forms& forms, const Values& values,
                                  const std::string& language,
                                  std::string (*quote)(std::string_view));
/// The values that `fill_in` would use.
[[nodiscard]] std::set<std::string> names_in(const Catalog::Forms& forms);

}  // namespace troupe::text
