// Times loading a baked model's file into a started world. The peer only reads the source file.

#include "os/environment.hpp"
#include "peers/peers.hpp"
#include "stage.hpp"
#include "terrain.hpp"

#include <troupe/app/run.hpp>
#include <troupe/assets/assets.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/stock.hpp>

#include <array>

namespace troupe::benchmark {
namespace {

class InTroupe : public Subject {
public:
    explicit InTroupe(std::size_t actors)
        : source_{terrain(actors)},
          folder_{source_.path() + ".folder"},
          baked_{folder_ / "baked" / std::filesystem::path{source_.path()}.filename()} {
        // Changing the environment is safe, because each subject runs in its own process.
        os::set_environment_variable("XDG_CACHE_HOME", ext::name_of(folder_));
        const std::string source = source_.path();
        const std::string output = ext::name_of(baked_.parent_path());
        const std::array command{"troupe", "bake", source.c_str(), "-o", output.c_str()};
        if (troupe::run(stock_registry(), command.size(), command.data()) != 0) {
            remove();
            throw std::runtime_error{"the model cannot be baked"};
        }
    }
    ~InTroupe() override { remove(); }

    void prepare() override { world_.emplace(stock_registry(), on_threads(1)); }
    void run(unsigned /*pass*/) override { load_scene(*world_, baked_); }

    double checksum() override {
        double sum = 0;
        for (const MeshData& mesh : world_->subsystem<Assets>().model({baked_})->meshes) {
            for (const std::uint32_t index : mesh.indices) {
                sum += mesh.vertices[index].position.y;
            }
        }
        return sum;
    }

private:
    void remove() const {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    TemporaryFile source_;
    std::filesystem::path folder_;
    std::filesystem::path baked_;
    std::optional<World> world_;
};

}  // namespace

Workload baked_model() {
    const Peer assimp = assimp_peer();
    // Without Assimp there is no importer to bake with.
    return {.name = "baked_model",
            .item = "triangle",
            .entrants = {{"troupe", assimp.read_obj != nullptr ? make<InTroupe> : nullptr},
                         {"assimp_obj", assimp.read_obj, 10},
                         {"assimp_glb", assimp.read_glb}},
            .tolerance = 1e-6,
            .passes = 1,
            .items = terrain_triangles};
}

}  // namespace troupe::benchmark
