#include "lanes/random_world.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/spin.hpp>
#include <troupe/core.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/spatial/proximity.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/stock.hpp>

#include <array>
#include <bit>

namespace troupe::test {
namespace {

constexpr std::array lanes{"main", "north", "east", "south", "west"};
constexpr std::array tags{"red", "green", "blue"};
constexpr std::array tree_names{"", "ash", "elm", "oak"};
constexpr std::uint64_t most_actors = 90;
constexpr std::size_t most_friends = 4;

// Each "elder" never dies, so no lane falls still. "west" is made during the run.
constexpr const char* scene = R"({
  "prefabs": {
    "pair": {"behaviours": ["Rover"],
             "wires": [{"on": "Rumour", "when": {"hops": 1}, "to": "/south"}],
             "bindings": [{"property": "Rover.copied", "from": "/north:Rover.mood"}],
             "children": [{"name": "tail", "position": [1, 0, 0], "behaviours": ["Rover"]}]},
    "elder": {"position": [0, 0, 0],
              "behaviours": [{"type": "Rover", "elder": true, "offspring": "pair"}]}},
  "actors": [{"name": "main", "prefab": "elder"},
             {"name": "north", "prefab": "elder", "lane": "north"},
             {"name": "east", "prefab": "elder", "lane": "east"},
             {"name": "south", "prefab": "elder", "lane": "south"}]})";

/// The result depends on the order of all that goes in.
void stir(std::uint64_t& sum, std::uint64_t number) {
    sum = (std::rotl(sum, 7) ^ number) * 0x9e3779b97f4a7c15U;
}

const auto& pick(Random& random, const auto& choices) {
    return choices[random.integer(0, std::ssize(choices) - 1)];
}

glm::vec3 somewhere(Random& random) {
    return {random.uniform(-8, 8), random.uniform(-2, 2), random.uniform(-8, 8)};
}

struct Rumour {
    /// How many more times it is passed on.
    int hops = 0;
    std::uint64_t word = 0;
    Actor about{};

    static void describe(MessageType<Rumour>& type) {
        type.name("Rumour")
            .field("hops", &Rumour::hops)
            .field("word", &Rumour::word)
            .field("about", &Rumour::about);
    }
};

struct Ledger : Subsystem {
    std::uint64_t sum = 0;

    static void describe(SubsystemType<Ledger>& type) {
        type.name("ledger").state("sum", &Ledger::sum).handles<&Ledger::hear>();
    }

    void add(std::uint64_t number) {
        write([this, number] { stir(sum, number); });
    }

    void hear(const Rumour& rumour) {
        stir(sum, rumour.word);
        if (auto* pose = rumour.about.get<Hierarchy>()) {
            pose->set_position(somewhere(world().random()));
        }
    }
};

class Rover : public Behaviour {
public:
    static void describe(BehaviourType<Rover>& type) {
        type.name("Rover")
            .needs<Proximity>()
            .needs<Ledger>()
            .property("elder", &Rover::elder_, {.published = true})
            .property("offspring", &Rover::offspring_)
            .property("copied", &Rover::copied_)
            .state("mood", &Rover::mood_, {.published = true})
            .state("friends", &Rover::friends_, {.published = true})
            .state("timer", &Rover::timer_)
            .state("listener", &Rover::listener_)
            .handles<&Rover::hear>()
            .listens<&Rover::overhear>()
            .listens<&Rover::mourn>();
    }

    void update(float /*dt*/) override {
        static constexpr std::array deeds{&Rover::breed,  &Rover::kill,   &Rover::reshape,
                                          &Rover::change, &Rover::wander, &Rover::arrange,
                                          &Rover::talk,   &Rover::study,  &Rover::look_around};
        (this->*(elder_ && one_in(2) ? &Rover::breed : pick(random(), deeds)))();
    }

private:
    Random& random() { return world().random(); }
    bool one_in(int count) { return random().integer(1, count) == 1; }
    /// It may be dead, and in any lane.
    Actor somebody() { return friends_.empty() ? actor() : pick(random(), friends_); }
    Rumour rumour(int hops) { return {.hops = hops, .word = mood_, .about = somebody()}; }

    void befriend(Actor other) {
        if (other && friends_.size() < most_friends) {
            friends_.push_back(other);
        } else if (other) {
            friends_[random().integer(0, most_friends - 1)] = other;
        }
    }

    void breed() {
        if (world().statistics().actors >= most_actors) {
            return;
        }
        SpawnOptions options{.name = pick(random(), tree_names), .position = somewhere(random())};
        if (const Actor parent = somebody(); parent && one_in(2)) {
            options.parent = parent;
        } else {
            options.lane = pick(random(), lanes);
        }
        const auto greet = [news = Rumour{.hops = 1, .about = actor()}](Actor made) {
            made.send(news);
        };
        befriend(offspring_ && one_in(2) ? world().spawn(offspring_, options, greet)
                                         : world().spawn<Rover>(options, greet));
    }

    void kill() {
        const Actor victim = one_in(4) ? actor() : somebody();
        if (one_in(2) && !victim.peek(&Rover::elder_).value_or(false)) {
            one_in(2) ? victim.destroy() : victim.send(Destroy{});
        }
    }

    void reshape() {
        const Actor parent = one_in(3) ? Actor{} : somebody();
        for (Actor above = parent; above; above = above.parent()) {
            if (above == actor()) {
                return;
            }
        }
        if (!elder_ && (parent == Actor{} || (parent && parent.lane() == actor().lane()))) {
            actor().set_parent(parent, one_in(2));
        }
    }

    void change() {
        const char* tag = pick(random(), tags);
        actor().has_tag(tag) ? actor().remove_tag(tag) : actor().add_tag(tag);
        if (actor().has<Spin>()) {
            actor().remove<Spin>();
        } else if (one_in(3)) {
            actor().remove<Hierarchy>();
        } else {
            actor().add<Spin>().degrees_per_second = random().uniform(-90, 90);
        }
        if (!elder_ && one_in(4)) {
            actor().set_name(pick(random(), tags));
        }
    }

    void wander() {
        actor().set("position", somewhere(random()));
        const Set push{"position", somewhere(random())};
        somebody().send(push);
    }

    void arrange() {
        if (one_in(3)) {
            (one_in(2) ? timer_ : listener_).cancel();
        }
        const Actor other = somebody();
        if (one_in(2)) {
            const Rumour later = rumour(1);
            timer_ = other.send_after(random().uniform(0, 0.3F), later);
        } else {
            listener_ = one_in(2) ? listen<&Rover::mourn>(other) : listen<&Rover::overhear>(other);
        }
    }

    void talk() {
        const Rumour news = rumour(static_cast<int>(random().integer(0, 3)));
        if (one_in(30)) {
            world().broadcast(rumour(0));
        } else if (one_in(10)) {
            const char* tag = pick(random(), tags);
            world().broadcast(rumour(0), tag);
        } else if (one_in(20)) {
            const Actor ledger = world().subsystem<Ledger>().actor();
            one_in(2) ? ledger.send(news) : static_cast<void>(ledger.call(news));
        } else {
            const auto route = static_cast<Route>(random().integer(0, 2));
            somebody().send(news, route);
        }
    }

    void study() {
        const Actor other = somebody();
        stir(mood_, other.peek(&Rover::mood_).value_or(1));
        stir(mood_, other.tags().size() + (other.has<Spin>() ? 8 : 0));
        stir(mood_, other.path().size());
        stir(mood_, world().find(std::string{"/"} + pick(random(), tree_names)).id());
        if (const auto theirs = other.peek(&Rover::friends_); theirs && !theirs->empty()) {
            befriend(pick(random(), *theirs));
        }
        auto& ledger = world().subsystem<Ledger>();
        stir(mood_, ledger.sum);
        ledger.add(mood_);
    }

    void look_around() {
        const auto& spatial = world().subsystem<Spatial>();
        const glm::vec3 here = spatial.world_matrix(actor())[3];
        const auto& proximity = world().subsystem<Proximity>();
        for (const Actor other : proximity.within(here, 4)) {
            stir(mood_, other.id());
            stir(mood_, std::bit_cast<std::uint32_t>(spatial.world_matrix(other)[3].x));
        }
        befriend(proximity.nearest(here, pick(random(), tags)));
    }

    void hear(const Rumour& heard) {
        stir(mood_, heard.word + sender().id());
        if (heard.hops > 0) {
            befriend(heard.about);
            const Rumour passed = rumour(heard.hops - 1);
            somebody().send(passed);
        }
    }
    void overhear(const Rumour& heard) { stir(mood_, ~heard.word); }
    void mourn(const Destroyed& death) { stir(mood_, death.actor.id()); }

    bool elder_ = false;
    Prefab offspring_;
    std::uint64_t copied_ = 0;
    std::uint64_t mood_ = 0;
    std::vector<Actor> friends_;
    Ticket timer_;
    Ticket listener_;
};

}  // namespace

Registry random_registry() {
    return stock_registry().add<Rover, Ledger>();
}

RandomWorld::RandomWorld(std::uint64_t seed, unsigned threads)
    : world{random_registry(),
            {.threads = threads, .seed = seed, .log = [this](Severity, std::string_view text) {
                 log.append(text).append("\n");
             }}} {
    load_scene(world, write("scene.json", scene).string());
}

std::vector<std::uint64_t> RandomWorld::run(int steps) {
    std::vector<std::uint64_t> hashes;
    for (int step = 0; step < steps; ++step) {
        world.step();
        hashes.push_back(world.hash());
    }
    return hashes;
}

void RandomWorld::post_at_random(Random& random) {
    const std::vector<Actor> roots = world.roots();
    const Actor root = pick(random, roots);
    switch (random.integer(0, 3)) {
    case 0:
        world.post(root, Spawn{load_prefab(world, "pair")});
        break;
    case 1:
        world.post(root, Set{"position", somewhere(random)});
        break;
    default:
        world.post(root, Rumour{.hops = 2, .word = random(), .about = pick(random, roots)});
    }
}

}  // namespace troupe::test
