#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>

#include "source/text.h"

/// Writes flowgraphs on one line, as their editor does.
namespace loadlint::test::sdi {

/// A column is "NAME", an NVARCHAR(10). A leading `*` makes it a key, and "NAME:20" gives a length.
using Columns = std::vector<std::string>;

inline std::string escaped(std::string_view sql) {
    std::string text;
    for (const char& c : sql) text += c == '"' ? "&quot;" : c == '<' ? "&lt;" : std::string_view(&c, 1);
    return text;
}

inline std::string name_in(std::string_view column) {
    const std::size_t start = column.starts_with('*') ? 1 : 0;
    return std::string(column.substr(start, column.find_first_of(":=") - start));
}

/// "NAME=SQL" gives a column an expression.
inline std::string port(std::string_view tag, std::string_view name, const Columns& columns) {
    std::string text = fmt::format(R"(<{} xmi:id="{}" name="{}">)", tag, name, name);
    for (const std::string& column : columns) {
        const std::size_t equals = column.find('=');
        const std::size_t colon = equals == std::string::npos ? column.find(':') : std::string::npos;
        text +=
            fmt::format(R"(<attributes xmi:id="{0}.{1}" name="{1}" type="NVARCHAR" length="{2}" expression="{3}">)"
                        R"(<annotations key="sap.im.primaryKey" value="{4}"/></attributes>)",
                        name, name_in(column), colon == std::string::npos ? "10" : column.substr(colon + 1),
                        equals == std::string::npos ? "" : escaped(column.substr(equals + 1)), column.starts_with('*'));
    }
    return fmt::format("{}</{}>", text, tag);
}

inline std::string link(std::string_view from, std::string_view to, const Columns& columns) {
    std::string text = fmt::format(R"(<tableMappings source="{}" target="{}">)", from, to);
    for (const std::string& column : columns)
        text += fmt::format(R"(<attributeMappings source="{0}.{2}" target="{1}.{2}"/>)", from, to, name_in(column));
    return text + "</tableMappings>";
}

inline std::string node(std::string_view type, std::string_view name, std::string_view settings,
                        std::string_view body) {
    return fmt::format(R"(<nodes xsi:type="flowgraph:{}" name="{}" {}>{}</nodes>)", type, name, settings, body);
}

inline std::string source(const std::string& table, const Columns& columns) {
    return node("DataNode", table, fmt::format(R"(catalogObjectName="{}" type="VIRTUAL_TABLE")", table),
                port("outputs", table, columns));
}

/// `writer` is "insert", "upsert" or "truncate".
inline std::string target(const std::string& table, const std::string& from, const Columns& columns,
                          std::string_view writer = "truncate", std::string_view type = "TEMPLATE_TABLE") {
    return node(
               "DataNode", table,
               fmt::format(R"(catalogObjectName="{}" type="{}" truncateTable="{}")", table, type, writer == "truncate"),
               fmt::format(R"(<annotations key="sap.im.writerType" value="{}"/>)",
                           writer == "truncate" ? "insert" : writer) +
                   port("inputs", table + "_IN", columns)) +
           link(from, table + "_IN", columns);
}

/// Its output is the port `name`. Without `outputs`, it passes on all its `columns`.
inline std::string projection(const std::string& name, const std::string& from, const Columns& columns,
                              std::string_view filter = "", Columns outputs = {}) {
    for (const std::string& column : outputs.empty() ? columns : Columns{})
        outputs.push_back(fmt::format(R"({0}="{1}_IN"."{0}")", name_in(column), name));
    return node("FilterNode", name, fmt::format(R"(expression="{}")", escaped(filter)),
                port("inputs", name + "_IN", columns) + port("outputs", name, outputs)) +
           link(from, name + "_IN", columns);
}

inline std::string flowgraph(std::string_view name, std::string_view body) {
    return fmt::format(
        R"(<flowgraph:ContainerNode name="{}" runtimeBehavior="BATCH_TASK">{}</flowgraph:ContainerNode>)", name, body);
}

}  // namespace loadlint::test::sdi
