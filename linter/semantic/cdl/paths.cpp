#include "semantic/cdl/paths.h"

#include <algorithm>
#include <utility>

namespace loadlint::cdl {

Use& PathFollower::read(Artifact& object, Location where) {
    return resolver_.uses.emplace_back(Use{&view_, where, &object, true});
}

void PathFollower::take(const Member& member, const Range& range, Span span) {
    if (range.use != nullptr) range.use->needs.push_back({range.prefix, member, span});
}

Range PathFollower::enter(const Member& member, const Range& range, Location where) {
    if (member.shape == Member::Shape::structure)
        return {{}, member.inner, range.use, range.prefix + std::string(member.name) + resolver_.separator()};
    take(member, range, where.span);
    Artifact& target = resolver_.target_of(member);
    // A target that is missing is reported where the association names it.
    Use& use = read(target, where);
    use.is_repeated = true;
    return {{}, &target, &use};
}

std::optional<PathFollower::End> PathFollower::follow_from(Range range, std::span<const Name> steps, const Block& block,
                                                           bool is_certain) {
    End end;
    for (const Name& step : steps) {
        const bool is_last = &step == &steps.back();
        std::optional<Member> member = resolver_.member_of(*range.holder, step.text);
        const bool is_native = range.holder->is_foreign && !resolver_.names.is_cap();
        // What a file that does not parse defines may have structures.
        if (is_native && is_last && !resolver_.names.has_damaged_file()) {
            member = {.name = step.text, .lender = range.holder, .lent_column = step.text};
            if (!is_certain) range.use = nullptr;
        }
        if (!member) {
            if (is_certain && range.holder->shows_all_members()) take({.name = step.text}, range, step.span);
            return std::nullopt;
        }
        if (is_last) {
            end.member = *member;
            break;
        }
        if (member->inner == nullptr) return std::nullopt;
        if (member->shape == Member::Shape::association) {
            end.passes_association = true;
            end.passes_many |= member->link->is_to_many;
        }
        range = enter(*member, range, block.unit->at(step.span));
    }
    end.range = std::move(range);
    return end;
}

std::optional<PathFollower::End> PathFollower::follow(const Steps& path, const Reach& reach, const Block& block,
                                                      bool is_certain) {
    const std::string& first = path.front().text;
    std::vector<const Range*> open;
    for (const Reach* level = &reach; level != nullptr; level = level->outer) {
        for (const Range& range : level->ranges) {
            if (path.size() > 1 && range.alias == first)
                return follow_from(range, std::span(path).subspan(1), block, is_certain);
        }
        if (level->mixins != nullptr && level->mixins->members.find(first) != nullptr)
            return follow_from({{}, level->mixins}, path, block, is_certain);
        for (const Range& range : level->ranges) {
            if (resolver_.member_of(*range.holder, first)) return follow_from(range, path, block, is_certain);
            if (!range.holder->shows_all_members()) open.push_back(&range);
        }
    }
    // HANA CDS has constants, and lets a path start with a source's full name.
    const bool may_be_other = !resolver_.names.is_cap() && resolver_.names.declares(first, block);
    const auto is_parameter = [&](const Element& parameter) { return parameter.name.text == first; };
    is_certain &= !may_be_other && std::ranges::none_of(view_.definition->parameters, is_parameter);
    if (open.size() <= 1)
        return follow_from(open.empty() ? reach.ranges.front() : *open.front(), path, block, is_certain);
    const auto is_native = [&](const Range* range) { return range->holder->is_foreign && !resolver_.names.is_cap(); };
    if (path.size() > 1 || resolver_.names.has_damaged_file() || !std::ranges::all_of(open, is_native)) return {};
    return End{.member = {.name = first}};
}

}  // namespace loadlint::cdl
