#include "readers/format.h"
#include "readers/hdi/module_files.h"

namespace loadlint::hdi {
namespace {

constexpr CodeFormat code_formats[] = {
    {"hdiconfig", read_hdiconfig},
    {"hdinamespace", read_hdinamespace},
    {"hdiignore", read_hdiignore},
};

}  // namespace

extern const Formats formats;
const Formats formats{.code = code_formats};

}  // namespace loadlint::hdi
