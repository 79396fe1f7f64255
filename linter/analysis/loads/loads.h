#pragma once

#include <vector>

#include "model/load.h"
#include "model/project.h"

namespace loadlint {
namespace bw {
struct Dtp;
}

/// Analysis: every load of the project, whether one file states it or it is joined from several, as a DTP is.
/// All the spans of a load lie in the file of its `where`.
class Loads {
public:
    explicit Loads(const Project& project);

    /// Copies too.
    const std::vector<Load> all;
    /// Its answers are among `all`.
    const NameLookup<Load> by_name;

    /// `load` is one of `all`. Null if it is no DTP's.
    const bw::Dtp* dtp_of(const Load& load) const;

private:
    const Project& project_;
};

}  // namespace loadlint
