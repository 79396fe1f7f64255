#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "analysis/drawing/drawing.h"
#include "model/project.h"

namespace loadlint {

/// Looks findings up by their places and objects. Made once for any number of drawings.
class FindingMarks {
public:
    FindingMarks(const Project& project, const std::vector<Finding>& findings);

    /// The findings that point at exactly this place, first or as a related one.
    std::vector<Mark> at(Location place) const;
    /// The same for this place or a part of it.
    std::vector<Mark> within(Location place) const;
    /// The findings on the object of this name that `from` means.
    std::vector<Mark> on(std::string_view object, FileId from) const;

private:
    Mark mark_for(std::size_t finding) const { return {findings_[finding].rule, findings_[finding].level, finding}; }

    const Project& project_;
    const std::vector<Finding>& findings_;
    std::map<Location, std::vector<std::size_t>> by_place_;
    std::map<std::string_view, std::vector<std::size_t>> by_object_;
};

}  // namespace loadlint
