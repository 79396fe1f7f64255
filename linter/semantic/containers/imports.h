#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/hdi_imports.h"
#include "semantic/containers/containers.h"

namespace loadlint {

/// A CSV file that is deployed, with the imports that read it.
struct DataFile {
    /// `NAMESPACE::file.csv`. Empty if its `.hdinamespace` is damaged.
    std::string name;
    std::vector<TableImport> imports;
    /// Changes with `imports`, but not with their places.
    std::uint64_t digest = 1;
};

using DataFiles = std::map<FileId, DataFile>;

DataFiles find_data_files(const Project& definitions, const Containers& containers);

}  // namespace loadlint
