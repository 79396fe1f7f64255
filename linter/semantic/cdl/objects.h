#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/cdl/source.h"
#include "model/project.h"

namespace loadlint::cdl {

/// An object that a place in a model needs.
struct Required {
    /// What needs it. The name is empty unless that is a view in the database.
    Reference user;
    /// For messages.
    std::string title;
    Reference object;
    /// A query selects from it. Otherwise it may be any kind of object.
    bool is_read = false;
    std::vector<Name> columns;
    /// Another place names the object first, and gets the finding if it is missing.
    bool is_repeated = false;
};

/// What one model generates in the database, and what it needs there.
struct Objects {
    std::vector<Symbol> symbols;
    /// Each stands in only if nothing else has its name: what CAP adds by itself, such as the table of drafts.
    std::vector<Symbol> stand_ins;
    /// The tables behind `@cds.persistence.exists`, which some other file must provide.
    std::vector<Symbol> presumed;
    std::vector<Required> required;
    /// It generates more than was followed.
    bool is_cut_short = false;
};

/// `sources` is not empty, and all of CAP or all of HANA.
Objects objects_of(std::span<const Source* const> sources, const Project& project);

}  // namespace loadlint::cdl
