#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/load.h"
#include "model/project.h"

namespace loadlint {

/// Analysis: the `Load` facts, and BW's DTPs, which are no facts because each is joined from several files.
/// All the spans of a load lie in the file of its `where`.
class LoadsOfAllProducts {
public:
    explicit LoadsOfAllProducts(const Project& project);

    /// Copies too.
    std::vector<Load> all;

    /// Like `Project::resolve`. The answer is one of `all`.
    Resolved<Load> resolve(const ObjectName& name, FileId from) const;

private:
    const Project& project_;
    std::unordered_map<std::string_view, std::vector<const Load*>> by_name_;
};

}  // namespace loadlint
