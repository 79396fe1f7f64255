#include "ide/hover/value_zone.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/zones/collect/collect.h"
#include "analysis/zones/link/suspects.h"
#include "analysis/zones/link/tags.h"
#include "engine/column_trace.h"

namespace loadlint::ide {
namespace {

bool may_be_time(const Mention& mention) {
    const DataType* type = mention.meaning.column != nullptr ? &mention.meaning.column->type
                           : mention.variable != nullptr     ? &mention.variable->type
                           : mention.expr != nullptr         ? mention.expr->value_type
                                                             : nullptr;
    return type != nullptr && type->is_temporal();
}

/// The value as a node of the file's graph.
zones::NodeId node_of(const Mention& mention, const NamedFile& file, zones::FlowBuilder& builder) {
    zones::NodeId node = zones::unknown_zone;
    for (const Routine& routine : file.bound().routines()) {
        zones::Values values(routine, file.text(), builder);
        zones::collect_stores(routine, values, builder);
        if (&routine != mention.routine) continue;
        if (mention.expr != nullptr) {
            node = values.of(*mention.expr);
        } else if (mention.is_definition && mention.variable != nullptr && mention.variable->initial != nullptr) {
            node = values.of(*mention.variable->initial);
        }
    }
    if (mention.expr != nullptr || mention.meaning.column == nullptr) return node;
    const ObjectName& table = mention.meaning.object->name;
    return builder.add(zones::nodes::Column{builder.name(table.owner), builder.name(table.name),
                                            builder.name(mention.meaning.column->name)});
}

/// The files that may give the value its zone: those that define or name the objects that it may come from.
std::set<FileId> neighbours_of(const Mention& mention, const NamedFile& file) {
    std::vector<const Symbol*> objects;
    const auto add = [&](const Symbol* object) {
        if (object != nullptr) objects.push_back(object);
    };
    if (mention.meaning.column != nullptr) {
        ViewTracer views(file.workspace());
        for (const ObjectColumn& source : views.trail_of({mention.meaning.object, mention.meaning.column}))
            add(source.object);
    } else if (mention.routine != nullptr) {
        for (const ObjectUse* use : mention.routine->bindings->objects) add(use->symbol());
    }
    const std::vector<FileId> users = files_that_name(file.workspace(), objects);
    std::set<FileId> files(users.begin(), users.end());
    for (const Symbol* object : objects) files.insert(object->where.file);
    files.insert(file.id());
    return files;
}

}  // namespace

std::string zone_of(const Mention& mention, const NamedFile& file) {
    if (!may_be_time(mention)) return {};
    zones::FlowBuilder builder;
    const zones::NodeId node = node_of(mention, file, builder);
    if (!zones::may_have_zone(node)) return {};

    // Linking a whole project takes too long for a hover.
    constexpr std::size_t most_neighbours = 300;
    const std::set<FileId> neighbours = neighbours_of(mention, file);
    const bool has_all_writers = neighbours.size() <= most_neighbours;
    const std::span<const ProjectFile> all = file.symbols().definitions().files();
    std::vector<ProjectFile> files(all.begin(), all.end());
    for (ProjectFile& each : files) each.facts = each.definitions = nullptr;
    for (const FileId id : has_all_writers ? neighbours : std::set{file.id()})
        files[index_of(id)].facts = &file.workspace().file(id).result.facts;
    const Project project(std::move(files), &file.symbols());

    std::vector<zones::Flows> flows{builder.finish()};
    flows[0].file = file.id();
    flows[0].product =
        mention.routine != nullptr ? mention.routine->name.product : mention.meaning.object->name.product;
    for (const zones::PackedFlows& packed : project.all<zones::PackedFlows>()) {
        if (packed.file != file.id()) flows.push_back(zones::unpack(packed, project));
    }
    const zones::Tags tags(project, std::move(flows));
    const zones::Tag* tag = tags.of(tags.graph().files.front().vertex(node));
    if (tag == nullptr || tag->shift != 0 || (tag->is_stored && !has_all_writers)) return {};

    const zones::Vertex& origin = *tag->origin;
    if (origin.node == nullptr || mention.built_in != nullptr) return tag->zone->text();
    const std::string_view function = origin.file->names[origin.node->as<zones::nodes::Source>().function];
    const FileId source = origin.file->file;
    return fmt::format("{}, from {}{}", tag->zone->text(), function,
                       source == file.id() ? "" : " in " + file.workspace().file(source).path);
}

}  // namespace loadlint::ide
