#pragma once

#include <troupe/ext/language.hpp>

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
    /// Owns the dynamic types. The key is whether the type is a message, and its name.
    std::map<std::pair<bool, std::string>, std::shared_ptr<const DynamicType>> dynamic;
    /// Where modules were loaded from. Import drivers lie under the same folders.
    std::vector<std::string> module_folders;
    const ext::Language* language = nullptr;
};

struct RegistryData {
    Registered types;
    /// A world has been made from the registry. Several threads may be making worlds at once.
    std::atomic<bool> closed = false;
};

}  // namespace troupe::core
