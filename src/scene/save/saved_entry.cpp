#include "save/saved_entry.hpp"

#include <fmt/core.h>

namespace troupe::scene {

void require(Document& document, Json at, bool holds, std::string_view otherwise) {
    if (!holds) {
        document.faults.give_up(at.place(), fmt::format("the save is damaged: {}", otherwise));
    }
}

SavedEntry::SavedEntry(Document& document, Json object,
                       std::initializer_list<std::string_view> keys)
    : document_{document}, object_{object} {
    require(document, object, object.is(JsonKind::object), "this must be an object");
    for (const Json key : object) {
        require(document, key, std::ranges::find(keys, key.text()) != keys.end(),
                "this key does not belong here");
    }
}

Json SavedEntry::at(std::string_view key) const {
    const std::optional<Json> value = object_.find(key);
    if (!value) {
        require(document_, object_, false, fmt::format(R"("{}" is missing)", key));
    }
    return *value;
}

Json SavedEntry::at(std::string_view key, JsonKind kind) const {
    const Json value = at(key);
    if (!value.is(kind)) {
        require(document_, value, false, fmt::format(R"("{}" must be {})", key, kind_name(kind)));
    }
    return value;
}

std::string SavedEntry::text(std::string_view key) const {
    return std::string{at(key, JsonKind::string).text()};
}

std::vector<Json> SavedEntry::items(std::string_view key) const {
    std::vector<Json> all;
    if (find(key)) {
        for (const Json item : at(key, JsonKind::list)) {
            all.push_back(item);
        }
    }
    return all;
}

}  // namespace troupe::scene
