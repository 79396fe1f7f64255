#include "semantic/cdl/names.h"

#include <algorithm>
#include <utility>

#include "source/text.h"

namespace loadlint::cdl {

std::string dotted(const Steps& path, std::size_t first) {
    std::string text;
    for (std::size_t i = first; i < path.size(); ++i) text.append(i > first ? "." : "").append(path[i].text);
    return text;
}

Names::Names(std::span<const Source* const> sources, const Project& project)
    : project_(project), is_cap_(sources.front()->dialect == Dialect::cap) {
    for (const Source* source : sources) {
        Unit& unit = units_.emplace_back(Unit{source});
        for (const Aliased& aliased : source->aliases) unit.aliases[aliased.alias.text] = &aliased;
        for (const Definition& definition : source->definitions) {
            if (definition.kind != Definition::Kind::extension)
                unit.declared.emplace(definition.parent, definition.name.front().text);
        }
        unit.full_names.resize(source->definitions.size());
        has_damaged_file_ |= source->is_damaged;
        maybe_extended_.insert(source->may_extend.begin(), source->may_extend.end());
        note_prefixes(source->name_space);
        define(unit, false);
    }
    // What an extension is about can be defined in any file.
    for (Unit& unit : units_) define(unit, true);
}

void Names::define(Unit& unit, bool in_extensions) {
    const std::vector<Definition>& definitions = unit.source->definitions;
    for (std::size_t i = 0; i < definitions.size(); ++i) {
        const Definition& definition = definitions[i];
        const Block block{&unit, definition.parent};
        const bool is_extension = definition.kind == Definition::Kind::extension;
        const bool must_wait = is_extension || (block.parent && unit.full_names[*block.parent].empty());
        std::string& name = unit.full_names[i];
        if (!name.empty() || (must_wait && !in_extensions)) continue;
        if (is_extension) {
            name = find(definition.name, block).name;
            extensions_[name].push_back({&definition, block});
            continue;
        }
        name = prefix_of(block) + dotted(definition.name);
        add({.name = name,
             .where = unit.at(span_of(definition.name)),
             .kind = definition.kind,
             .definition = &definition,
             .block = block,
             .is_view = !definition.query.empty()});
    }
}

void Names::note_prefixes(std::string_view name) {
    while (!name.empty() && prefixes_.insert(name).second) {
        const std::size_t end = name.find_last_of(".:");
        name = name.substr(0, end == std::string_view::npos ? 0 : end);
    }
}

Artifact& Names::add(Artifact artifact) {
    Artifact& added = artifacts_.emplace_back(std::move(artifact));
    by_name_[added.name].push_back(&added);
    note_prefixes(added.name);
    return added;
}

Artifact& Names::foreign(const std::string& name) {
    if (const auto known = foreign_by_name_.find(name); known != foreign_by_name_.end()) return *known->second;
    Artifact& added = foreign_.emplace_back(Artifact{.name = name,
                                                     .kind = Definition::Kind::entity,
                                                     .is_foreign = true,
                                                     .state = Artifact::State::resolved,
                                                     .is_complete = false});
    foreign_by_name_[added.name] = &added;
    return added;
}

std::string Names::prefix_of(const Block& block) const {
    if (block.parent) return block.unit->full_names[*block.parent] + ".";
    const std::string& space = block.unit->source->name_space;
    return space.empty() ? space : space + (is_cap_ ? "." : "::");
}

Artifact* Names::named(std::string_view name, FileId from) const {
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) return nullptr;
    if (is_cap_ || found->second.size() == 1) return found->second.front();
    return *std::ranges::min_element(found->second, {},
                                     [&](const Artifact* each) { return project_.distance(from, each->where.file); });
}

Names::Found Names::find_absolute(std::string name, Span span, FileId from) const {
    Found found{.name = std::move(name)};
    std::string_view start = found.name;
    for (std::size_t dot = start.size(); found.artifact == nullptr && dot != std::string_view::npos;
         dot = start.rfind('.')) {
        start = start.substr(0, dot);
        found.artifact = named(start, from);
    }
    if (found.artifact == nullptr || start.size() == found.name.size()) return found;
    if (found.artifact->kind == Definition::Kind::context || found.artifact->kind == Definition::Kind::service) {
        found.artifact = nullptr;
        return found;
    }
    for (const std::string_view step : split(std::string_view(found.name).substr(start.size() + 1), '.'))
        found.rest.push_back({std::string(step), span});
    return found;
}

std::optional<Block> Names::block_declaring(std::string_view first_step, Block block) const {
    while (!block.unit->declared.contains({block.parent, first_step})) {
        if (!block.parent) return std::nullopt;
        block = block.outer();
    }
    return block;
}

bool Names::declares(std::string_view first_step, const Block& block) const {
    return block.unit->aliases.contains(first_step) || block_declaring(first_step, block);
}

Names::Found Names::find(const Steps& path, const Block& block) const {
    const Unit& unit = *block.unit;
    const auto absolute = [&](std::string name) {
        return find_absolute(std::move(name), span_of(path), unit.source->where.file);
    };
    const std::string written = dotted(path);
    if (const auto scope = block_declaring(path.front().text, block)) return absolute(prefix_of(*scope) + written);
    if (const auto alias = unit.aliases.find(path.front().text); alias != unit.aliases.end())
        return absolute(dotted(alias->second->path) + written.substr(path.front().text.size()));
    // Compilers differ in what they find without `using`, so whatever can be meant is taken.
    for (Block scope = block;; scope = scope.outer()) {
        if (Found found = absolute(prefix_of(scope) + written); found.artifact != nullptr) return found;
        if (!scope.parent) break;
    }
    const std::string& space = unit.source->name_space;
    if (is_cap_ && path.size() > 1 && path.front().text == last_step(space))
        return absolute(space + written.substr(path.front().text.size()));
    Found found = absolute(written);
    // A name that is nowhere was most likely meant to be a neighbour.
    if (found.artifact == nullptr && path.size() == 1 && !contains(written, "::"))
        found.name = prefix_of(block) + written;
    return found;
}

std::span<const Names::Extension> Names::extensions_of(const Artifact& artifact) const {
    const auto found = extensions_.find(artifact.name);
    return found == extensions_.end() ? std::span<const Extension>{} : found->second;
}

bool Names::may_be_extended(const Artifact& artifact) const {
    return maybe_extended_.contains(last_step(artifact.name));
}

Artifact* Names::service_of(const Artifact& artifact) const {
    if (!is_cap_) return nullptr;
    const std::string_view name = artifact.name;
    for (auto dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
        Artifact* outer = named(name.substr(0, dot));
        if (outer != nullptr && outer->kind == Definition::Kind::service) return outer;
    }
    return nullptr;
}

}  // namespace loadlint::cdl
