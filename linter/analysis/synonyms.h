#pragma once

#include <absl/container/flat_hash_set.h>

#include <string_view>

#include "model/project.h"
#include "model/symbol.h"
#include "semantic/symbol_index.h"

namespace loadlint {

/// The name of the object that was found or, behind a synonym, of one outside the project. Otherwise null.
inline const ObjectName* name_meant_by(const Resolution& meant) {
    if (meant) return &meant->name;
    return meant.synonym != nullptr && meant.synonym->target ? &meant.synonym->target->name : nullptr;
}

/// Analysis: for the facts that keep a name as the code writes it, the name of the object that a synonym stands for.
class Synonyms {
public:
    explicit Synonyms(const Project& project);

    /// Null if the name is no synonym. The target may lie outside the project.
    const ObjectName* target_of(Product product, std::string_view owner, std::string_view name, FileId from) const;
    /// The target, or else the name as it is.
    const ObjectName& meaning_of(const ObjectName& name, FileId from) const {
        const ObjectName* target = target_of(name.product, name.owner, name.name, from);
        return target != nullptr ? *target : name;
    }
    const ObjectName& meaning_of(const Reference& use) const { return meaning_of(use.name, use.where.file); }

private:
    const SymbolIndex& symbols_;
    /// The bare names of all synonyms, which spare other names the look-up.
    absl::flat_hash_set<std::string_view> names_;
};

}  // namespace loadlint
