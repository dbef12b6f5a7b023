#include <troupe/renderer/default_font.hpp>

#include "os/environment.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/files.hpp>

namespace troupe::renderer {

namespace fs = std::filesystem;

std::vector<fs::path> font_folders() {
    return os::font_folders();
}

fs::path find_default_font(const std::vector<fs::path>& folders) {
    constexpr auto options = fs::directory_options::skip_permission_denied;
    std::string searched;
    for (const fs::path& folder : folders) {
        std::error_code error;
        for (fs::recursive_directory_iterator entry{folder, options, error}, end; entry != end;
             entry.increment(error)) {
            if (entry->path().filename() == "DejaVuSans.ttf") {
                return entry->path();
            }
        }
        searched += (searched.empty() ? "" : ", ") + ext::name_of(folder);
    }
    throw Error{"the default font, DejaVuSans.ttf, is not under " + searched +
                "; install it (Debian's fonts-dejavu-core) or give each Label a \"font\""};
}

}  // namespace troupe::renderer
