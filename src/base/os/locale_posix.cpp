#include <troupe/ext/text.hpp>

#include <clocale>

namespace troupe::ext {

ClassicLocale::ClassicLocale() {
    static const locale_t classic = newlocale(LC_ALL_MASK, "C", nullptr);
    outer_ = uselocale(classic);
}

ClassicLocale::~ClassicLocale() {
    uselocale(static_cast<locale_t>(outer_));
}

}  // namespace troupe::ext
