#include "analysis/zones/link/places.h"
#include "semantic/symbol_index.h"

namespace loadlint::zones {
namespace {

/// `INSERT INTO a SELECT * FROM b` goes by position; without both definitions, the names are taken to agree.
std::string_view copied_column(const Place& to, const Place& from, std::string_view column) {
    if (to.table == nullptr || from.table == nullptr || to.table->kind != SymbolKind::table) return column;
    const Column* defined = to.table->column(column);
    if (defined == nullptr || !to.table->is_complete || !from.table->is_complete) return column;
    const auto position = static_cast<std::size_t>(defined - to.table->columns.data());
    return position < from.table->columns.size() ? from.table->columns[position].name : std::string_view{};
}

}  // namespace

Places::Places(const Project& project, Graph& graph) : project_(project), graph_(graph) {
    for (const Signature& signature : project.all<Signature>()) {
        signatures_[{signature.where.file, signature.number}] = &signature;
    }
    for (const LinkedFile& file : graph.files) {
        for (const Node& node : file.nodes) {
            if (node.kind != NodeKind::column && node.kind != NodeKind::column_at) continue;
            const TableName& name = table_name(file, node);
            if (!name.owner.empty()) owners_[name.key].insert(name.owner);
        }
    }
}

Places::TableName& Places::table_name(const LinkedFile& file, const Node& node) {
    const auto [entry, is_new] = names_.try_emplace({file.file, node.a, node.b});
    TableName& result = entry->second;
    if (!is_new) return result;
    const ObjectName name{file.product, std::string(file.names[node.a]), std::string(file.names[node.b])};
    const Resolution table = project_.symbols().resolve(name, kinds::table_type, file.file);
    result.key = {project_.file(file.file).scope, file.product,
                  table.definitions().empty() ? nullptr : table.definitions()[0], file.names[node.b]};
    result.definition = table.symbol;
    result.owner = file.names[node.a];
    if (result.owner.empty() && result.definition != nullptr) result.owner = result.definition->name.owner;
    return result;
}

Place& Places::table(const LinkedFile& file, const Node& node) {
    TableName& name = table_name(file, node);
    if (name.place != nullptr) return *name.place;
    // A name without a schema means the one schema that the project gives it elsewhere, and none of several.
    const std::set<std::string_view>& owners = owners_[name.key];
    const std::string_view owner = name.owner.empty() && owners.size() == 1 ? *owners.begin() : name.owner;
    const Place place{NodeKind::column, owner, file.names[node.b], "", &file, name.definition};
    name.place = &tables_.try_emplace({name.key, owner}, place).first->second;
    return *name.place;
}

Place& Places::parameter(NodeKind kind, const Signature& routine, std::uint32_t position, const LinkedFile& seen_from) {
    const bool is_listed = position < routine.parameters.size();
    const std::string_view member = is_listed ? routine.parameters[position].name : std::string_view{};
    const Place place{kind, routine.name.owner, routine.name.name, member, &seen_from};
    return parameters_.try_emplace({kind, &routine, position}, place).first->second;
}

Place* Places::of(const LinkedFile& file, const Node& node) {
    if (node.kind == NodeKind::column || node.kind == NodeKind::column_at) return &table(file, node);
    if (node.kind == NodeKind::global) {
        const Place place{NodeKind::global, "", file.names[node.a], "", &file};
        return &libraries_.try_emplace({project_.file(file.file).scope, file.product, place.object}, place)
                    .first->second;
    }
    const auto signature = signatures_.find({file.file, node.a});
    return signature == signatures_.end() ? nullptr : &parameter(node.kind, *signature->second, node.b, file);
}

VertexId Places::new_slot(const Place& place, std::string_view column) {
    Slot& slot = graph_.slots.emplace_back(Slot{place.kind, place.object, place.member, column});
    const FileId file = place.file->file;
    const Settings& settings = project_.settings(file);
    const ConfiguredZones& configured = configured_.try_emplace(&settings, settings).first->second;
    std::string_view zone;
    if (place.member.empty() || column.empty()) {
        zone = configured.zone_of(place.owner, place.object, column.empty() ? place.member : column);
    }
    if (zone.empty() && place.kind == NodeKind::column && !project_.all<ColumnZone>().empty()) {
        const ObjectName name{place.file->product, std::string(place.owner), std::string(place.object)};
        for (const ColumnZone* declared : project_.nearest<ColumnZone>(name, file)) {
            if (declared->column == column) slot.declaration = declared;
        }
        if (slot.declaration != nullptr) zone = slot.declaration->zone;
    }
    slot.is_declared = !zone.empty();
    slot.vertex = graph_.add({.zone = slot.is_declared ? graph_.zone(zone, settings) : nullptr, .slot = &slot});
    return slot.vertex;
}

VertexId Places::slot(Place& place, std::string_view column) {
    std::vector<std::pair<Place*, std::string_view>> unlinked;
    const auto find_or_add = [&](Place& owner, std::string_view name) {
        const auto [entry, is_new] = owner.slots.try_emplace(name);
        if (is_new) entry->second = new_slot(owner, name);
        if (is_new && !owner.copies.empty() && !name.empty()) unlinked.emplace_back(&owner, name);
        return entry->second;
    };
    const VertexId wanted = find_or_add(place, column);
    while (!unlinked.empty()) {
        const auto [to, name] = unlinked.back();
        unlinked.pop_back();
        for (auto [from, input] : to->copies) {
            const std::string_view source = copied_column(*to, *from, name);
            const bool lacks_it =
                from->table != nullptr && from->table->is_complete && from->table->column(source) == nullptr;
            if (source.empty() || lacks_it) continue;
            input.from = find_or_add(*from, source);
            graph_.vertices[to->slots[name]].inputs.push_back(input);
        }
    }
    return wanted;
}

}  // namespace loadlint::zones
