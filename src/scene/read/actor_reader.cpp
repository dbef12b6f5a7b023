// Compiles the actors in a file to blueprints. An actor's object is a set of changes to a base: an
// empty blueprint, a copy of its prefab's or, for an override, a copy of the inherited child's.
// Pending work is kept on a stack, and blueprints are sealed at the end, children first.

#include "read/actor_reader.hpp"

#include "core/module_names.hpp"
#include "core/parts.hpp"
#include "read/abridgement.hpp"
#include "read/behaviour_reader.hpp"
#include "read/binding_reader.hpp"
#include "read/load.hpp"
#include "read/preamble.hpp"
#include "read/wire_reader.hpp"

#include <fmt/core.h>

#include <ranges>
#include <unordered_map>

namespace troupe::scene {
namespace {

constexpr std::array<std::string_view, 12> actor_keys{
    "name",      "prefab",  "tags",     "behaviours", "children", "wires",
    "overrides", "without", "bindings", "lane",       "troupe",   "$schema"};
/// Only this many of the keys are offered as suggestions.
constexpr std::size_t common_keys = 10;

std::size_t count_values(const std::optional<Json>& behaviours) {
    std::size_t count = 0;
    if (behaviours) {
        for (const Json entry : *behaviours) {
            count += entry.is(JsonKind::object) ? std::max(entry.size(), 1U) - 1 : 0;
        }
    }
    return count;
}

/// An instance's entries, such as its variables, join those of its prefab. The assignments from
/// `first` onward are the instance's.
void join_inherited(std::vector<Assignment>& all, std::size_t first) {
    const auto inherited = std::views::reverse(std::span{all}.first(first));
    for (Assignment& own : std::span{all}.subspan(first)) {
        if (own.field->name != own.type->description->entries) {
            continue;
        }
        if (const auto base = std::ranges::find(inherited, own.field, &Assignment::field);
            base != inherited.end()) {
            inherit_entries(own.value, base->value);
        }
    }
}

class ActorReader {
public:
    explicit ActorReader(Document& document) : document_{document}, load_{document.load} {}

    std::shared_ptr<const Blueprint> read_top(Json json, Top top);
    Child read_roots(Json list);

private:
    /// Children that are still to be added, or the key of one override.
    struct Task {
        Blueprint* holder;
        Json::Iterator next;
        Json::Iterator end;
        std::optional<Json> path{};
        /// Where the holder begins in the whole text, if its children's spans are to be known.
        std::optional<std::uint32_t> at{};
    };
    /// The values of `actor_keys`.
    using Members = std::array<std::optional<Json>, actor_keys.size()>;
    using Index = std::unordered_map<std::string, std::size_t>;
    /// Up to this many children, a linear search is quicker than an index.
    static constexpr std::size_t few_children = 16;

    void count_written(Json list);
    void finish();
    std::shared_ptr<Blueprint> draft(const std::shared_ptr<const Blueprint>& base, Place place);
    std::shared_ptr<Blueprint> instance(Json json, const Members& members);
    [[nodiscard]] Span span_of(Json json) const;
    void add_child(const Task& task);
    bool keep_children(const Task& task);
    void adopt(Blueprint& parent, Child child, const std::optional<Place>& named_at);
    void apply_override(Blueprint& holder, Json path);

    Members members_of(Json json);
    void apply(Blueprint& actor, const Members& members, bool whole_file);
    void add_property(Blueprint& actor, Json key, std::size_t first);
    void set_parts(Blueprint& actor);
    void set_lane(Blueprint& actor, Json name);
    void add_tags(Blueprint& actor, Json list);
    void unfold(Blueprint& actor, std::size_t first);
    std::vector<Json> drop_behaviours(Blueprint& actor, Json list);
    void queue_overrides(Blueprint& actor, Json overrides);

    Index& index_of(Blueprint& parent);
    Child* child_named(Blueprint& parent, std::string_view name);
    Child* descend(Blueprint& holder, Json path, bool behaviours_too);
    Blueprint& own(Child& child);

    Document& document_;
    Load& load_;
    /// The blueprint that holds a scene's actors, and the root that is being read.
    const Blueprint* scene_ = nullptr;
    const Blueprint* root_ = nullptr;
    std::vector<Task> tasks_;
    /// By parent, with the parent's `Task::at`.
    std::map<std::pair<std::uint32_t, Blueprint*>, std::vector<KeptChildren>> kept_;
    /// Parents come before their children.
    std::vector<std::shared_ptr<Blueprint>> drafts_;
    std::unordered_map<const Blueprint*, Index> indexes_;
    /// Scratch space that keeps its memory.
    std::vector<Json> properties_;
    /// The keys that name a part of a property, which are applied after the whole values.
    std::vector<std::pair<core::Property, Json>> parts_;
    /// The last list of tags, which the next actor often repeats.
    std::vector<std::string> last_written_;
    core::Tags last_tags_;
};

std::shared_ptr<const Blueprint> ActorReader::read_top(Json json, Top top) {
    if (!document_.expect(json, JsonKind::object, "a prefab")) {
        return nullptr;
    }
    if (const auto children = json.find("children")) {
        count_written(*children);
    }
    if (top == Top::file && std::ranges::any_of(preamble_keys, [json](auto key) {
            return json.find(key).has_value();
        })) {
        read_preamble(document_, json);
    }
    const Members members = members_of(json);
    if (top == Top::file) {
        std::erase_if(properties_,
                      [](Json key) { return std::ranges::count(preamble_keys, key.text()) > 0; });
    }
    std::shared_ptr<Blueprint> actor = instance(json, members);
    root_ = actor.get();
    apply(*actor, members, top == Top::file);
    finish();
    load_.check_limits(*actor, false);
    return actor;
}

Child ActorReader::read_roots(Json list) {
    count_written(list);
    Child holder{draft(nullptr, list.place())};
    scene_ = holder.blueprint.get();
    tasks_.push_back({holder.blueprint.get(), list.begin(), list.end()});
    if (load_.text_override(document_.file)) {
        holder.span = span_of(list);
        tasks_.back().at = holder.span.at;
    }
    finish();
    load_.check_limits(*holder.blueprint, true);
    return holder;
}

Span ActorReader::span_of(Json json) const {
    const Span span{json.offset(), static_cast<std::uint32_t>(json.written().size())};
    return load_.reading.abridgement != nullptr ? load_.reading.abridgement->in_whole(span) : span;
}

/// Refuses a file that is clearly too big, before any memory is spent on its blueprints.
void ActorReader::count_written(Json list) {
    if (document_.tape.objects <= load_.world.limits().actors_per_file) {
        return;
    }
    std::uint64_t count = 0;
    for (std::vector<Json> lists{list}; !lists.empty();) {
        const Json actors = lists.back();
        lists.pop_back();
        for (const Json actor : actors) {
            if (++count > load_.world.limits().actors_per_file) {
                load_.too_many_actors(actor.place());
            }
            if (const auto children = actor.find("children")) {
                lists.push_back(*children);
            }
        }
    }
}

void ActorReader::finish() {
    while (!tasks_.empty()) {
        document_.faults.throw_if_full();
        const Task task = tasks_.back();
        if (task.next != task.end) {
            ++tasks_.back().next;
            add_child(task);
            continue;
        }
        tasks_.pop_back();
        if (task.path) {
            apply_override(*task.holder, *task.path);
        }
    }
    for (const auto& [parent, runs] : kept_) {
        if (!insert_kept(*parent.second, parent.first, runs)) {
            document_.faults.give_up(parent.second->place, "these actors must be read in full");
        }
    }
    for (; !drafts_.empty(); drafts_.pop_back()) {
        prefetch_ahead(std::views::reverse(drafts_), 0, std::identity{});
        drafts_.back()->seal(document_.catalog, document_.faults);
    }
}

std::shared_ptr<Blueprint> ActorReader::draft(const std::shared_ptr<const Blueprint>& base,
                                              Place place) {
    load_.count_copies(base != nullptr ? base->children.size() + 1 : 1, place);
    auto made =
        base != nullptr ? std::make_shared<Blueprint>(*base) : std::make_shared<Blueprint>();
    made->recipe = nullptr;
    made->base = base;
    made->place = std::move(place);
    return drafts_.emplace_back(std::move(made));
}

std::shared_ptr<Blueprint> ActorReader::instance(Json json, const Members& members) {
    std::shared_ptr<StoredPrefab> prefab;
    const std::optional<Json>& name = members[0];
    const std::optional<Json>& wanted = members[1];
    if (document_.has(wanted, JsonKind::string, R"("prefab")")) {
        document_.faults.attempt(
            wanted->place(), [&] { prefab = document_.prefab(wanted->text(), wanted->place()); });
    }
    if (prefab) {
        document_.note_reference(*wanted, prefab->file);
    }
    const auto base = prefab ? load_.blueprint_of(*prefab, wanted->place()) : nullptr;
    std::shared_ptr<Blueprint> actor = draft(base, json.place());
    actor->prefab = std::move(prefab);
    actor->written = !load_.reads_prefab();
    actor->is_named = name.has_value();
    actor->prefab_nesting += base ? 1 : 0;
    actor->broken = actor->broken || (wanted && !base);

    if (document_.has(name, JsonKind::string, R"("name")")) {
        if (document_.faults.attempt(name->place(), [&] { core::check_name(name->text()); })) {
            actor->name = name->text();
        } else {
            load_.incomplete = true;
        }
    }
    load_.incomplete = load_.incomplete || actor->broken;
    return actor;
}

void ActorReader::add_child(const Task& task) {
    const Json json = *task.next;
    if (keep_children(task) || !document_.expect(json, JsonKind::object, "an actor")) {
        return;
    }
    const Members members = members_of(json);
    const std::shared_ptr<Blueprint> child = instance(json, members);
    const std::optional<Json>& name = members[0];
    adopt(*task.holder, {child}, name ? std::optional{name->place()} : std::nullopt);
    root_ = task.holder == scene_ ? child.get() : root_;
    apply(*child, members, false);
    if (task.at) {
        const Span span = span_of(json);
        Child& entry = task.holder->children.back();
        entry.span = {span.at - *task.at, span.size};
        entry.is_plain = !json.find("prefab") && !json.find("overrides");
        if (entry.is_plain && tasks_.back().holder == child.get()) {
            tasks_.back().at = span.at;
        }
    }
}

/// Returns whether the task's next child is a placeholder.
bool ActorReader::keep_children(const Task& task) {
    const Abridgement::Run* run = task.at && load_.reading.abridgement != nullptr
                                      ? load_.reading.abridgement->take((*task.next).offset())
                                      : nullptr;
    if (run != nullptr) {
        kept_[{*task.at, task.holder}].push_back({run, task.holder->children.size()});
    }
    return run != nullptr;
}

/// Instances may share the name that their prefab gave them, since the world numbers duplicates.
void ActorReader::adopt(Blueprint& parent, Child child, const std::optional<Place>& named_at) {
    if (const std::string& name = child.blueprint->name; !name.empty()) {
        const Child* sibling = child_named(parent, name);
        if (sibling == nullptr && parent.children.size() > few_children) {
            index_of(parent)[name] = parent.children.size();
        } else if (sibling != nullptr && named_at) {
            const bool inherited = sibling->blueprint->sealed();
            document_.faults.error(
                *named_at,
                fmt::format(R"(a sibling is already named "{}"; {})", name,
                            inherited ? R"(change an inherited child through "overrides")"
                                      : "give each its own name, or none"));
        }
    }
    parent.children.push_back(std::move(child));
}

void ActorReader::apply_override(Blueprint& holder, Json path) {
    const Json changes = path.value();
    Child* child = descend(holder, path, false);
    if (child == nullptr || !document_.expect(changes, JsonKind::object, "an override")) {
        return;
    }
    for (const Json key : changes) {
        if (key.text() == "name" || key.text() == "prefab") {
            document_.error(key, fmt::format(R"(an override cannot change "{}"; drop the child )"
                                             R"(with "without", and add another)",
                                             key.text()));
        }
    }
    Blueprint& actor = own(*child);
    actor.place = changes.place();
    actor.overridden = !load_.reads_prefab();
    apply(actor, members_of(changes), false);
}

/// Leaves the other keys in `properties_`.
ActorReader::Members ActorReader::members_of(Json json) {
    properties_.clear();
    return document_.members(json, actor_keys, [this](Json key) { properties_.push_back(key); });
}

void ActorReader::apply(Blueprint& actor, const Members& members, bool whole_file) {
    const auto& [name, prefab, tags, listed, children, wires, overrides, without, bindings, lane,
                 version, schema] = members;
    std::optional<Json> behaviours = listed;
    if (document_.has(lane, JsonKind::string, R"("lane")")) {
        set_lane(actor, *lane);
    }
    if (whole_file) {
        document_.check_version(version, schema);
    } else if (version || schema) {
        document_.error(version ? *version : *schema, "this belongs at the top of the file");
    }

    const bool drops = document_.has(without, JsonKind::list, R"("without")") && !actor.broken;
    const std::vector<Json> paths = drops ? drop_behaviours(actor, *without) : std::vector<Json>{};
    const std::size_t first = actor.assignments.size();
    actor.assignments.reserve(first + properties_.size() + count_values(behaviours));
    for (const Json key : properties_) {
        if (!key.says(us_behaviours)) {
            add_property(actor, key, first);
        } else if (std::exchange(behaviours, key.value())) {
            document_.error(key, R"("behaviours" is given in both spellings; keep one)");
        }
    }
    if (document_.has(behaviours, JsonKind::list, R"("behaviours")")) {
        read_behaviours(document_, *behaviours, actor, first);
    }
    join_inherited(actor.assignments, first);
    if (!parts_.empty()) {
        set_parts(actor);
    }
    unfold(actor, first);
    for (const Json path : paths) {
        if (Child* child = descend(actor, path, true)) {
            *child = {};
        }
    }
    if (document_.has(tags, JsonKind::list, R"("tags")")) {
        add_tags(actor, *tags);
    }
    if (document_.has(wires, JsonKind::list, R"("wires")")) {
        read_wires(document_, *wires, actor);
    }
    if (document_.has(bindings, JsonKind::list, R"("bindings")")) {
        read_bindings(document_, *bindings, actor);
    }
    if (document_.has(overrides, JsonKind::object, R"("overrides")")) {
        queue_overrides(actor, *overrides);
    }
    if (document_.has(children, JsonKind::list, R"("children")")) {
        actor.children.reserve(actor.children.size() + children->size());
        tasks_.push_back({&actor, children->begin(), children->end()});
    }
}

void ActorReader::add_property(Blueprint& actor, Json key, std::size_t first) {
    const core::Catalog& catalog = document_.catalog;
    core::Property property = catalog.well_known(key.text());
    if (property.type != nullptr) {
        actor.add_owner(*property.type);
    } else if (key.text().find('.') != std::string_view::npos) {
        if (document_.skips_property(key, key.text())) {
            return;
        }
        document_.faults.attempt(key.place(), [&] { property = catalog.property(key.text()); });
    } else {
        std::vector<std::string_view> keys{actor_keys.begin(), actor_keys.begin() + common_keys};
        for (const core::Type& type : catalog.types()) {
            for (const meta::Field* field : type.fields) {
                if (field->well_known && std::ranges::find(keys, field->name) == keys.end()) {
                    keys.emplace_back(field->name);
                }
            }
        }
        document_.unknown_key(key, "an actor", keys);
    }
    if (!property.part.empty() && !property.field->state) {
        parts_.emplace_back(std::move(property), key);
    } else if (property.type != nullptr) {
        document_.add_property(*property.type, *property.field, key, actor.assignments, first);
    }
}

void ActorReader::set_parts(Blueprint& actor) {
    std::ranges::sort(parts_, {}, [](const auto& entry) { return entry.first.name(); });
    for (const auto& entry : std::exchange(parts_, {})) {
        const core::Property& property = entry.first;
        if (property.field->well_known) {
            actor.add_owner(*property.type);
        }
        const auto part = document_.value(core::described_part(property), entry.second.value());
        const auto earlier = std::find_if(
            actor.assignments.rbegin(), actor.assignments.rend(), [&](const Assignment& each) {
                return each.field->name == property.field->name &&
                       (each.type->is(*property.type) || property.type->is(*each.type));
            });
        Assignment whole{
            property.type, property.field,
            earlier != actor.assignments.rend() ? earlier->value : load_.default_of(property),
            entry.second.value().place()};
        if (part && document_.faults.attempt(entry.second.place(), [&] {
                whole.value = core::with_part(property, std::move(whole.value), part->value);
                ext::ValueSource strict;
                whole.references = ext::check_value(*whole.field, whole.value, strict).references;
            })) {
            actor.assignments.push_back(std::move(whole));
        }
    }
}

void ActorReader::set_lane(Blueprint& actor, Json name) {
    if (&actor != root_) {
        document_.error(name, R"(a child is in its parent's lane; write "lane" on the root)");
    } else if (name.text().empty()) {
        document_.error(name, R"(a lane needs a name; the default is "main")");
    } else {
        actor.lane = name.text();
    }
}

void ActorReader::add_tags(Blueprint& actor, Json list) {
    const auto same = [](Json tag, const std::string& last) {
        return tag.is(JsonKind::string) && tag.text() == last;
    };
    auto last = last_written_.begin();
    bool repeats = !actor.tags && list.size() == last_written_.size();
    for (const Json tag : list) {
        repeats = repeats && same(tag, *last++);
    }
    if (repeats) {
        actor.tags = last_tags_;
        return;
    }
    std::vector<std::string> tags;
    for (const Json tag : list) {
        if (document_.expect(tag, JsonKind::string, "a tag")) {
            tags.emplace_back(tag.text());
        }
    }
    if (actor.tags) {
        actor.tags = with_tags(actor.tags, std::move(tags));
    } else {
        last_written_ = tags;
        actor.tags = last_tags_ = with_tags(nullptr, std::move(tags));
    }
}

void ActorReader::unfold(Blueprint& actor, std::size_t first) {
    for (std::size_t at = first, end = actor.assignments.size(); at != end; ++at) {
        const core::Type& type = *actor.assignments[at].type;
        if (type.description->unfolds != actor.assignments[at].field->name) {
            continue;
        }
        Assignment done = actor.assignments[at];
        done.field = type.field(type.description->unfolded);
        actor.drop_unfolded(type);
        if (const auto file = done.value.as<AssetPath>().path; !file.empty()) {
            const auto model = load_.blueprint_of(*load_.prefab_file(file, done.place), done.place);
            actor.broken = actor.broken || !model;
            if (model) {
                load_.count_copies(model->children.size(), done.place);
                for (const Child& node : model->children) {
                    adopt(actor, {node.blueprint, &type}, done.place);
                }
            }
        }
        actor.assignments.push_back(std::move(done));
    }
}

/// Returns the entries that are not behaviours, and so must be the paths of children.
std::vector<Json> ActorReader::drop_behaviours(Blueprint& actor, Json list) {
    std::vector<Json> paths;
    for (const Json entry : list) {
        if (!document_.expect(entry, JsonKind::string, R"(an entry of "without")")) {
            continue;
        }
        const auto types = document_.catalog.types();
        const auto type = std::ranges::find(types, entry.text(), &core::Type::name);
        const bool listed = type != types.end() && actor.has_type(*type);
        if (child_named(actor, entry.text()) != nullptr && listed) {
            document_.error(entry, fmt::format(R"("{0}" is both a behaviour and a child; write )"
                                               R"("./{0}" for the child, or rename it)",
                                               entry.text()));
        } else if (child_named(actor, entry.text()) == nullptr &&
                   load_.skipped.contains(entry.text())) {
            continue;
        } else if (child_named(actor, entry.text()) != nullptr || type == types.end()) {
            paths.push_back(entry);
        } else {
            actor.dropped.push_back({&*type, entry.place(), listed});
            if (listed) {
                actor.drop_type(*type);
                actor.drop_unfolded(*type);
            }
        }
    }
    return paths;
}

/// Shorter paths are applied first, whatever the order of the keys, so the more specific path wins.
void ActorReader::queue_overrides(Blueprint& actor, Json overrides) {
    std::vector<Json> paths;
    for (const Json path : overrides) {
        paths.push_back(path);
    }
    std::ranges::sort(paths, std::greater{}, &Json::text);
    for (const Json path : paths) {
        tasks_.push_back({&actor, overrides.end(), overrides.end(), path});
    }
}

ActorReader::Index& ActorReader::index_of(Blueprint& parent) {
    const auto [entry, added] = indexes_.try_emplace(&parent);
    for (std::size_t at = 0; added && at < parent.children.size(); ++at) {
        if (const auto& child = parent.children[at].blueprint; child && !child->name.empty()) {
            entry->second.emplace(child->name, at);
        }
    }
    return entry->second;
}

Child* ActorReader::child_named(Blueprint& parent, std::string_view name) {
    if (parent.children.size() <= few_children) {
        const auto found = std::ranges::find_if(parent.children, [&](const Child& child) {
            return child.blueprint && !name.empty() && child.blueprint->name == name;
        });
        return found == parent.children.end() ? nullptr : &*found;
    }
    const Index& index = index_of(parent);
    const auto found = index.find(std::string{name});
    Child* child = found != index.end() ? &parent.children[found->second] : nullptr;
    return child != nullptr && child->blueprint ? child : nullptr;
}

/// Follows a path down, copying each shared blueprint above its end. Returns null after a fault.
Child* ActorReader::descend(Blueprint& holder, Json path, bool behaviours_too) {
    std::string_view rest = path.text();
    rest.remove_prefix(rest.starts_with("./") ? 2 : 0);
    Blueprint* parent = &holder;
    std::string_view name = rest.substr(0, rest.find('/'));
    while (Child* child = child_named(*parent, name)) {
        if (name.size() == rest.size()) {
            return child;
        }
        parent = &own(*child);
        rest.remove_prefix(name.size() + 1);
        name = rest.substr(0, rest.find('/'));
    }
    if (!parent->broken) {
        std::vector<std::string_view> names;
        for (const Child& child : parent->children) {
            if (child.blueprint && !child.blueprint->name.empty()) {
                names.emplace_back(child.blueprint->name);
            }
        }
        for (std::size_t at = 0; behaviours_too && at < parent->types.size(); ++at) {
            names.emplace_back(parent->types[at]->name);
        }
        const std::string hint =
            behaviours_too ? core::module_hint(document_.catalog, "behaviour", name) : "";
        document_.error(path, fmt::format(R"("{}" matches no inherited child{}{})", path.text(),
                                          behaviours_too ? " or behaviour" : "",
                                          hint.empty() ? core::suggestion(name, names) : hint));
        document_.faults.throw_if_full();
    }
    return nullptr;
}

Blueprint& ActorReader::own(Child& child) {
    if (child.blueprint->sealed()) {
        child.blueprint = draft(child.blueprint, child.blueprint->place);
    }
    return *child.blueprint;
}

}  // namespace

std::shared_ptr<const Blueprint> read_actor(Document& document, Json json, Top top) {
    return ActorReader{document}.read_top(json, top);
}

Child read_actors(Document& document, Json list) {
    return ActorReader{document}.read_roots(list);
}

bool is_actor_key(const core::Catalog& catalog, std::string_view key) {
    const auto common = std::span{actor_keys}.first(common_keys);
    return std::ranges::find(common, key) != common.end() || key == us_behaviours ||
           catalog.well_known(key).type != nullptr;
}

}  // namespace troupe::scene
