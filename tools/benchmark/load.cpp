// Times loading a scene file into a started world. The peer only parses the file and frees the
// result.

#include "stage.hpp"
#include "temporary_file.hpp"
#include "workload.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/stock.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace troupe::benchmark {
namespace {

void write_actor(std::ostream& out, std::size_t node, std::size_t count) {
    out << fmt::format(R"({{"name": "actor{}", "position": [{}.25, 1.5, -{}.75], )"
                       R"("rotation": [0, {}, 0], "tags": ["prop"], "behaviours": [)"
                       R"({{"type": "Visual", "mesh": "sphere"}}, )"
                       R"({{"type": "Health", "max": {}}}])",
                       node, node % 316, node % 97, node % 360, 50 + node % 50);
    const std::size_t first = 4 * node + 1;
    for (std::size_t child = first; child < std::min(first + 4, count); ++child) {
        out << (child == first ? ", \"children\": [\n" : ",\n");
        write_actor(out, child, count);
    }
    out << (first < count ? "]}" : "}");
}

TemporaryFile scene_of(std::size_t count) {
    return TemporaryFile{[count](std::ostream& out) {
        out << R"({"troupe": 1, "actors": [)";
        write_actor(out, 0, count);
        out << "]}\n";
    }};
}

class InTroupe : public Subject {
public:
    explicit InTroupe(std::size_t count) : file_{scene_of(count)} {}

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
    explicit InDocument(std::size_t count) : file_{scene_of(count)} {}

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
