#pragma once

#include "reflect/name_table.hpp"
#include "reflect/needs.hpp"

#include <atomic>
#include <map>
#include <memory>

namespace troupe::core {

struct Registered {
    NameTable<meta::BehaviourDescription> behaviours;
    NameTable<meta::MessageDescription> messages;
    NeedGraph needs;
    /// Owns the dynamic types. The key has whether it is a message, and the name.
    std::map<std::pair<bool, std::string>, std::shared_ptr<const DynamicType>> dynamic;
    /// Where modules were loaded from. Import drivers lie under the same folders.
    std::vector<std::string> module_folders;
};

struct RegistryData {
    Registered types;
    /// A world has been made from it. Several threads may each be making one.
    std::atomic<bool> closed = false;
};

}  // namespace troupe::core
