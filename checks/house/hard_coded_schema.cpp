#include <fmt/format.h>

#include "checks/rule.h"
#include "model/file_model.h"
#include "semantic/bindings.h"
#include "source/text.h"

namespace loadlint::checks::hard_coded_schema {
namespace {

void check(const Routine& routine, const FileModel& file, Report& report) {
    if (product_of(routine) != Product::hana) return;
    for (const ObjectUse* use : routine.bindings->objects) {
        const List<Identifier> parts = use->name.parts;
        // In `library:member`, the part before the last is no schema.
        const bool is_member =
            parts.size() > 1 &&
            (parts[parts.size() - 2].span.end > parts.back().span.begin ||
             contains(Span{parts[parts.size() - 2].span.end, parts.back().span.begin}.in(file.text), ":"));
        if (parts.size() < (is_member ? 3U : 2U)) continue;
        const Identifier& schema = parts[parts.size() - (is_member ? 3 : 2)];
        // HANA's own schemas have the same name on every system.
        if (is_one_of(schema.text, {"SYS", "PUBLIC", "SYS_DATABASES"}) || schema.text.starts_with("_SYS")) continue;
        report.add({
            .where = file.at(schema.span),
            .object = routine.title,
            .message = fmt::format("{} names the schema {} of {}, which ties it to systems that call it so",
                                   routine.title, schema.text, use->name.last()),
            .help = "leave the schema out, or reach the object through a synonym",
            .construct = fmt::format("{}.{}", schema.text, use->name.last()),
        });
    }
}

}  // namespace

extern const Rule rule{.is_on_by_default = false, .check_routine = check};

}  // namespace loadlint::checks::hard_coded_schema
