#pragma once

#include <string>
#include <vector>

#include "model/data_services.h"

namespace loadlint {

class Project;
struct FileModel;

/// Adds the name of a Data Services step to a routine's title. Other products' titles stay as they are.
/// A file check builds one when it has a finding; a project check gets it from `project.analysis`.
class StepTitles {
public:
    explicit StepTitles(const FileModel& file);
    explicit StepTitles(const Project& project);

    /// "JOB > WORK_FLOW > STEP", with the innermost named step around `where`.
    std::string at(Location where, const std::string& routine_title) const;

private:
    /// In file order.
    std::vector<ds::CanvasSteps> files_;
};

}  // namespace loadlint
