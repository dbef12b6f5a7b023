#include "../terrain.hpp"
#include "peers.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include <span>

namespace troupe::benchmark {
namespace {

const aiScene& read(Assimp::Importer& importer, const TemporaryFile& file, unsigned steps = 0) {
    const aiScene* scene = importer.ReadFile(file.path(), steps);
    if (scene == nullptr) {
        throw std::runtime_error{importer.GetErrorString()};
    }
    return *scene;
}

TemporaryFile terrain_as_glb(std::size_t actors) {
    const auto write = [actors](std::ostream& out) {
        Assimp::Importer importer;
        Assimp::Exporter exporter;
        const aiExportDataBlob* glb = exporter.ExportToBlob(
            &read(importer, terrain(actors), aiProcess_JoinIdenticalVertices), "glb2");
        if (glb == nullptr) {
            throw std::runtime_error{exporter.GetErrorString()};
        }
        out.write(static_cast<const char*>(glb->data), static_cast<std::streamsize>(glb->size));
    };
    return TemporaryFile{write, ".glb"};
}

class Reading : public Subject {
public:
    Reading(std::size_t actors, TemporaryFile (*source)(std::size_t)) : file_{source(actors)} {}

    void prepare() override { importer_.FreeScene(); }
    void run(unsigned /*pass*/) override { read(importer_, file_); }

    double checksum() override {
        double sum = 0;
        const aiScene& scene = *importer_.GetScene();
        for (const aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes}) {
            for (const aiFace& face : std::span{mesh->mFaces, mesh->mNumFaces}) {
                for (const unsigned index : std::span{face.mIndices, face.mNumIndices}) {
                    sum += mesh->mVertices[index].y;
                }
            }
        }
        return sum;
    }

private:
    TemporaryFile file_;
    Assimp::Importer importer_;
};

}  // namespace

Peer assimp_peer() {
    return {.read_obj = make<Reading, terrain>, .read_glb = make<Reading, terrain_as_glb>};
}

}  // namespace troupe::benchmark
