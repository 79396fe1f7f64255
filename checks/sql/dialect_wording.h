#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "model/syntax/dialect_form.h"
#include "model/syntax/routine.h"
#include "semantic/bindings.h"

namespace loadlint::checks {

/// What a finding about a `DialectUse` or a `ReservedName` is about.
template <class Use>
std::string object_of(const Use& use, const Routine& routine) {
    return use.object.empty() ? routine.title : std::string(use.object);
}

/// The project has something of that name, so it is not the one that a database brings along.
inline bool is_projects_own(const Path& name, const Resolution& meant) {
    const std::string_view owner = name.qualifier();
    return meant.synonym != nullptr || std::ranges::any_of(meant.definitions(), [&](const Symbol* own) {
               return owner.empty() || own->name.owner == owner;
           });
}

/// Ends the help for what only HANA Cloud refuses, while the target is unknown.
inline constexpr std::string_view fine_on_hana2 =
    "; on HANA 2 it is fine, which `hana-target` in loadlint.toml can say";

}  // namespace loadlint::checks
