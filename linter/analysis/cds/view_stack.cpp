#include "analysis/cds/view_stack.h"

#include <fmt/format.h>

#include <unordered_set>

#include "source/input_limits.h"

namespace loadlint::cds {

ViewStack stack_below(const Source& source, const View& top, const Project& project) {
    ViewStack stack;
    std::unordered_set<std::string> seen{top.name.name};
    const auto visit = [&](const Source& lower, FileId from) {
        const ObjectName name = object_named(lower.name);
        if (!seen.insert(name.name).second) return;
        stack.names.push_back(name.name);
        const Resolved<View> view = project.resolve<View>(name, from);
        if (view) stack.views.push_back(view.object);
        if (view.is_ambiguous) {
            stack.gap = fmt::format("it reads {}, of which differing copies are equally near; keep one", lower.name);
        }
    };
    visit(source, top.where.file);
    for (std::size_t next = 0; next < stack.views.size(); ++next) {
        if (next == limits::nesting) {
            stack.gap = fmt::format("it is built on more than {} views", limits::nesting);
            break;
        }
        const View& view = *stack.views[next];
        for (const Source& lower : view.sources) visit(lower, view.where.file);
    }
    return stack;
}

}  // namespace loadlint::cds
