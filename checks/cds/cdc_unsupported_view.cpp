#include <fmt/format.h>

#include <set>

#include "analysis/cds/view_stack.h"
#include "checks/rule.h"

namespace loadlint::checks::cdc_unsupported_view {
namespace {

using cds::Construct;
using enum Construct::Kind;

struct Explanation {
    std::string_view consequence;
    std::string_view help;
};

Explanation explanation_of(Construct::Kind kind) {
    switch (kind) {
        case aggregation:
            return {"a changed row cannot be traced to a row of the result",
                    "extract the single rows and aggregate them in the target"};
        case set_operation:
            return {"a changed row cannot be traced to one branch", "give each branch an extraction view of its own"};
        case parameters:
            return {"nothing supplies their values",
                    "remove the parameters and filter in the load that reads the view"};
        case right_join:
            return {"a row of the view may have no row in the main table",
                    "select from the main table and join the other with `left outer to one join`"};
        case to_many_join:
        case to_many_path: break;
    }
    return {"one row of the main table can give several rows of the view",
            "select from the table with the finer key and join the other with `left outer to one join`"};
}

Finding finding_for(const cds::View& view, const Construct& construct, std::string_view owner) {
    const Explanation explanation = explanation_of(construct.kind);
    return {.where = {view.where.file, construct.span},
            .object = view.title,
            .message = fmt::format("{} uses change data capture but {} {}, so {}", view.title, owner, construct.title,
                                   explanation.consequence),
            .help = std::string(explanation.help),
            .construct = construct.title};
}

/// A lower view gets its parameters from the one above. SAP ships capture over a lower union, and what a lower join
/// multiplies may be filtered further up.
std::optional<Level> level_below(Construct::Kind kind) {
    if (kind == parameters || kind == to_many_path) return std::nullopt;
    return kind == aggregation ? Level::error : Level::note;
}

void check_below(const cds::View& view, const cds::Source& source, const Project& project, Report& report) {
    const cds::ViewStack stack = cds::stack_below(source, view, project);
    const Location where{view.where.file, source.span};
    if (!stack.gap.empty()) report.not_checked(where, view.title, stack.gap);
    std::set<Construct::Kind> reported;
    for (const cds::View* lower : stack.views) {
        for (const Construct& construct : lower->constructs) {
            const std::optional<Level> level = level_below(construct.kind);
            if (!level || !reported.insert(construct.kind).second) continue;
            Finding finding = finding_for(view, construct, fmt::format("is built on {}, which has", lower->title));
            finding.where = where;
            finding.level = *level;
            finding.construct += " in " + lower->name.name;
            finding.related = {{{lower->where.file, construct.span}, "in " + lower->title}};
            report.add(std::move(finding));
        }
    }
}

void check(const Project& project, Report& report) {
    for (const cds::View& view : project.all<cds::View>()) {
        if (view.capture() == nullptr) continue;
        for (const Construct& construct : view.constructs) {
            const bool is_path = construct.kind == to_many_path;
            Finding finding = finding_for(view, construct, is_path ? "reads along" : "has");
            // An association's ON condition often picks one row, whatever its cardinality says.
            if (is_path) finding.level = Level::note;
            report.add(std::move(finding));
        }
        for (const cds::Source& source : view.sources) check_below(view, source, project, report);
    }
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check, .needs = {Input::extraction_view}};

}  // namespace loadlint::checks::cdc_unsupported_view
