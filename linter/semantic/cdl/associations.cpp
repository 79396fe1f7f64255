#include "semantic/cdl/associations.h"

#include <optional>
#include <string>

namespace loadlint::cdl {
namespace {

/// Follows `path` from `holder` along associations.
void note_if_lacking(Resolver& resolver, const Artifact& user, Artifact* holder, const Steps& path) {
    for (const Name& step : path) {
        if (holder == nullptr || !holder->is_entity()) return;
        const std::optional<Member> member = resolver.member_of(*holder, step.text);
        if (member) {
            holder = member->shape == Member::Shape::association ? member->inner : nullptr;
            continue;
        }
        if (!holder->shows_all_members()) return;
        resolver.uses.push_back({.user = &user,
                                 .where = user.block.unit->at(step.span),
                                 .object = holder,
                                 .is_repeated = true,
                                 .needs = {{{}, {.name = step.text}, step.span}}});
        return;
    }
}

}  // namespace

void note_lacking_join_elements(Resolver& resolver, Artifact& entity) {
    if (!entity.is_entity() || entity.is_view || entity.definition == nullptr) return;
    for (const Element& element : entity.definition->type.elements) {
        const Type& type = element.type;
        const Member* association = entity.members.find(element.name.text);
        if (type.kind != Type::Kind::association || association == nullptr) continue;
        if (type.foreign_keys) {
            for (const Aliased& key : *type.foreign_keys)
                note_if_lacking(resolver, entity, association->inner, key.path);
        }
        for (const Mention& mention : type.condition) {
            const std::string& first = mention.path.front().text;
            // HANA CDS has constants, and lets a path start with the name of an entity.
            const bool may_be_other = !resolver.names.is_cap() && entity.members.find(first) == nullptr &&
                                      resolver.names.declares(first, entity.block);
            if (mention.is_certain && !first.starts_with('$') && !may_be_other)
                note_if_lacking(resolver, entity, &entity, mention.path);
        }
    }
}

}  // namespace loadlint::cdl
