#include "semantic/binder.h"

namespace loadlint {

void bind_file(FileModel& /*file*/) {}

void define_routines(FileModel& /*file*/) {}

}  // namespace loadlint
