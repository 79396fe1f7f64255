#include "analysis/drawing/finding_marks.h"

#include <algorithm>
#include <set>

#include "analysis/lineage/viewpoint.h"
#include "model/chain.h"

namespace loadlint {

FindingMarks::FindingMarks(const Project& project, const std::vector<Finding>& findings)
    : project_(project), findings_(findings) {
    for (std::size_t index = 0; index < findings.size(); ++index) {
        by_object_[findings[index].object].push_back(index);
        by_place_[findings[index].where].push_back(index);
        for (const Related& related : findings[index].related) by_place_[related.where].push_back(index);
    }
}

std::vector<Mark> FindingMarks::at(Location place) const {
    std::vector<Mark> marks;
    const auto found = by_place_.find(place);
    if (found == by_place_.end()) return marks;
    for (const std::size_t index : found->second) {
        if (marks.empty() || marks.back().finding != index) marks.push_back(mark_for(index));
    }
    return marks;
}

std::vector<Mark> FindingMarks::within(Location place) const {
    std::vector<Mark> marks;
    std::set<std::size_t> seen;
    for (auto entry = by_place_.lower_bound({place.file, {place.span.begin, place.span.begin}});
         entry != by_place_.end() && entry->first.file == place.file && entry->first.span.begin <= place.span.end;
         ++entry) {
        for (const std::size_t index : entry->second) {
            if (entry->first.span.end <= place.span.end && seen.insert(index).second) marks.push_back(mark_for(index));
        }
    }
    return marks;
}

std::vector<Mark> FindingMarks::on(std::string_view object, FileId from) const {
    std::vector<Mark> marks;
    const auto found = by_object_.find(object);
    if (object.empty() || found == by_object_.end()) return marks;
    const std::vector<const Runnable*> flows = project_.by_name<Runnable>().named(object);
    const std::vector<const Chain*> chains = project_.by_name<Chain>().named(object);
    // A place is in another system if it means another copy of the object than `from` does.
    const auto copies_meant_by = [&](FileId file) {
        const auto nearest = [&](const auto& copies) {
            const auto distance = [&](const auto* copy) { return project_.distance(file, copy->where.file); };
            return copies.empty() ? nullptr : std::ranges::min(copies, {}, distance);
        };
        return std::pair(nearest(flows), nearest(chains));
    };
    const auto own = copies_meant_by(from);
    const auto is_in_system = [&](const auto& placed) { return copies_meant_by(placed.where.file) == own; };
    for (const std::size_t index : found->second) {
        const Finding& finding = findings_[index];
        if (is_in_system(finding) || std::ranges::any_of(finding.related, is_in_system))
            marks.push_back(mark_for(index));
    }
    return marks;
}

}  // namespace loadlint
