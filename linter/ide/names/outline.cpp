#include "ide/names/outline.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "source/text.h"

namespace loadlint::ide {
namespace {

void add_child(OutlineItem& parent, std::string_view name, NameKind kind, const DataType& type, Span span) {
    if (name.empty() || span.empty()) return;
    parent.children.push_back({std::string(name), kind, sql_spelling(type), span, span});
    parent.span = {std::min(parent.span.begin, span.begin), std::max(parent.span.end, span.end)};
}

void add_variables(const Routine& routine, OutlineItem& item) {
    if (routine.span.contains(item.span)) item.span = routine.span;
    for (const Variable* variable : routine.variables) {
        if (variable->kind != VariableKind::global && std::ranges::count(routine.parameters, variable) == 0)
            add_child(item, variable->name.text, NameKind::variable, variable->type, variable->name.span);
    }
}

OutlineItem item_of(const Symbol& symbol) {
    const Span name = symbol.where.span;
    OutlineItem item{symbol.name.qualified(), kind_of(symbol), std::string(noun_of(symbol.kind)), name, name};
    for (const Parameter& parameter : symbol.parameters)
        add_child(item, parameter.name, NameKind::parameter, parameter.type, parameter.span);
    for (const Column& column : symbol.columns) {
        // One that is taken from an earlier definition stands there.
        if (symbol.place_of(column).file == symbol.where.file && column.span.begin >= name.begin)
            add_child(item, column.name, NameKind::column, column.type, column.span);
    }
    return item;
}

}  // namespace

std::vector<OutlineItem> outline_of(const NamedFile& file) {
    std::vector<OutlineItem> items;
    std::map<Span, const Routine*> routines;
    for (const Routine& routine : file.bound().routines()) {
        if (routine.kind == RoutineKind::anonymous_block) {
            const Span start{routine.span.begin, routine.span.begin};
            add_variables(routine, items.emplace_back(OutlineItem{"DO", NameKind::procedure, "block", start, start}));
        } else if (!routine.name_span.empty()) {
            routines[routine.name_span] = &routine;
        }
    }
    for (const Symbol& symbol : file.symbols().all()) {
        if (symbol.where.file != file.id() || symbol.name.name.empty()) continue;
        OutlineItem& item = items.emplace_back(item_of(symbol));
        if (const auto routine = routines.find(symbol.where.span); routine != routines.end())
            add_variables(*routine->second, item);
    }
    std::ranges::stable_sort(items, {}, &OutlineItem::name_span);
    return items;
}

Fit fit_of(std::string_view typed, std::string_view name) {
    std::size_t matched = 0;
    for (const char c : name) {
        if (matched < typed.size() && upper(c) == upper(typed[matched])) ++matched;
    }
    if (matched < typed.size()) return Fit::none;
    if (typed.size() == name.size()) return Fit::whole;
    const std::size_t start = typed.empty() ? 0 : find_ignoring_case(name, upper(typed));
    if (start == std::string_view::npos) return Fit::scattered;
    // A namespace is seldom typed.
    return start == 0 || name[start - 1] == ':' || name[start - 1] == '.' ? Fit::start : Fit::inside;
}

std::vector<const Symbol*> find_objects(std::vector<const Symbol*> among, std::string_view typed, std::size_t most) {
    std::vector<std::tuple<Fit, std::string_view, const Symbol*>> fitting;
    for (const Symbol* symbol : among) {
        const Fit fit = fit_of(typed, symbol->name.name);
        if (fit != Fit::none && !symbol->name.name.empty()) fitting.emplace_back(fit, symbol->name.name, symbol);
    }
    among.resize(std::min(most, fitting.size()));
    std::partial_sort(fitting.begin(), fitting.begin() + std::ssize(among), fitting.end());
    for (std::size_t i = 0; i < among.size(); ++i) among[i] = std::get<const Symbol*>(fitting[i]);
    return among;
}

}  // namespace loadlint::ide
