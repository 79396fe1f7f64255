#include "model/step_titles.h"

#include <algorithm>

#include "model/file_model.h"
#include "model/project.h"

namespace loadlint {

StepTitles::StepTitles(const FileModel& file) {
    file.facts.unpack(file.id, files_);
}

StepTitles::StepTitles(const Project& project) : files_(project.all<ds::CanvasSteps>()) {}

std::string StepTitles::at(Location where, const std::string& routine_title) const {
    const auto file = std::ranges::lower_bound(files_, where.file, {}, [](const auto& in) { return in.where.file; });
    if (file == files_.end() || file->where.file != where.file) return routine_title;
    auto step = std::ranges::upper_bound(file->steps, where.span.begin, {}, [](const auto& s) { return s.span.begin; });
    while (step != file->steps.begin()) {
        if ((--step)->span.end > where.span.begin) return ds::extended_path(routine_title, step->name);
    }
    return routine_title;
}

}  // namespace loadlint
