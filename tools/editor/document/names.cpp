#include "document/names.hpp"

#include "document/actor_paths.hpp"

#include <fmt/core.h>

namespace troupe::editor {

void check_name(std::string_view name) {
    if (name.empty() || name == "." || name == ".." || name.starts_with('@') ||
        name.find_first_of("/:\r\n") != std::string_view::npos || is_numbered(name)) {
        throw Error{
            fmt::format(R"("{}" cannot be a name: it must not be empty, "." or "..", hold )"
                        R"("/", ":" or a line break, start with "@", or end with "#" and a number)",
                        name)};
    }
}

std::string label_for(std::string_view verb, const std::vector<std::string>& actors) {
    return actors.size() == 1 ? fmt::format("{} {}", verb, last_part(actors.front()))
                              : fmt::format("{} {} actors", verb, actors.size());
}

void set_name(Outline& outline, Node& actor, std::string_view name) {
    outline.assign(outline.ensure(actor, "name", name), name);
    if (actor.parent != nullptr) {
        outline.relabel(*actor.parent);
    }
}

std::string NameAllocator::take(std::string_view parent, std::string_view wanted) {
    std::string stem{wanted.empty() ? "actor" : wanted};
    std::string name = stem;
    const std::size_t dash = stem.find_last_not_of("0123456789");
    if (dash > 0 && dash < stem.size() - 1 && stem[dash] == '-') {
        stem.erase(dash);
    }
    std::size_t& number = numbers_.try_emplace(child_path(parent, stem), 1).first->second;
    while (!outline_.find(child_path(parent, name)).layers.empty() ||
           !taken_.insert(child_path(parent, name)).second) {
        name = fmt::format("{}-{}", stem, ++number);
    }
    return name;
}

}  // namespace troupe::editor
