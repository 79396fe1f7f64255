#pragma once

#include <absl/container/flat_hash_set.h>

#include <string_view>

#include "model/project.h"
#include "model/symbol.h"

namespace loadlint {

/// Analysis: for the facts that keep a name as the code writes it, the name of the object that a synonym stands for.
class Synonyms {
public:
    explicit Synonyms(const Project& project);

    /// Null if the name is no synonym. The target may lie outside the project.
    const ObjectName* target_of(Product product, std::string_view owner, std::string_view name, FileId from) const;
    /// The target, or else the name as it is.
    const ObjectName& meaning_of(const Reference& use) const {
        const ObjectName* target = target_of(use.name.product, use.name.owner, use.name.name, use.where.file);
        return target != nullptr ? *target : use.name;
    }

private:
    const SymbolIndex& symbols_;
    /// Of all synonyms. It spares other names the look-up.
    absl::flat_hash_set<std::string_view> names_;
};

}  // namespace loadlint
