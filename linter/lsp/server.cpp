#include "lsp/server.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <istream>

#include "lsp/findings.h"
#include "lsp/framing.h"
#include "lsp/inbox.h"
#include "lsp/open_project.h"
#include "lsp/requests.h"
#include "readers/read_file.h"
#include "source/platform.h"

namespace loadlint::lsp {
namespace {

namespace fs = std::filesystem;

class Server {
public:
    Server(std::istream& in, std::ostream& out) : inbox_(in), out_(out) {}

    bool run() {
        constexpr std::chrono::milliseconds pause_in_typing(150);
        while (const std::optional<Message> message = inbox_.take()) {
            handle(*message);
            if (inbox_.has_message()) continue;
            publish(false);
            const auto is_unsettled = [](const auto& entry) { return !entry.second.is_settled(); };
            if (std::ranges::any_of(projects_, is_unsettled) && !inbox_.has_message(pause_in_typing)) publish(true);
        }
        return state_ == State::shut_down;
    }

private:
    enum class State : std::uint8_t { starting, running, shut_down };

    /// Where an open document is kept.
    struct OpenFile {
        OpenProject* project;
        std::string path;

        Document& document() const { return project->documents.at(path); }
    };

    // Messages.

    void send(Value message) {
        message["jsonrpc"] = "2.0";
        write_frame(out_, message.dump(-1, ' ', false, Value::error_handler_t::replace));
    }
    void notify(std::string_view method, Value params) { send({{"method", method}, {"params", std::move(params)}}); }

    void handle(const Message& message) {
        const Value& content = message.content;
        const bool is_request = content.contains("id");
        const auto fail = [&](ErrorCode code, const char* cause) {
            if (!is_request && content.contains("method"))
                return notify("window/logMessage", {{"type", 1}, {"message", cause}});
            send({{"id", is_request ? content["id"] : Value()}, {"error", {{"code", code}, {"message", cause}}}});
        };
        try {
            if (message.error) throw RequestError(*message.error);
            if (content.contains("result") || content.contains("error")) return;
            if (!content.contains("method") || !content["method"].is_string())
                throw RequestError(ErrorCode::invalid_request, "the message has no method");
            static const Value none = Value::object();
            const Value& params = content.contains("params") ? content["params"] : none;
            if (is_request) return send({{"id", content["id"]}, {"result", answer(content["method"], params)}});
            if (state_ == State::running) handle_notification(content["method"], params);
        } catch (const RequestError& error) {
            fail(error.code, error.what());
        } catch (const Value::exception& error) {
            fail(ErrorCode::invalid_params, error.what());
        } catch (const std::exception& error) {
            fail(ErrorCode::internal_error, error.what());
        }
    }

    Value answer(const std::string& method, const Value& params) {
        if (method == "initialize" && state_ == State::starting) return initialize(params);
        if (state_ == State::starting) throw RequestError(ErrorCode::not_initialized, "`initialize` must come first");
        if (state_ == State::shut_down) throw RequestError(ErrorCode::invalid_request, "the server is shut down");
        if (const DocumentMethod* asked = document_method(method)) return answer_about_document(*asked, params);
        if (method == "textDocument/codeAction") return code_actions(params);
        if (method == "workspace/symbol") return workspace_symbols(params.at("query"));
        if (method != "shutdown")
            throw RequestError(ErrorCode::method_not_found, fmt::format("unknown method `{}`", method));
        publish(true);
        state_ = State::shut_down;
        return {};
    }

    Value answer_about_document(const DocumentMethod& method, const Value& params) {
        const OpenFile* open = open_file_of(params);
        if (open == nullptr) return {};
        OpenProject& project = *open->project;
        showing_errors([&] { project.catch_up(method.freshness); });
        // While the user types, the answer goes out before the findings do.
        if (method.freshness == Freshness::current) publish(false);
        const ide::NamedFile* file = project.named_file(open->document());
        return file != nullptr ? method.answer({project, open->document(), *file, client_, params}) : Value();
    }

    Value code_actions(const Value& params) {
        publish(false);
        const OpenFile* open = open_file_of(params);
        if (open == nullptr || open->project->workspace() == nullptr) return {};
        if (!client_.takes_actions) return Value::array();
        Value actions = actions_in(open->document(), params.at("range"), *open->project->workspace(), client_.unit);
        for (Value& action : actions) {
            if (!client_.takes_preferred_actions) action.erase("isPreferred");
        }
        return actions;
    }

    /// Of the editor's folders, and of the projects that have a file open.
    Value workspace_symbols(const std::string& query) {
        for (const fs::path& folder : folders_) project_of(folder / "any.sql");
        Value found = Value::array();
        for (auto& entry : projects_) {
            OpenProject& project = entry.second;
            showing_errors([&] { project.catch_up(Freshness::current); });
            if (project.workspace() != nullptr) add_workspace_symbols(project, query, client_, found);
        }
        return found;
    }

    /// A faulty configuration is the user's to mend, and no failure of a request.
    void showing_errors(const std::function<void()>& work) {
        try {
            work();
        } catch (const std::exception& error) {
            notify("window/showMessage", {{"type", 1}, {"message", fmt::format("loadlint: {}", error.what())}});
        }
    }

    void handle_notification(const std::string& method, const Value& params) {
        if (method == "initialized" && client_.can_watch_files) watch_files();
        if (method == "textDocument/didOpen") open(params.at("textDocument"));
        if (method == "textDocument/didChange") change(params);
        if (method == "textDocument/didClose") close(params.at("textDocument").at("uri"));
        if (method == "textDocument/didSave") changed_on_disk(params.at("textDocument").at("uri"), false);
        if (method == "workspace/didChangeWatchedFiles") {
            constexpr int changed = 2;
            for (const Value& event : params.at("changes"))
                changed_on_disk(event.at("uri"), event.at("type") != changed);
        }
        if (method == "workspace/didChangeWorkspaceFolders") {
            for (const Value& folder : params.at("event").at("removed"))
                std::erase(folders_, real_path(folder.at("uri")));
            for (const Value& folder : params.at("event").at("added")) add_folder(folder.at("uri"));
            reopen_all();
        }
    }

    // Starting.

    Value initialize(const Value& params) {
        const auto at = [&](const char* pointer) { return params.value(Value::json_pointer(pointer), Value()); };
        client_ = Client(at("/capabilities"));
        for (const Value& folder : at("/workspaceFolders")) add_folder(folder.at("uri"));
        if (folders_.empty() && at("/rootUri").is_string()) add_folder(at("/rootUri"));
        state_ = State::running;

        constexpr int incremental = 2;
        Value capabilities = request_capabilities(client_);
        capabilities.update(
            {{"positionEncoding", client_.unit == PositionUnit::utf8 ? "utf-8" : "utf-16"},
             {"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
             {"codeActionProvider",
              client_.takes_actions ? Value{{"codeActionKinds", Value::array({"quickfix"})}} : Value(false)},
             {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}}});
        return {{"serverInfo", {{"name", "loadlint"}, {"version", LOADLINT_VERSION}}}, {"capabilities", capabilities}};
    }

    void watch_files() {
        const Value registration{{"id", "files"},
                                 {"method", "workspace/didChangeWatchedFiles"},
                                 {"registerOptions", {{"watchers", Value::array({{{"globPattern", "**/*"}}})}}}};
        send({{"id", "files"},
              {"method", "client/registerCapability"},
              {"params", {{"registrations", Value::array({registration})}}}});
    }

    /// With the links in its folders resolved, as `Site` has it. Empty if it is no file's URI.
    static fs::path real_path(const std::string& uri) {
        const std::optional<fs::path> path = path_of_uri(uri);
        if (!path) return {};
        return fs::is_directory(*path) ? platform::real_path(*path)
                                       : platform::real_path(path->parent_path()) / path->filename();
    }

    void add_folder(const std::string& uri) {
        if (fs::path folder = real_path(uri); !folder.empty()) folders_.push_back(std::move(folder));
    }

    // Documents.

    /// Without a loadlint.toml or a repository, the editor's folder serves as the project.
    Site site_of(const fs::path& file) const {
        Site site = find_site_of_unsaved(file, std::nullopt);
        site.files.clear();
        for (const fs::path& folder : folders_) {
            // On Windows, no relative path leads to another drive.
            const fs::path relative = file.lexically_relative(folder);
            if (site.is_project || relative.empty() || *relative.begin() == "..") continue;
            site.root = folder;
            site.is_project = true;
        }
        return site;
    }

    /// A file outside any project stands alone.
    OpenProject& project_of(const fs::path& file) {
        const Site site = site_of(file);
        return projects_.try_emplace(site.is_project ? site.root : file, site).first->second;
    }

    void open(const Value& item) {
        const std::string& uri = item.at("uri");
        const fs::path file = real_path(uri);
        if (file.empty() || (!may_be_ours(file.generic_string()) && file.filename() != configuration_file_name)) return;
        Document document{uri, item.value("version", Value()), item.at("text")};
        close(uri, false);

        OpenProject& project = project_of(file);
        const OpenFile& open =
            open_files_[uri] = {&project, file.lexically_relative(project.site().root).generic_string()};
        project.open(open.path, std::move(document));
    }

    const OpenFile* open_file_of(const Value& params) const {
        const auto found = open_files_.find(params.at("textDocument").at("uri"));
        return found == open_files_.end() ? nullptr : &found->second;
    }

    void change(const Value& params) {
        const OpenFile* open = open_file_of(params);
        if (open == nullptr) return;
        for (const Value& change : params.at("contentChanges")) open->document().apply(change, client_.unit);
        open->document().version = params["textDocument"].value("version", Value());
        open->project->edited(open->path);
    }

    void close(const std::string& uri, bool clears = true) {
        const auto found = open_files_.find(uri);
        if (found == open_files_.end()) return;
        const OpenFile open = found->second;
        std::erase_if(open_files_, [&](const auto& entry) {
            return entry.second.project == open.project && entry.second.path == open.path;
        });
        open.project->close(open.path);
        std::erase_if(projects_, [](const auto& entry) {
            return entry.second.documents.empty() && !entry.second.site().is_project;
        });
        if (clears) notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Value::array()}});
    }

    void changed_on_disk(const std::string& uri, bool is_created_or_deleted) {
        const fs::path file = real_path(uri);
        if (std::ranges::count(file, ".git") + std::ranges::count(file, "node_modules") > 0) return;
        if (file.filename() == configuration_file_name) return reopen_all();
        const bool may_matter = may_be_ours(file.generic_string()) || !file.has_extension();
        for (auto& [root, project] : projects_) {
            if (may_matter) project.changed_on_disk(file, is_created_or_deleted);
        }
    }

    /// Documents may now belong to other projects.
    void reopen_all() {
        std::vector<Value> items;
        for (const auto& [uri, open] : open_files_)
            items.push_back({{"uri", uri}, {"version", open.document().version}, {"text", open.document().text}});
        open_files_.clear();
        projects_.clear();
        for (const Value& item : items) open(item);
    }

    void publish(bool in_full) {
        for (auto& entry : projects_) {
            OpenProject& project = entry.second;
            if (project.documents.empty() || (!project.is_changed() && (!in_full || project.is_settled()))) continue;
            showing_errors([&] { project.update_markers(in_full, client_.unit); });
            for (auto& [path, document] : project.documents) {
                Value diagnostics = diagnostics_of(document, client_.unit);
                if (!std::exchange(document.is_unanswered, false) && diagnostics == document.published) continue;
                document.published = diagnostics;
                Value params{{"uri", document.uri}, {"diagnostics", std::move(diagnostics)}};
                if (document.version.is_number()) params["version"] = document.version;
                notify("textDocument/publishDiagnostics", std::move(params));
            }
        }
    }

    Inbox inbox_;
    std::ostream& out_;
    State state_ = State::starting;
    Client client_;
    std::vector<fs::path> folders_;
    std::map<fs::path, OpenProject> projects_;
    /// By URI.
    std::map<std::string, OpenFile> open_files_;
};

}  // namespace

bool serve(std::istream& in, std::ostream& out) {
    // Tied streams would have the reading thread flush what the other is writing.
    in.tie(nullptr);
    return Server(in, out).run();
}

}  // namespace loadlint::lsp
