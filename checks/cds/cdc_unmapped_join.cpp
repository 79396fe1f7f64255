#include <fmt/format.h>

#include <set>

#include "analysis/cds/view_stack.h"
#include "checks/rule.h"

namespace loadlint::checks::cdc_unmapped_join {
namespace {

using Sources = std::vector<const cds::Source*>;

void add(const cds::View& view, const Sources& sources, std::string_view fault, std::string help, Report& report) {
    std::vector<std::string> names;
    for (const cds::Source* source : sources) {
        if (std::ranges::count(names, source->name) == 0) names.push_back(source->name);
    }
    report.add({.where = {view.where.file, sources.front()->span},
                .object = view.title,
                .message = fmt::format("{} joins {}, {}", view.title, listed(names), fault),
                .help = std::move(help),
                .construct = upper(sources.front()->name)});
}

void check_automatic(const cds::View& view, Report& report) {
    Sources joined;
    for (const cds::Source& source : view.sources) {
        if (source.is_joined) joined.push_back(&source);
    }
    if (joined.empty()) return;
    add(view, joined, "but its change data capture is `automatic`, which is meant for a view of one table",
        "give a `mapping` with each table whose changes must raise a delta", report);
}

/// A mapping names database tables. A source that it does not name may be a view from outside the project, whose
/// table is one of the entries that no source accounts for.
void check_mapped(const cds::View& view, std::span<const cds::Annotation> entries, const Project& project,
                  Report& report) {
    std::multiset<std::string> mapped;
    for (const cds::Annotation& entry : entries) {
        if (const cds::Annotation* table = entry.find("table")) mapped.insert(cds::object_named(table->text).name);
    }
    std::multiset<std::string> spare = mapped;
    Sources unnamed;
    for (const cds::Source& source : view.sources) {
        const cds::ViewStack stack = cds::stack_below(source, view, project);
        if (!stack.gap.empty()) return report.not_checked({view.where.file, source.span}, view.title, stack.gap);
        for (const std::string& name : stack.names) spare.erase(name);
        if (std::ranges::none_of(stack.names, [&](const std::string& name) { return mapped.contains(name); })) {
            unnamed.push_back(&source);
        }
    }
    if (unnamed.size() <= spare.size()) return;
    const std::size_t lacking = unnamed.size() - spare.size();
    if (!spare.empty() && !unnamed.front()->is_joined) unnamed.erase(unnamed.begin());
    add(view, unnamed,
        lacking == unnamed.size()
            ? "which its mapping leaves out, so changes there raise no delta"
            : fmt::format("and its mapping leaves out at least {} of them, so changes there raise no delta", lacking),
        "add an entry with the role #LEFT_OUTER_TO_ONE_JOIN, unless the table never changes in production", report);
}

void check(const Project& project, Report& report) {
    for (const cds::View& view : project.all<cds::View>()) {
        const cds::Annotation* capture = view.capture();
        if (capture == nullptr || std::ranges::none_of(view.sources, &cds::Source::is_joined)) continue;
        if (const auto entries = capture->list("mapping"); !entries.empty()) {
            check_mapped(view, entries, project, report);
        } else if (capture->is_on("automatic")) {
            check_automatic(view, report);
        }
    }
}

}  // namespace

extern const Rule rule{.level = Level::note, .check_project = check, .needs = {Input::extraction_view}};

}  // namespace loadlint::checks::cdc_unmapped_join
