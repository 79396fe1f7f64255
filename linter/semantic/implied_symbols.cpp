#include "semantic/implied_symbols.h"

#include <optional>
#include <string>
#include <utility>

#include "semantic/cds_symbols.h"

namespace loadlint {
namespace {

void add_named_after_files(const Project& definitions, Containers& containers, std::vector<PlacedSymbol>& symbols) {
    for (InFileNamespace& named : definitions.unpack<InFileNamespace>()) {
        const FileId file = named.symbol.where.file;
        const Container* container = containers.container_of(file);
        const std::optional<std::string> space = containers.namespace_of(file);
        if (!space && container != nullptr)
            containers.open(*container, containers.namespace_rule_of(file)->where, "is damaged");
        if (space && !space->empty()) named.symbol.name.name.insert(0, *space + "::");
        symbols.push_back({std::move(named.symbol), container});
    }
}

}  // namespace

std::vector<PlacedSymbol> implied_symbols(const Project& definitions, Containers& containers) {
    std::vector<PlacedSymbol> symbols;
    add_named_after_files(definitions, containers, symbols);
    add_cds_symbols(definitions, containers, symbols);
    return symbols;
}

}  // namespace loadlint
