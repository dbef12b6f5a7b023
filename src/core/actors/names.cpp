#include "world/engine.hpp"

#include <fmt/core.h>
#include <xxhash.h>
#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <charconv>
#include <optional>

namespace troupe::core {
namespace {

std::optional<std::uint64_t> number_in_name(std::string_view name) {
    const std::size_t mark = name.rfind('#');
    if (mark == std::string_view::npos) {
        return std::nullopt;
    }
    std::uint64_t number = 0;
    const char* end = name.data() + name.size();
    const auto [stop, fault] = std::from_chars(name.data() + mark + 1, end, number);
    return fault == std::errc{} && stop == end ? std::optional{number} : std::nullopt;
}

}  // namespace

void check_name(std::string_view name) {
    const char* rule = nullptr;
    if (name.empty() || name == "." || name == "..") {
        rule = R"(it cannot be empty, "." or "..")";
    } else if (std::ranges::any_of(name, [](char byte) { return byte == '/' || byte == ':'; })) {
        rule = R"(paths use "/" and ":")";
    } else if (name.front() == '@') {
        rule = R"("@" starts a subsystem's name)";
    } else if (number_in_name(name)) {
        rule = R"("#" and a number at the end stand for an actor's id)";
    }
    if (rule != nullptr) {
        throw Error{fmt::format("\"{}\" cannot be an actor's name: {}", name, rule)};
    }
}

/// An entry keeps its hash, so that growing reads no name.
struct Names::Index {
    struct Entry {
        std::uint32_t hash;
        std::uint32_t slot;
    };
    struct Place {
        Place(std::uint32_t above, std::string_view text)
            : parent{above},
              name{text},
              hash{static_cast<std::uint32_t>(
                  XXH3_64bits_withSeed(text.data(), text.size(), above))} {}

        std::uint32_t parent;
        std::string_view name;
        std::uint32_t hash;
    };
    struct Hash {
        using is_transparent = void;
        std::size_t operator()(const auto& key) const { return key.hash; }
    };
    struct Same {
        using is_transparent = void;
        const ActorStore* actors;

        bool operator()(Entry a, Entry b) const { return a.slot == b.slot; }
        bool operator()(const Place& place, Entry entry) const {
            return place.hash == entry.hash &&
                   actors->tree_links()[entry.slot].parent == place.parent &&
                   actors->find_extras(entry.slot)->name == place.name;
        }
    };

    [[nodiscard]] std::uint32_t find(const Place& place) const {
        const auto found = entries.find(place);
        return found == entries.end() ? no_slot : found->slot;
    }

    boost::unordered_flat_set<Entry, Hash, Same> entries;
};

Names::Names(Lane& lane)
    : lane_{lane},
      actors_{lane.actors()},
      first_id_{std::uint64_t{lane.number()} << serial_bits},
      named_{std::make_unique<Index>(Index{decltype(Index::entries)(0, {}, {&actors_})})} {}

Names::~Names() = default;

void Names::set_name(std::uint32_t slot, std::string_view name) {
    Extras& extras = actors_.extras(slot);
    extras.name = name;
    extras.numbered = false;
}

void Names::enter_retrying_name(std::uint32_t slot) {
    const Extras* extras = actors_.find_extras(slot);
    enter(slot, extras == nullptr ? std::string{} : extras->name);
}

void Names::enter(std::uint32_t slot) {
    const Extras* extras = actors_.find_extras(slot);
    if (extras != nullptr && !extras->numbered) {
        const std::uint32_t parent = actors_.tree_links()[slot].parent;
        const Index::Place place{parent, extras->name};
        if ((parent != no_slot || !is_another_lanes_root(extras->name)) &&
            named_->find(place) == no_slot) {
            named_->entries.insert({place.hash, slot});
            if (parent == no_slot && lane_.mode() == Mode::parallel) {
                claims_.push_back(actors_.key(slot));
            }
            return;
        }
        actors_.extras(slot).numbered = true;
    }
    if (indexes_numbered_) {
        numbered_.emplace(serial_of(actors_.key(slot)), slot);
    }
}

bool Names::is_another_lanes_root(std::string_view name) const {
    return std::ranges::any_of(lane_.engine().lanes(), [&](Lane& other) {
        return &other != &lane_ &&
               (other.hidden() ? other.snapshot().child(no_slot, name) != no_slot
                               : other.names().named_->find({no_slot, name}) != no_slot);
    });
}

void Names::settle_claims() {
    for (const Key root : claims_) {
        if (actors_.find_alive(root) != nullptr) {
            leave(slot_of(root));
            enter(slot_of(root));
        }
    }
    claims_.clear();
}

void Names::erase(std::uint32_t slot) {
    const Extras* extras = actors_.find_extras(slot);
    if (extras != nullptr && !extras->numbered) {
        const Index::Place place{actors_.tree_links()[slot].parent, extras->name};
        named_->entries.erase(Index::Entry{place.hash, slot});
    }
    if (indexes_numbered_) {
        numbered_.erase(serial_of(actors_.key(slot)));
    }
}

std::string Names::name(std::uint32_t slot) const {
    const Extras* extras = actors_.find_extras(slot);
    if (extras != nullptr && !extras->numbered) {
        return extras->name;
    }
    return fmt::format("{}#{}", extras == nullptr ? std::string_view{} : extras->name,
                       first_id_ + serial_of(actors_.key(slot)));
}

std::string Names::path(std::uint32_t slot) const {
    if (is_subsystem(actors_.key(slot))) {
        return name(slot);
    }
    std::vector<std::uint32_t> line;
    for (; slot != no_slot; slot = actors_.tree_links()[slot].parent) {
        line.push_back(slot);
    }
    std::string path;
    for (; !line.empty(); line.pop_back()) {
        path += '/';
        path += name(line.back());
    }
    return path;
}

std::uint32_t Names::child(std::uint32_t parent, std::string_view name) {
    const std::optional<std::uint64_t> id = number_in_name(name);
    if (!id) {
        return named_->find({parent, name});
    }
    const std::scoped_lock lock{numbering_};
    if (!indexes_numbered_) {
        indexes_numbered_ = true;
        actors_.walk_all([this](std::uint32_t slot) {
            if (const Record& record = actors_.record(slot); record.exists()) {
                numbered_.emplace(Key{record.serial()}, slot);
            }
        });
    }
    const auto found = numbered_.find(*id - first_id_);
    const bool matches = found != numbered_.end() &&
                         actors_.tree_links()[found->second].parent == parent &&
                         this->name(found->second) == name;
    return matches ? found->second : no_slot;
}

}  // namespace troupe::core

namespace troupe::ext {

bool is_numbered(std::string_view name) {
    return core::number_in_name(name).has_value();
}

}  // namespace troupe::ext
