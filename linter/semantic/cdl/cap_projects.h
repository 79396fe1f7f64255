#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/cdl/source.h"
#include "model/hdi.h"
#include "model/project.h"
#include "semantic/containers/containers.h"

namespace loadlint::cdl {

/// The files that CAP would compile together.
struct CapModel {
    /// Each after those that it imports.
    std::vector<const Source*> sources;
    /// The files whose findings come from this model. The other `sources` are imported from another model.
    std::vector<FileId> own_files;
    /// A file of the module that it is built into, or else any of its own.
    FileId anchor{};
    /// Stands for the files that no root reaches. It has only `may_extend`.
    Source unreached;
    /// Why the model may have definitions that `sources` lacks.
    std::optional<UnreadDefinitions> gap;
    /// No root of its project reaches these files. They may belong to a build of their own.
    bool is_stray = false;
    /// Its project names objects in another way than the default.
    bool has_other_names = false;
};

/// The folder that holds the `db/` or `srv/` in which a file lies.
std::optional<std::string_view> home_by_layer(std::string_view path);

std::vector<CapModel> cap_models(std::span<const Source> sources, const Project& project, const Containers& containers);

}  // namespace loadlint::cdl
