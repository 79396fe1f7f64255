#pragma once

#include "lsp/client.h"
#include "lsp/open_project.h"

/// The editor's questions, put to the `ide` layer and answered in the protocol's terms.
namespace loadlint::lsp {

struct DocumentRequest {
    const OpenProject& project;
    const Document& document;
    const ide::NamedFile& file;
    const Client& client;
    const Value& params;
};

struct DocumentMethod {
    std::string_view name;
    Value (*answer)(const DocumentRequest& request);
    Freshness freshness = Freshness::current;
};

/// Null if the server has no such method.
const DocumentMethod* document_method(std::string_view name);

/// The `ServerCapabilities` that these methods add.
Value request_capabilities(const Client& client);

/// Adds the project's objects that fit `query` to the array `found`.
void add_workspace_symbols(const OpenProject& project, std::string_view query, const Client& client, Value& found);

}  // namespace loadlint::lsp
