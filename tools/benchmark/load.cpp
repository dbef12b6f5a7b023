// Times loading a scene file into a started world. The peer only parses the file and frees the
// result.

#include "prop_scene.hpp"
#include "stage.hpp"
#include "workload.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/stock.hpp>

#include <nlohmann/json.hpp>

namespace troupe::benchmark {
namespace {

class InTroupe : public Subject {
public:
    explicit InTroupe(std::size_t count) : file_{prop_scene(count, PropLayout::tree)} {}

    void prepare() override { world_.emplace(stock_registry(), on_threads(1)); }
    void run(unsigned /*pass*/) override { load_scene(*world_, file_.path()); }
    double checksum() override { return sum_below(world_->find("/actor0"), 0); }

private:
    static double sum_below(Actor actor, std::size_t node) {
        double sum = weight_of(node) *
                     (double{actor.get<Hierarchy>()->position().x} + actor.get<Health>()->current);
        std::size_t next = 4 * node + 1;
        for (const Actor child : actor.children()) {
            sum += sum_below(child, next++);
        }
        return sum;
    }

    TemporaryFile file_;
    std::optional<World> world_;
};

class InDocument : public Subject {
public:
    explicit InDocument(std::size_t count) : file_{prop_scene(count, PropLayout::tree)} {}

    void run(unsigned /*pass*/) override { roots_ = parse().at("actors").size(); }
    double checksum() override { return sum_below(parse().at("actors").at(roots_ - 1), 0); }

private:
    /// Reads the whole file first, because nlohmann_json parses from memory faster than from a
    /// stream.
    [[nodiscard]] nlohmann::json parse() const {
        return nlohmann::json::parse(ext::read_file(ext::path_of(file_.path())));
    }

    static double sum_below(const nlohmann::json& actor, std::size_t node) {
        double sum = weight_of(node) * (actor.at("position").at(0).get<double>() +
                                        actor.at("behaviours").at(1).at("max").get<double>());
        if (actor.contains("children")) {
            std::size_t next = 4 * node + 1;
            for (const nlohmann::json& child : actor.at("children")) {
                sum += sum_below(child, next++);
            }
        }
        return sum;
    }

    TemporaryFile file_;
    std::size_t roots_ = 0;
};

}  // namespace

Workload load() {
    return {.name = "load",
            .item = "actor",
            .entrants = {{"troupe", make<InTroupe>}, {"json_dom", make<InDocument>, 2}},
            .passes = 1,
            .memory = Memory::peak};
}

}  // namespace troupe::benchmark
