#pragma once

#include <fmt/format.h>

#include <sstream>

#include "lsp/framing.h"
#include "lsp/protocol.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {

using lsp::Value;

inline Value range(int line, int first, int last) {
    return {{"start", {{"line", line}, {"character", first}}}, {"end", {{"line", line}, {"character", last}}}};
}

/// A scripted editor: says all that it has to, then reads the answers.
class Editor {
public:
    explicit Editor(const Sandbox& sandbox, const Value& capabilities = Value::object()) : sandbox_(sandbox) {
        request("initialize", {{"rootUri", uri("")}, {"capabilities", capabilities}});
    }

    std::string uri(std::string_view path) const { return lsp::uri_of_path(sandbox_.root() / path); }
    void send_raw(std::string_view bytes) { script_ << bytes; }
    void notify(std::string_view method, const Value& params) {
        lsp::write_frame(script_, Value{{"method", method}, {"params", params}}.dump());
    }
    int request(std::string_view method, const Value& params) {
        lsp::write_frame(script_, Value{{"id", ++last_id_}, {"method", method}, {"params", params}}.dump());
        return last_id_;
    }

    void open(std::string_view path, std::string_view text) {
        notify("textDocument/didOpen", {{"textDocument", {{"uri", uri(path)}, {"version", 1}, {"text", text}}}});
    }
    void replace(std::string_view path, const Value& where, std::string_view text) {
        notify("textDocument/didChange", {{"textDocument", {{"uri", uri(path)}, {"version", 2}}},
                                          {"contentChanges", Value::array({{{"range", where}, {"text", text}}})}});
    }
    int ask(std::string_view method, std::string_view path, const Value& where) {
        return request(method,
                       {{"textDocument", {{"uri", uri(path)}}}, {"range", where}, {"position", where["start"]}});
    }

    void finish() {
        request("shutdown", {});
        notify("exit", {});
        const RunResult result = sandbox_.run({"lsp"}, script_.str());
        REQUIRE(result.status == 0);
        std::istringstream out(result.out);
        while (const auto frame = lsp::read_frame(out)) received.push_back(Value::parse(frame->body));
    }

    Value reply(const Value& id) const {
        for (const Value& message : received) {
            if (message.contains("id") && message["id"] == id) return message;
        }
        return {};
    }
    /// The last that were published.
    Value diagnostics(std::string_view path) const {
        Value last = Value::array();
        for (const Value& message : received) {
            if (message.value("method", "") == "textDocument/publishDiagnostics" &&
                message["params"]["uri"] == uri(path))
                last = message["params"]["diagnostics"];
        }
        return last;
    }
    /// Spelt like `Sandbox::findings`.
    std::vector<std::string> findings(std::string_view path) const {
        std::vector<std::string> found;
        for (const Value& item : diagnostics(path)) {
            const Value& start = item["range"]["start"];
            if (item.value(Value::json_pointer("/relatedInformation/0/message"), "") == "the finding") continue;
            found.push_back(fmt::format("{}:{}:{} {}", path, start["line"].get<int>() + 1,
                                        start["character"].get<int>() + 1, item["code"].get<std::string>()));
        }
        return found;
    }

    std::vector<Value> received;

private:
    const Sandbox& sandbox_;
    std::ostringstream script_;
    int last_id_ = 0;
};

using Found = std::vector<std::string>;

}  // namespace loadlint::test
