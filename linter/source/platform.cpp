#include "source/platform.h"

#include <sys/stat.h>
#include <unistd.h>

namespace loadlint::platform {

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) == 1;
}

bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

std::uint64_t size_of(std::FILE* file) {
    struct stat status {};
    return fstat(fileno(file), &status) == 0 ? static_cast<std::uint64_t>(status.st_size) : 0;
}

}  // namespace loadlint::platform
