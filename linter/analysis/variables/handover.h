#pragma once

#include <optional>

#include "model/effects.h"
#include "model/file_model.h"

namespace loadlint {

/// A variable that is passed to a routine. What becomes of it is known only in the project step.
struct Handover {
    Reference callee;
    std::uint32_t place = 0;
    /// Empty unless it is passed by name.
    std::string parameter;

    /// Its place among the parameters of `routine`, the callee.
    std::optional<std::uint32_t> place_in(const RoutineSummary& routine) const;
};

/// Nothing unless `value` is a whole argument of a routine that is not built in.
std::optional<Handover> handover_of(const Expr& value, const Routine& routine, const FileModel& file);

}  // namespace loadlint
