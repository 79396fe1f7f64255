// Windows has no IANA zone files, so Abseil is given those that the program carries.
#include <absl/time/internal/cctz/include/cctz/zone_info_source.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

/// For each zone: its name, a zero, four bytes of size, and its file. An empty name ends the table.
extern "C" const char loadlint_time_zones[];

namespace loadlint::platform {
namespace {

using absl::time_internal::cctz::ZoneInfoSource;

class BuiltInZone : public ZoneInfoSource {
public:
    explicit BuiltInZone(std::string_view file) : rest_(file) {}

    std::size_t Read(void* buffer, std::size_t size) override {
        const std::size_t count = rest_.copy(static_cast<char*>(buffer), size);
        rest_.remove_prefix(count);
        return count;
    }

    int Skip(std::size_t count) override {
        rest_.remove_prefix(std::min(count, rest_.size()));
        return 0;
    }

private:
    std::string_view rest_;
};

std::unique_ptr<ZoneInfoSource> built_in_zone(
    const std::string& wanted, const std::function<std::unique_ptr<ZoneInfoSource>(const std::string&)>& /*on_disk*/) {
    for (const char* entry = loadlint_time_zones; *entry != '\0';) {
        const std::string_view name = entry;
        std::uint32_t size = 0;
        std::memcpy(&size, entry + name.size() + 1, sizeof size);
        const char* file = entry + name.size() + 1 + sizeof size;
        if (name == wanted) return std::make_unique<BuiltInZone>(std::string_view(file, size));
        entry = file + size;
    }
    return nullptr;
}

}  // namespace

/// The linker is told to keep this function, since nothing calls it by name.
extern "C" [[gnu::constructor]] void loadlint_use_built_in_zones() {
    absl::time_internal::cctz_extension::zone_info_source_factory = built_in_zone;
}

}  // namespace loadlint::platform
