#pragma once

#include "read/document.hpp"

namespace troupe::scene {

/// Collects what one wire or binding reads, and compiles its expressions. A fault is recorded.
class AddressReader {
public:
    AddressReader(Document& document, std::vector<core::Reading>& readings,
                  std::vector<WrittenPath>& paths)
        : document_{document}, readings_{readings}, paths_{paths} {}

    /// Reads an address such as "/player:Health.current" or "@weather:wind".
    void add(Json address, std::string_view name);
    void add_using(const std::optional<Json>& object);
    /// `on` may be null. The result is null after a fault.
    ext::SharedExpression expression(Json text, std::string_view key,
                                     const meta::MessageDescription* on);

    /// False if something was faulty, or was left out because its type is unknown.
    [[nodiscard]] bool is_whole() const { return is_whole_; }

private:
    [[nodiscard]] bool is_skipped(Json at, const ext::PropertyAddress& address);

    Document& document_;
    std::vector<core::Reading>& readings_;
    std::vector<WrittenPath>& paths_;
    bool is_whole_ = true;
};

}  // namespace troupe::scene
