#include "readers/datasphere/objects/columns.h"
#include "readers/datasphere/objects/cqn.h"
#include "readers/datasphere/objects/flow.h"
#include "readers/datasphere/objects/view_code.h"
#include "readers/datasphere/readers.h"
#include "semantic/binder.h"
#include "semantic/outer_joins.h"
#include "source/text.h"

namespace loadlint::datasphere {
namespace {

/// The innermost select item that `field` passes on unchanged. Of a union, that of its first side.
const Expr* innermost_item(const Field* field) {
    const Expr* item = nullptr;
    while (field != nullptr) {
        if (field->value != nullptr) item = field->value;
        field = field->query != nullptr   ? &field->query->first_select().result->fields[field->position]
                : field->value != nullptr ? field_of(*item)
                                          : field->under;
    }
    return item;
}

class TransformationReader {
public:
    TransformationReader(const Json& object, Export& source)
        : object_(object),
          contents_(object["contents"]),
          processes_(contents_),
          source_(source),
          load_(start_load(object, "transformation flow", source)) {}

    Load read() {
        std::vector<const Json*> targets;
        for (const Json& process : contents_["processes"]) {
            if (is_target(process) && !config_of(process)["name"].string().empty()) targets.push_back(&process);
        }
        if (!targets.empty()) written_name_ = config_of(*targets[0])["name"].string();
        for (const Json& process : contents_["processes"]) {
            if (!is_target(process)) read_operator(process);
        }
        for (const Json* process : targets) load_.targets.push_back(target_of(*process));
        return std::move(load_);
    }

private:
    static bool is_target(const Json& process) { return process["component"].string() == "com.sap.dwc.target"; }

    void read_operator(const Json& process) {
        read_script_operator(process, object_, false, source_);
        const Json& config = config_of(process);
        const Json& definition = config["definition"];
        if (process["component"].string() == "com.sap.dwc.source.table" && config["name"].is_string()) {
            add_source({config["name"].text, config["name"].span}, definition);
        } else if (has_view_code(definition)) {
            const ViewCode code = read_view_code(definition, object_, source_);
            for (const QuerySource& read : code.sources) add_source(read, {});
            if (code.aggregation) delta_.aggregation = code.aggregation;
            has_moving_filter_ |= code.has_moving_filter;
            load_.effects.has_unknown_reads |= code.has_unknown_sources;
        } else if (!processes_.input_of(process)) {
            // Operators between others only pass rows on, but this one is a source of an unknown kind.
            load_.effects.has_unknown_reads = true;
        }
    }

    void add_source(const QuerySource& read, const Json& copy) {
        // A second transform reads the first under the name FLOW$TRF_TV_ID.
        if (contains(read.name, "$TRF_")) return;
        const Reference table = source_.table(read.name, read.span, written_name_);
        const Symbol shown = table_of(copy, table);
        load_.effects.reads.push_back(table);
        delta_.sources.push_back({
            .table = table,
            .reads_changes = is_delta_name(read.name) || copy["@DataWarehouse.delta"]["type"]["#"].string() == "UPSERT",
            .is_in_union = read.is_in_union,
            .is_known_plain =
                shown.is_complete && !shown.is_remote && !shown.has_delta_capture && !contains(read.name, "."),
        });
    }

    LoadTarget target_of(const Json& process) const {
        const Json& config = config_of(process);
        const Json& name = config["name"];
        const Json& definition =
            config["definition"]["elements"] ? config["definition"] : source_.definitions[name.text];
        LoadTarget target{
            .table = source_.table(name.text, name.span), .behaviour = {.is_one_transaction = true}, .delta = delta_};
        const bool captures = is_delta_name(name.text) || definition["@DataWarehouse.delta"] ||
                              source_.definitions[name.text]["@DataWarehouse.delta"];
        // The project's table of that name would lack the change columns.
        if (definition || captures) {
            target.definition = table_of(definition, {{.name = std::string(name.text)}, target.table.where});
            target.definition->name = target.table.name;
            target.delta.target_captures = captures;
        }
        target.behaviour.can_be_emptied = !captures;
        set_truncate_mode(target, config["truncate"], name.span);
        set_extraction(target);

        const Json& input = processes_.input_of(process);
        const Json& rows = config_of(input)["definition"];
        if (!rows["elements"].items.empty()) target.source = table_of(rows, input_name(input));
        read_mappings(config["attributeMappings"], input, definition, target);
        return target;
    }

    Reference input_name(const Json& input) const {
        const Json& name = config_of(input)["name"];
        if (name.is_string() && !contains(name.text, "$TRF_"))
            return source_.table(name.text, name.span, written_name_);
        return {{Product::datasphere, {}, std::string(input.key)}, source_.file.at(input.key_span)};
    }

    void set_extraction(LoadTarget& target) const {
        const Json& load_type = contents_["metadata"]["loadType"];
        target.delta.keeper = DeltaKeeper::tables;
        target.delta.load_type_span = load_type.member_span();
        if (load_type.string() == "INITIAL_AND_DELTA") {
            target.extraction = Extraction::delta;
        } else if (load_type.string() == "INITIAL_ONLY") {
            // A flow that looks at its own target picks what is missing there.
            const bool reads_target = std::ranges::any_of(
                load_.effects.reads, [&](const Reference& read) { return read.name == target.table.name; });
            target.extraction = has_moving_filter_ || reads_target ? Extraction::moving_window : Extraction::full;
        } else {
            add_load_type_gap(object_, load_type, source_.file);
        }
    }

    void read_mappings(const Json& entries, const Json& input, const Json& written, LoadTarget& target) const {
        target.fills_unmapped_columns = !entries.is_array();
        std::vector<std::string_view> names;
        for (const Json& entry : entries) {
            const Json& to = entry["target"];
            const Json& from = entry["source"];
            if (to.string().empty()) continue;
            Mapping& mapping = target.mappings.emplace_back(Mapping{.target = {std::string(to.text), to.span}});
            mapping.is_plain_copy = !from.string().empty();
            if (mapping.is_plain_copy) mapping.sources.push_back({std::string(from.text), from.span});
            names.push_back(from.string());
        }
        const Json& rows = config_of(input)["definition"];
        if (!has_view_code(rows)) {
            if (!is_delta_name(config_of(input)["name"].string())) return;
            for (std::uint32_t index = 0; index < names.size(); ++index)
                note_if_change_column(rows, names[index], written, index, target);
        } else if (rows["query"] && !names.empty() && !source_.file.wants_definitions_only) {
            trace_mappings(lower_with_sources(rows["query"], names, object_, source_), written, target);
        }
    }

    /// `view` selects the source of each mapping.
    void trace_mappings(const Routine& view, const Json& written, LoadTarget& target) const {
        const Query* query = query_of(view);
        if (query == nullptr) return;
        Binder binder(source_.file, nullptr);
        binder.bind(view);
        for (std::uint32_t index = 0; index < target.mappings.size(); ++index) {
            const Field& field = query->result->fields[index];
            if (const TableRef* side = optional_side_of(*field.value)) {
                while (side->kind == TableRef::Kind::subquery) side = side->query->first_select().from.data();
                target.mappings[index].optional_table =
                    source_.table(side->name.last(), side->name.span(), written_name_);
            }
            const Expr* copied = innermost_item(&field);
            const TableRef* table = copied != nullptr ? loadlint::table_of(*copied) : nullptr;
            if (table != nullptr && is_delta_name(table->name.last()))
                note_if_change_column(source_.definitions[table->name.last()], copied->name.last(), written, index,
                                      target);
        }
    }

    static void note_if_change_column(const Json& table, std::string_view column, const Json& written,
                                      std::uint32_t index, LoadTarget& target) {
        if (is_change_column(table, column) && !takes_changes(written, target.mappings[index].target.name))
            target.delta.stray_change_columns.push_back(index);
    }

    /// Change columns can be renamed. Where the export does not name them, their default gives them away.
    static bool takes_changes(const Json& written, std::string_view column) {
        if (is_change_column(written, column)) return true;
        const Json& element = written["elements"][column];
        return !written["@DataWarehouse.delta"]["modeElement"] && (!element || element["default"]);
    }

    const Json& object_;
    const Json& contents_;
    Processes processes_;
    Export& source_;
    Load load_;
    std::string_view written_name_;
    DeltaSetup delta_;
    bool has_moving_filter_ = false;
};

}  // namespace

void read_transformation_flow(const Json& object, Export& source) {
    finish_load(TransformationReader(object, source).read(), "TRANSFORMATION_FLOWS", source);
}

}  // namespace loadlint::datasphere
