// A behaviour that the bake knows nothing of, with files deep in its fields.

#include <troupe/assets/assets.hpp>
#include <troupe/core.hpp>

#include <fstream>
#include <map>

namespace {

struct Page {
    std::string caption{};
    std::optional<troupe::AssetPath> picture{};

    static void describe(troupe::StructType<Page>& type) {
        type.name("Page").field("caption", &Page::caption).field("picture", &Page::picture);
    }
};

class Album : public troupe::Behaviour {
public:
    static void describe(troupe::BehaviourType<Album>& type) {
        type.name("Album")
            .property("pages", &Album::pages_)
            .property("notes", &Album::notes_)
            .state("seen", &Album::seen_);
    }

    void start() override {
        seen_.clear();
        for (const auto& [name, page] : pages_) {
            const auto texture = world().subsystem<troupe::Assets>().texture(page.picture.value());
            seen_.push_back(std::to_string(texture->pixels.front()));
        }
        for (const troupe::AssetPath& note : notes_) {
            std::ifstream in{note.path};
            std::getline(in, seen_.emplace_back());
        }
    }

private:
    std::map<std::string, Page> pages_;
    std::vector<troupe::AssetPath> notes_;
    std::vector<std::string> seen_;
};

}  // namespace

TROUPE_MODULE(album, registry) {
    registry.add<Album>();
}
