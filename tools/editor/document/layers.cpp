#include "document/layers.hpp"

#include "document/actor_contents.hpp"
#include "document/actor_paths.hpp"

#include <algorithm>

namespace troupe::editor {
namespace {

class LayerWriter {
public:
    LayerWriter(DocumentState& state, const std::string& actor, Outline& source)
        : state_{state}, actor_{actor}, source_{source} {}

    void write(Node& layer) {
        for (const Node* entry : list(layer, "without")) {
            drop(entry->string());
        }
        for (Node* entry : source_.items(source_.behaviours_of(&layer))) {
            add_behaviour(*entry);
        }
        // A part of a property wins over the whole.
        for (const bool parts : {false, true}) {
            for (const Node* item : source_.items(&layer)) {
                write_key(item->name(), *item, parts);
            }
        }
        for (const Node* tag : list(layer, "tags")) {
            contents_.add_tag(actor_, tag->string());
        }
        for (const char* key : {"wires", "bindings", "children"}) {
            for (const Node* item : list(layer, key)) {
                Node& own = outline_.ensure(outline_.writable(actor_), key, Value::List{});
                outline_.paste(own, Syntax::last, {}, source_.copy(*item), Layout::own_line);
                outline_.relabel(own);
            }
        }
        std::vector<Node*> overrides = list(layer, "overrides");
        std::ranges::sort(overrides, {}, &Node::plain_key);
        for (Node* changes : overrides) {
            apply_layer(state_, full_path(actor_, changes->name()).value_or(actor_), source_,
                        *changes);
        }
    }

private:
    const std::vector<Node*>& list(Node& layer, std::string_view key) {
        return source_.items(source_.member(&layer, key));
    }

    [[nodiscard]] bool lists(const std::string& type) const {
        return std::ranges::any_of(contents_.behaviours(actor_), [&](const std::string& own) {
            return state_.types.related(own, type);
        });
    }

    void drop(const std::string& name) {
        const ActorLocation child = outline_.find(full_path(actor_, name).value_or(""));
        if (child.written()) {
            outline_.erase(*child.holder);
            outline_.relabel(*child.holder->parent);
            outline_.prune_empty(child.holder->parent);
        } else if (state_.types.behaviour(name) != nullptr) {
            const ActorLocation own = outline_.find(actor_);
            const bool inherits = !own.written() || !own.holder->string_at("prefab").empty();
            contents_.remove_behaviour(actor_, name, inherits && !lists(name));
        } else if (child.holder != nullptr) {
            outline_.insert(outline_.ensure(*child.holder, "without", Value::List{}), Syntax::last,
                            {}, child.below);
        }
    }

    void add_behaviour(Node& entry) {
        const std::string type = type_of(entry);
        const meta::BehaviourDescription* known = state_.types.behaviour(type);
        const auto is_base = [&](const std::string& own) {
            return known != nullptr && own != type && extends(known, state_.types.behaviour(own));
        };
        if (!lists(type) || std::ranges::any_of(contents_.behaviours(actor_), is_base)) {
            contents_.add_behaviour(actor_, type);
        }
        for (const Node* item : source_.items(&entry)) {
            if (item->plain_key != "type") {
                set(state_.types.property(type, item->name()), item->value());
            }
        }
    }

    void write_key(const std::string& key, const Node& item, bool parts) {
        if (key == "lane" || !state_.types.whole_of(key).type.empty()) {
            if (parts) {
                const Value value = item.value();
                outline_.assign(outline_.ensure(outline_.writable(actor_), key, value), value);
            }
        } else if (const Types::Property property = state_.types.property(key);
                   !parts && !property.type.empty()) {
            set(property, item.value());
        }
    }

    void set(const Types::Property& property, Value value) {
        const std::optional<Value> had = contents_.value(actor_, property.key());
        auto* entries = std::get_if<Value::Map>(&value.data());
        if (had && entries != nullptr && property.owner != nullptr &&
            property.owner->entries == property.name) {
            Value::Map joined = entries_of(*had);
            std::erase_if(joined,
                          [&](const auto& old) { return value.find(old.first) != nullptr; });
            entries->insert(entries->begin(), joined.begin(), joined.end());
        }
        // With the old names there, a list that differs in one name would count as a renaming.
        if (property.field != nullptr && declaring_field(*property.field) != nullptr) {
            contents_.revert(actor_, property.key());
        }
        contents_.set(actor_, property.key(), value);
    }

    DocumentState& state_;
    Outline& outline_ = state_.outline();
    ActorContents contents_{state_};
    const std::string& actor_;
    Outline& source_;
};

}  // namespace

void apply_layer(DocumentState& state, const std::string& actor, Outline& source, Node& layer) {
    LayerWriter{state, actor, source}.write(layer);
}

}  // namespace troupe::editor
