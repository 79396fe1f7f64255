#pragma once

#include "model/file_model.h"

namespace loadlint::checks {

/// The configured target or, without one, HANA 2 for code that is plainly Business One's, which runs on no other.
/// It searches the routine's text, so ask only on the way to a finding.
HanaTarget likely_target(const Routine& routine, const FileModel& file);

}  // namespace loadlint::checks
