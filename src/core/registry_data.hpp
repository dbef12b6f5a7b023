#pragma once

#include "core/name_table.hpp"
#include "core/needs.hpp"

#include <atomic>

namespace troupe::detail {

struct Registered {
    NameTable<meta::BehaviourDescription> behaviours;
    NameTable<meta::MessageDescription> messages;
    NeedGraph needs;
    /// Where modules were loaded from. Import drivers lie under the same folders.
    std::vector<std::string> module_folders;
};

struct RegistryData {
    Registered types;
    /// A world has been made from it. Several threads may each be making one.
    std::atomic<bool> closed = false;
};

}  // namespace troupe::detail
