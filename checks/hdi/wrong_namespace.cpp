#include <fmt/format.h>

#include <optional>
#include <set>
#include <string>

#include "checks/rule.h"
#include "semantic/containers/artefacts.h"
#include "semantic/containers/members.h"
#include "semantic/symbol_index.h"
#include "source/text.h"

namespace loadlint::checks::wrong_namespace {
namespace {

bool needs_namespace(const Symbol& symbol, const Project& project) {
    const bool is_deployer_role = symbol.kind == SymbolKind::role &&
                                  is_one_of(symbol.name.name, {"default_access_role", "development_debug_role"});
    return is_provided_by_name(symbol, project) && !symbol.traits.is_public && !is_deployer_role;
}

void check_project(const Project& project, Report& report) {
    const Containers& containers = project.symbols().containers();
    if (containers.all().empty()) return;
    // One line of a CDS source names all its objects.
    std::set<FileId> reported_sources;
    for (const Symbol& symbol : project.symbols().all()) {
        const FileId file = symbol.where.file;
        if (!containers.is_deployed(file) || containers.container_of(file) == nullptr ||
            !needs_namespace(symbol, project))
            continue;
        const NamespaceRule* rule = containers.namespace_rule_of(file);
        const std::optional<std::string> wanted = containers.namespace_of(file);
        if (rule == nullptr || rule->name.empty() || !wanted) continue;
        const std::string& name = symbol.name.name;
        if (name.starts_with(*wanted + "::")) continue;
        const bool is_cds = is_hana_cds(project.file(file).path);
        if (is_cds && !reported_sources.insert(file).second) continue;
        const std::size_t colons = name.find("::");
        const bool has_other = colons != std::string::npos;
        report.add({
            .where = symbol.where,
            .object = name,
            .message = fmt::format("the {} {} is named {}, but its folder's namespace is {}", noun_of(symbol.kind),
                                   name, has_other ? "for " + name.substr(0, colons) : "without a namespace", *wanted),
            .help =
                is_cds ? fmt::format("start the file with `namespace {};`, or move it", *wanted)
                       : fmt::format(R"(call it "{}::{}" here and wherever it is used{})", *wanted,
                                     has_other ? name.substr(colons + 2) : name, has_other ? ", or move the file" : ""),
            .construct = std::string(noun_of(symbol.kind)),
            .related = {{rule->where, rule->appends_folders ? "the folders below this file are appended to this name"
                                                            : "the namespace is set here"}},
        });
    }
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check_project};

}  // namespace loadlint::checks::wrong_namespace
