#include <troupe/core/module.hpp>

#include <locale>

TROUPE_MODULE(locale, registry) {
    static_cast<void>(registry);
    std::locale::global(std::locale{""});
}
