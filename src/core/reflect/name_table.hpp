#pragma once

#include <troupe/core/error.hpp>

#include "reflect/type_names.hpp"

#include <fmt/core.h>

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::core {

/// Descriptions by name, where a user's type wins over a stock one.
template <class T>
class NameTable {
public:
    /// Returns false if the type was already there. A dynamic type replaces another version of
    /// itself. Throws `Error` if a different type has the name.
    bool add(const T& type) {
        Holders& holders = by_name_[type.name];
        const T*& holder = type.stock ? holders.stock : holders.user;
        if (holder != nullptr && holder->id != type.id) {
            throw Error{fmt::format("two different types are called \"{}\": {} and {}; rename one",
                                    type.name, source_name(*holder), source_name(type))};
        }
        return std::exchange(holder, &type) != &type;
    }

    /// By "Name" or "troupe.Name". Null if there is none.
    [[nodiscard]] const T* find(std::string_view name) const {
        const bool wants_stock = name.starts_with(stock_prefix);
        const auto found = by_name_.find(name.substr(wants_stock ? stock_prefix.size() : 0));
        if (found == by_name_.end()) {
            return nullptr;
        }
        const auto& [user, stock] = found->second;
        return wants_stock || user == nullptr ? stock : user;
    }

    /// The type's name as files must write it.
    [[nodiscard]] std::string name_of(const T& type) const {
        const T* winner = find(type.name);
        const bool hidden = type.stock && winner != nullptr && winner != &type;
        return hidden ? std::string{stock_prefix} + type.name : type.name;
    }

    /// Sorted by name. A user's type comes just before the stock type that it hides.
    [[nodiscard]] std::vector<const T*> all() const {
        std::vector<const T*> types;
        for (const auto& [name, holders] : by_name_) {
            for (const T* type : {holders.user, holders.stock}) {
                if (type != nullptr) {
                    types.push_back(type);
                }
            }
        }
        return types;
    }

private:
    struct Holders {
        const T* user = nullptr;
        const T* stock = nullptr;
    };

    std::map<std::string, Holders, std::less<>> by_name_;
};

}  // namespace troupe::core
