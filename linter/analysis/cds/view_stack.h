#pragma once

#include <string>
#include <vector>

#include "model/cds.h"
#include "model/project.h"

namespace loadlint::cds {

/// What a view reads through one of its sources, as far as the project shows it.
struct ViewStack {
    /// The nearest first.
    std::vector<const View*> views;
    /// In upper case: the source's own name, and those of all tables and views below it.
    std::vector<std::string> names;
    /// Why the stack could not be followed to its end. Empty if it could.
    std::string gap;
};

ViewStack stack_below(const Source& source, const View& top, const Project& project);

}  // namespace loadlint::cds
