// Each edit is made twice: to the document, and to the loaded world through its own interface.
// The saved file must then load as that world.

#include "document/desk.hpp"

#include <troupe/behaviours/follow.hpp>
#include <troupe/behaviours/health.hpp>

#include <algorithm>
#include <random>

namespace troupe::test {
namespace {

bool is_unnamed(Actor actor) {
    return actor.name().starts_with('#');
}

std::vector<Actor> all_in(World& world) {
    std::vector<Actor> all = world.roots();
    for (std::size_t at = 0; at < all.size(); ++at) {
        std::ranges::copy(all[at].children(), std::back_inserter(all));
    }
    return all;
}

/// The same for an unnamed actor before and after the document has had to name it.
std::string loose_path(Actor actor) {
    if (!actor) {
        return {};
    }
    const bool nameless = is_unnamed(actor) || actor.name().starts_with("actor");
    return loose_path(actor.parent()) + '/' + (nameless ? "?" : actor.name());
}

std::string summary(World& world) {
    std::vector<std::string> lines;
    for (const Actor actor : all_in(world)) {
        std::string& line = lines.emplace_back(loose_path(actor));
        for (const std::string& tag : actor.tags()) {
            line += " #" + tag;
        }
        line += actor.has<Health>() ? " max " + actor.value("Health.max").text() : "";
        line += actor.has<Follow>() ? " follows " + loose_path(actor.get<Follow>()->target) : "";
    }
    std::ranges::sort(lines);
    std::string text;
    for (const std::string& line : lines) {
        text += line + '\n';
    }
    return text;
}

bool is_inside(Actor actor, Actor top) {
    return actor && (actor == top || is_inside(actor.parent(), top));
}

class Monkey {
public:
    Monkey(Desk& desk, unsigned seed) : desk_{desk}, document_{desk.document}, random_{seed} {}

    /// Says whether the loaded world has had the same edit.
    bool edit() {
        const std::vector<Actor> all = all_in(*desk_.loaded);
        actor_ = all[random_() % all.size()];
        other_ = all[random_() % all.size()];
        name_ = "n" + std::to_string(++count_);
        const unsigned choice = random_() % 12;
        return choice < 6 ? change_tree(choice, all.size()) : change_content(choice - 6);
    }

private:
    [[nodiscard]] std::string path(Actor actor) const {
        if (!actor) {
            return {};
        }
        const std::vector<Actor> siblings =
            actor.parent() ? actor.parent().children() : desk_.loaded->roots();
        const auto earlier =
            std::count_if(siblings.begin(), std::ranges::find(siblings, actor), is_unnamed);
        return path(actor.parent()) + '/' +
               (is_unnamed(actor) ? '#' + std::to_string(earlier + 1) : actor.name());
    }

    bool change_tree(unsigned choice, std::size_t actors) {
        const bool written = document_.actors().writes(path(actor_));
        if (choice == 0) {
            document_.actors().add_actor(path(actor_), name_);
            desk_.loaded->spawn({.name = name_, .parent = actor_});
        } else if (choice == 1 && actors > 12 && actor_.children().size() < 2) {
            document_.actors().remove_actors({path(actor_)});
            actor_.destroy();
        } else if (choice == 2 && written) {
            document_.actors().rename(path(actor_), name_);
            actor_.set_name(name_);
        } else if (choice == 3 && written && !is_inside(other_, actor_)) {
            const bool beside = random_() % 2 == 0 && document_.actors().writes(path(other_));
            const Actor parent = beside ? other_.parent() : other_;
            const std::string moved =
                document_.actors()
                    .move({path(actor_)}, path(parent), beside ? path(other_) : "")
                    .front();
            actor_.set_parent(parent);
            if (!is_unnamed(actor_)) {
                actor_.set_name(moved.substr(moved.rfind('/') + 1));
            }
        } else if (choice == 4 && written && actors < 40) {
            document_.actors().duplicate({path(actor_)});
            return false;
        } else if (choice == 5 && actors < 40) {
            document_.actors().place(path(actor_), "rifle");
            return false;
        }
        return true;
    }

    bool change_content(unsigned choice) {
        const std::string at = path(actor_);
        if (choice == 0) {
            document_.contents().add_tag(at, name_);
            actor_.add_tag(name_);
        } else if (choice == 1 && !actor_.tags().empty()) {
            document_.contents().remove_tag(at, actor_.tags().front());
            actor_.remove_tag(actor_.tags().front());
        } else if (choice == 2 && !actor_.has<Health>()) {
            document_.contents().add_behaviour(at, "Health");
            actor_.add<Health>();
        } else if (choice == 2) {
            document_.contents().set(at, "Health.max", count_);
            actor_.set("Health.max", count_);
        } else if (choice == 3 && actor_.has<Health>()) {
            document_.contents().revert(at, "Health.max");
            actor_.set("Health.max", 100);
        } else if (choice == 4) {
            follow(at);
        } else if (choice == 5) {
            document_.contents().set(at, "position", glm::vec3{count_, 0.5F, 0});
        }
        return true;
    }

    void follow(const std::string& at) {
        document_.edit("Follow", [&] {
            if (!actor_.has<Follow>()) {
                document_.contents().add_behaviour(at, "Follow");
            }
            const auto [holder, target] = document_.actors().reference(at, path(other_));
            document_.contents().set(holder, "Follow.target", target);
        });
        actor_.add<Follow>().target = other_;
    }

    Desk& desk_;
    editor::Document& document_;
    std::mt19937 random_;
    Actor actor_;
    Actor other_;
    std::string name_;
    int count_ = 0;
};

TEST_CASE("after random edits the file loads as the edited world, and undoing gives it back") {
    const std::array styles{range, replaced(replaced(range, "\n", "\r\n"), "  ", "\t"),
                            replaced(replaced(range, "[{", "[ // a\n{"), "}]", "} // b\n]"),
                            replaced(range, ", \"", ", /* c */ \"")};
    for (unsigned seed = 0; seed < 12; ++seed) {
        const std::string& original = styles.at(seed % styles.size());
        Desk desk{original};
        Monkey monkey{desk, seed};
        desk.world();
        for (int step = 0; step < 80; ++step) {
            const std::string before = desk.text();
            INFO("seed ", seed, ", step ", step, ", from\n", before);
            const bool mirrored = monkey.edit();
            const std::string expected = summary(*desk.loaded);
            INFO(desk.document.undo_label(), " to\n", desk.text());
            const std::string found = summary(desk.world());
            REQUIRE((found == expected) == mirrored);
        }
        const std::string edited = desk.text();
        while (desk.document.undo()) {
        }
        desk.document.save();
        CHECK(desk.read("scene.json") == original);
        while (desk.document.redo()) {
        }
        CHECK(desk.text() == edited);
    }
}

}  // namespace
}  // namespace troupe::test
