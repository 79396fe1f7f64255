#include "semantic/containers/imports.h"

#include <optional>
#include <utility>

#include "source/paths.h"

namespace loadlint {

DataFiles find_data_files(const Project& definitions, const Containers& containers) {
    DataFiles files;
    if (containers.all().empty()) return files;
    absl::flat_hash_map<std::pair<const Container*, std::string>, FileId> by_name;
    for (std::uint32_t number = 0; number < definitions.files().size(); ++number) {
        const FileId id{number};
        const std::string_view path = definitions.file(id).path;
        if (!containers.is_deployed(id) || written_suffix(path) != "csv") continue;
        DataFile& file = files[id];
        const std::optional<std::string> space = containers.namespace_of(id);
        if (!space) continue;
        file.name = (space->empty() ? "" : *space + "::") + std::string(base_name(path));
        by_name.try_emplace({containers.module_of(id), file.name}, id);
    }
    for (const TableImport& import : definitions.all<TableImport>()) {
        const auto source = by_name.find({containers.container_of(import.where.file), import.source});
        if (source == by_name.end()) continue;
        DataFile& file = files[source->second];
        file.imports.push_back(import);
        file.digest = hash_of({}, file.digest + serialise::digest_of(import, {.with_spans = false}));
    }
    return files;
}

}  // namespace loadlint
