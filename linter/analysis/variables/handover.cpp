#include "analysis/variables/handover.h"

#include <algorithm>

#include "analysis/flow/built_ins.h"
#include "model/syntax/object_names.h"

namespace loadlint {

std::optional<std::uint32_t> Handover::place_in(const RoutineSummary& routine) const {
    const std::vector<Parameter>& all = routine.parameters;
    const auto found =
        parameter.empty()
            ? place
            : static_cast<std::uint32_t>(std::ranges::find(all, parameter, &Parameter::name) - all.begin());
    return found < all.size() ? std::optional(found) : std::nullopt;
}

std::optional<Handover> handover_of(const Expr& value, const Routine& routine, const FileModel& file) {
    const bool is_named = value.parent != nullptr && value.parent->kind == ExprKind::named_argument;
    const Expr* argument = is_named ? value.parent : &value;
    const Expr* call = argument->parent;
    if (call == nullptr || call->kind != ExprKind::call || built_in(*call, routine.language) != BuiltIn::none)
        return std::nullopt;
    const auto place = std::ranges::lower_bound(call->operands, argument->span, {}, &Expr::span);
    return Handover{{object_name(call->name, routine), file.at(call->name.span())},
                    static_cast<std::uint32_t>(place - call->operands.begin()),
                    std::string(is_named ? argument->text : "")};
}

}  // namespace loadlint
