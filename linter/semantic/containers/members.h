#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include "semantic/containers/containers.h"

namespace loadlint {

/// Whether a file explicitly provides this name to HDI. What a CAP model or a flow implies may also have a file
/// of its own, and what a routine creates is not deployed.
bool is_provided_by_name(const Symbol& symbol, const Project& project);

/// The symbols of each container, by name.
class ContainerMembers {
public:
    explicit ContainerMembers(const Project& definitions) : project_(definitions) {}

    /// `symbol` must stay where it is.
    void add(const Container& container, const Symbol& symbol);

    /// The definitions that `name` means there, synonyms among them. More than one is a fault of the container.
    std::vector<const Symbol*> meant_by(const ObjectName& name, SymbolKinds kinds, const Container& container,
                                        FileId from, std::string_view own_schema) const;

    /// Whether `name` may be a part of a member: a view that a calculation view makes, such as `VIEW/hier/NAME`; a
    /// routine of a library behind a synonym; an association; a role of an access policy.
    bool may_have_as_part(const ObjectName& name, const Container& container) const;

private:
    std::span<const Symbol* const> named(const Container& container, std::string_view name) const;
    bool is_generated_by_cap(FileId file) const;
    int precedence_of(const Symbol& symbol, FileId from, std::string_view own_schema) const;

    const Project& project_;
    absl::flat_hash_map<std::pair<const Container*, std::string_view>, absl::InlinedVector<const Symbol*, 1>> members_;
};

}  // namespace loadlint
