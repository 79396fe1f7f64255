#include "readers/datasphere/readers.h"
#include "readers/datasphere/vocabulary.h"

namespace loadlint::datasphere {

void read_replication_flow(const Json& object, const JsonDocument& /*document*/, FileModel& file) {
    file.facts.add(
        Runnable{object_named(object.key, file), file.at(object.key_span), task_of("REPLICATION_FLOWS", "EXECUTE")});
}

}  // namespace loadlint::datasphere
