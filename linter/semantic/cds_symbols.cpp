#include "semantic/cds_symbols.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <string>
#include <utility>

#include "semantic/cdl/models.h"

namespace loadlint {
namespace {

void add_stand_ins(const Project& definitions, const Containers& containers, std::vector<PlacedSymbol>& symbols) {
    const std::vector<cdl::Models::Model>& models = definitions.analysis<cdl::Models>().all();
    const auto has_none = [](const cdl::Models::Model& model) {
        return model.stand_ins.empty() && model.presumed.empty();
    };
    if (std::ranges::all_of(models, has_none)) return;
    // A name that is taken in any container is also taken for a model that has none.
    absl::flat_hash_set<std::pair<const Container*, std::string>> taken;
    const auto take = [&](const Container* container, const Symbol& symbol) {
        taken.emplace(container, symbol.name.name);
        taken.emplace(nullptr, symbol.name.name);
    };
    for (const Symbol& symbol : definitions.unpack<Symbol>()) take(containers.container_of(symbol.where.file), symbol);
    for (const PlacedSymbol& placed : symbols) take(placed.container, placed.symbol);
    for (const cdl::Models::Model& model : models) {
        const Container* container = containers.module_of(model.anchor);
        const auto add = [&](const Symbol& symbol) {
            if (taken.emplace(container, symbol.name.name).second) symbols.push_back({symbol, container});
        };
        std::ranges::for_each(model.stand_ins, add);
        // Elsewhere the views on such a table are surely deployed, and fail without it.
        if (container == nullptr || container->ignores_generated) std::ranges::for_each(model.presumed, add);
    }
}

}  // namespace

void add_cds_symbols(const Project& definitions, Containers& containers, std::vector<PlacedSymbol>& symbols) {
    for (const cdl::Models::Model& model : definitions.analysis<cdl::Models>().all()) {
        const Container* container = containers.module_of(model.anchor);
        if (container != nullptr && model.gap && model.has_plain_names) {
            containers.open_for_unseen_entities(*container, model.gap->where, model.gap->reason);
        } else if (container != nullptr && model.gap) {
            containers.open(*container, model.gap->where, model.gap->reason);
        }
        for (const Symbol& symbol : model.symbols) symbols.push_back({symbol, container});
    }
    add_stand_ins(definitions, containers, symbols);
}

}  // namespace loadlint
