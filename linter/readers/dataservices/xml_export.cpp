#include <fmt/format.h>

#include <set>

#include "model/symbol.h"
#include "readers/dataservices/readers.h"
#include "readers/dataservices/script.h"
#include "readers/dataservices/xml_steps.h"
#include "source/text.h"

namespace loadlint::dataservices {
namespace {

DataType type_of_element(pugi::xml_node element) {
    const auto number = [&](const char* name) {
        const pugi::xml_attribute attribute = element.attribute(name);
        return attribute.empty() ? std::nullopt : std::optional(attribute.as_uint());
    };
    return data_type(element.attribute("datatype").value(), number("size") ? number("size") : number("precision"),
                     number("scale"));
}

FlowNodeKind kind_of_element(pugi::xml_node element) {
    const std::string_view name = element.name();
    if (name == "DIDatabaseTableSource") return FlowNodeKind::table_source;
    if (name == "DIDatabaseTableTarget") return FlowNodeKind::table_target;
    if (name == "DIFileSource") return FlowNodeKind::file_source;
    if (name == "DITransformCall") return kind_of_transform(element.attribute("name").value());
    const bool is_plain = is_one_of(name, {"DIQuery", "DIFileTarget", "DIUIOptions"}) || name.ends_with("Source");
    return is_plain ? FlowNodeKind::plain : FlowNodeKind::unknown;
}

class XmlExport {
public:
    XmlExport(const XmlDocument& document, FileModel& file) : document_(document), file_(file), repository_(file) {}

    void read() {
        for (const pugi::xml_node object : document_.root().children()) {
            const std::string_view kind = object.name();
            if (kind == "DIJob") {
                read_routine(object, RoutineKind::job);
            } else if (kind == "DIWorkflow") {
                read_routine(object, RoutineKind::work_flow);
            } else if (kind == "DIScriptFunction") {
                read_routine(object, RoutineKind::scalar_function);
            } else if (kind == "DIDataflow") {
                read_flow(object);
            } else if (kind == "DITable") {
                read_table(object);
            } else if (kind.ends_with("Datastore")) {
                repository_.add(Datastore{name_of(object), options_of(object, document_),
                                          configurations(object, "ds_configurations")});
            } else if (!is_one_of(kind, {"", "DIProject", "DIFunction"})) {
                add_unknown(object, object.child("DISteps").empty() ? Input::loader_options : Input::job_code,
                            name_of(object));
            }
        }
        repository_.finish();
    }

private:
    static std::string name_of(pugi::xml_node element) { return element.attribute("name").value(); }
    Span name_span(pugi::xml_node element) const {
        return element.attribute("name").empty() ? document_.span_of(element)
                                                 : document_.span_of(element.attribute("name"));
    }
    std::vector<Configuration> configurations(pugi::xml_node owner, std::string_view setting) const {
        return configurations_of(attribute_of(owner, setting).first_child(), document_);
    }
    void add_unknown(pugi::xml_node element, Input missing, std::string_view object) {
        repository_.add_gap(missing, document_.span_of(element), object.empty() ? element.name() : object,
                            fmt::format("loadlint cannot read the element `{}`", element.name()));
    }

    void declare_variables(pugi::xml_node object, RoutineBuilder& builder) {
        for (const char* list : {"DIParameters", "DIVariables"}) {
            for (const pugi::xml_node variable : object.child(list).children("DIElement")) {
                builder.declare(name_of(variable), name_span(variable), variable.attribute("paramType").value(),
                                type_of_element(variable));
            }
        }
    }

    void read_routine(pugi::xml_node object, RoutineKind kind) {
        RoutineBuilder builder(repository_, kind, name_of(object), name_span(object));
        declare_variables(object, builder);
        builder.routine.return_type = type_of_element(object.child("DIFunctionReturn"));
        builder.finish(read_steps(object.child("DISteps"), document_, builder), extent_of(object, document_));
    }

    void read_table(pugi::xml_node object) {
        Symbol table{
            table_name(object.attribute("datastore").value(), object.attribute("owner").value(), name_of(object)),
            file_.at(name_span(object))};
        std::set<std::string> key;
        for (const pugi::xml_node column : object.child("DIPrimaryKey").children()) key.insert(upper(name_of(column)));
        for (const pugi::xml_node column : object.children("DIColumn")) {
            const std::string name = upper(name_of(column));
            table.columns.push_back({name, name_span(column), type_of_element(column), key.contains(name),
                                     !column.attribute("nullable").as_bool(true)});
        }
        table.is_complete = !table.columns.empty();
        file_.definitions.add(table);
    }

    void read_flow(pugi::xml_node object) {
        FlowDefinition flow{name_of(object), name_span(object)};
        looked_up_.clear();
        for (const pugi::xml_node element : object.child("DITransforms").children()) {
            if (element.type() != pugi::node_element) continue;
            FlowNode node{kind_of_element(element), document_.span_of(element)};
            if (node.kind == FlowNodeKind::unknown) add_unknown(element, Input::loader_options, flow.name);
            node.datastore = upper(element.attribute("datastoreName").value());
            node.table = table_name(node.datastore, element.attribute("ownerName").value(),
                                    element.attribute("tableName").value());
            if (node.kind == FlowNodeKind::file_source)
                node.table = file_format_named(element.attribute("formatName").value());
            if (node.kind == FlowNodeKind::table_target) {
                node.options = options_of(element, document_);
                node.options.add("bulkLoader", element.attribute("bulkLoader").value(), node.span);
                node.configurations = configurations(element, "ldr_configurations");
            }
            add_links(element, node, flow.effects);
            flow.nodes.push_back(std::move(node));
        }
        read_audit(attribute_of(object, "Audit").child("Audit").child("Notifications"), flow);
        repository_.add(std::move(flow));
    }

    /// Finds the views that a node takes and gives, and the tables that it looks rows up in.
    void add_links(pugi::xml_node parent, FlowNode& node, Effects& effects) {
        for (const pugi::xml_node child : parent.children()) {
            const std::string_view name = child.name();
            if (name == "DIAttributes" || name == "DIUIOptions") continue;
            if (name == "DIInputView" || name == "DITableSpec") node.inputs.push_back(upper(name_of(child)));
            if (name == "DIOutputView" || name == "DISchema") node.outputs.push_back(upper(name_of(child)));
            if (name == "DISwitch") node.outputs.push_back(upper(child.attribute("outputView").value()));
            if (name == "FUNCTION_CALL") add_lookup(child, effects);
            if (name != "DISchema") add_links(child, node, effects);
        }
    }

    void add_lookup(pugi::xml_node call, Effects& effects) {
        effects.has_unknown_reads |= equals_ignoring_case(call.attribute("name").value(), "sql");
        if (call.attribute("tableName").empty()) return;
        const ObjectName table = table_name(call.attribute("tableDatastore").value(),
                                            call.attribute("tableOwner").value(), call.attribute("tableName").value());
        if (looked_up_.insert(table).second) effects.reads.push_back({table, file_.at(document_.span_of(call))});
    }

    /// An audit script can set globals and raise, so it is a routine that its data flow calls.
    void read_audit(pugi::xml_node notifications, FlowDefinition& flow) {
        const pugi::xml_node script = notifications.child("Script");
        if (!script.attribute("Enabled").as_bool()) return;
        const EmbeddedText code = document_.embedded(script);
        const Span tag = document_.span_of(script);
        RoutineBuilder builder(repository_, RoutineKind::work_flow, ds::extended_path(flow.name, "audit script"), tag);
        flow.effects.calls.push_back({builder.routine.name, file_.at(tag)});
        builder.finish(read_script(code, builder),
                       {tag.begin, code.map.to_host(static_cast<std::uint32_t>(code.text.size()))});
    }

    const XmlDocument& document_;
    FileModel& file_;
    Repository repository_;
    /// The tables that lookups have read so far in the data flow at hand.
    std::set<ObjectName> looked_up_;
};

}  // namespace

void read_xml_export(const XmlDocument& document, FileModel& file) {
    if (std::string_view(document.root().name()) != "DataIntegratorExport") return;
    file.kind = "data-services-xml";
    file.has_caller_paths = true;
    XmlExport(document, file).read();
}

}  // namespace loadlint::dataservices
