#include "readers/datasphere/readers.h"
#include "readers/datasphere/vocabulary.h"

namespace loadlint::datasphere {

void read_transformation_flow(const Json& object, const JsonDocument& document, FileModel& file) {
    file.facts.add(
        Runnable{object_named(object.key, file), file.at(object.key_span), task_of("TRANSFORMATION_FLOWS", "EXECUTE")});
    for (const Json& process : object["contents"]["processes"]) {
        read_view_sql(process["metadata"]["config"]["definition"], object, document, file);
    }
}

}  // namespace loadlint::datasphere
