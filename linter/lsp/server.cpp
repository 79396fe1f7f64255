#include "lsp/server.h"

#include <fmt/format.h>

#include <algorithm>
#include <istream>

#include "lsp/features.h"
#include "lsp/framing.h"
#include "lsp/inbox.h"
#include "lsp/open_project.h"
#include "readers/read_file.h"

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
    struct Place {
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
            if (state_ == State::running) take_note(content["method"], params);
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
        if (method != "shutdown" && method != "textDocument/hover" && method != "textDocument/codeAction") {
            throw RequestError(ErrorCode::method_not_found, fmt::format("unknown method `{}`", method));
        }

        publish(method == "shutdown");
        if (method == "shutdown") {
            state_ = State::shut_down;
            return {};
        }
        const Place* place = place_of(params);
        if (place == nullptr || place->project->workspace() == nullptr) return {};
        if (method == "textDocument/hover") return hover_at(place->document(), params.at("position"), unit_);
        if (!takes_actions_) return Value::array();
        Value actions = actions_in(place->document(), params.at("range"), *place->project->workspace(), unit_);
        for (Value& action : actions) {
            if (!takes_preferred_actions_) action.erase("isPreferred");
        }
        return actions;
    }

    void take_note(const std::string& method, const Value& params) {
        if (method == "initialized" && can_watch_files_) watch_files();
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
        for (const Value& encoding : at("/capabilities/general/positionEncodings")) {
            if (encoding == "utf-8") unit_ = PositionUnit::utf8;
        }
        can_watch_files_ = at("/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration") == true;
        // Other clients take only commands, of which the server has none.
        takes_actions_ = at("/capabilities/textDocument/codeAction/codeActionLiteralSupport").is_object();
        takes_preferred_actions_ = at("/capabilities/textDocument/codeAction/isPreferredSupport") == true;
        for (const Value& folder : at("/workspaceFolders")) add_folder(folder.at("uri"));
        if (folders_.empty() && at("/rootUri").is_string()) add_folder(at("/rootUri"));
        state_ = State::running;

        constexpr int incremental = 2;
        return {{"serverInfo", {{"name", "loadlint"}, {"version", LOADLINT_VERSION}}},
                {"capabilities",
                 {{"positionEncoding", unit_ == PositionUnit::utf8 ? "utf-8" : "utf-16"},
                  {"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
                  {"hoverProvider", true},
                  {"codeActionProvider",
                   takes_actions_ ? Value{{"codeActionKinds", Value::array({"quickfix"})}} : Value(false)},
                  {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}}}}};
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
        return fs::is_directory(*path) ? fs::canonical(*path)
                                       : fs::weakly_canonical(path->parent_path()) / path->filename();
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
            if (site.is_project || *file.lexically_relative(folder).begin() == "..") continue;
            site.root = folder;
            site.is_project = true;
        }
        return site;
    }

    void open(const Value& item) {
        const std::string& uri = item.at("uri");
        const fs::path file = real_path(uri);
        if (file.empty() || (!may_be_ours(file.generic_string()) && file.filename() != configuration_file_name)) return;
        Document document{uri, item.value("version", Value()), item.at("text")};
        close(uri, false);

        const Site site = site_of(file);
        // A file outside any project stands alone.
        OpenProject& project = projects_.try_emplace(site.is_project ? site.root : file, site).first->second;
        const Place& place = places_[uri] = {&project, file.lexically_relative(site.root).generic_string()};
        project.open(place.path, std::move(document));
    }

    const Place* place_of(const Value& params) const {
        const auto found = places_.find(params.at("textDocument").at("uri"));
        return found == places_.end() ? nullptr : &found->second;
    }

    void change(const Value& params) {
        const Place* place = place_of(params);
        if (place == nullptr) return;
        for (const Value& change : params.at("contentChanges")) place->document().apply(change, unit_);
        place->document().version = params["textDocument"].value("version", Value());
        place->project->edited(place->path);
    }

    void close(const std::string& uri, bool clears = true) {
        const auto found = places_.find(uri);
        if (found == places_.end()) return;
        const Place place = found->second;
        std::erase_if(places_, [&](const auto& entry) {
            return entry.second.project == place.project && entry.second.path == place.path;
        });
        place.project->close(place.path);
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
        for (const auto& [uri, place] : places_)
            items.push_back({{"uri", uri}, {"version", place.document().version}, {"text", place.document().text}});
        places_.clear();
        projects_.clear();
        for (const Value& item : items) open(item);
    }

    void publish(bool in_full) {
        for (auto& [root, project] : projects_) {
            if (project.documents.empty() || (!project.is_changed() && (!in_full || project.is_settled()))) continue;
            try {
                project.update_marks(in_full, unit_);
            } catch (const std::exception& error) {
                notify("window/showMessage", {{"type", 1}, {"message", fmt::format("loadlint: {}", error.what())}});
            }
            for (auto& [path, document] : project.documents) {
                Value diagnostics = diagnostics_of(document, unit_);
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
    PositionUnit unit_ = PositionUnit::utf16;
    bool can_watch_files_ = false;
    bool takes_actions_ = false;
    bool takes_preferred_actions_ = false;
    std::vector<fs::path> folders_;
    std::map<fs::path, OpenProject> projects_;
    /// By URI.
    std::map<std::string, Place> places_;
};

}  // namespace

bool serve(std::istream& in, std::ostream& out) {
    // Tied streams would have the reading thread flush what the other is writing.
    in.tie(nullptr);
    return Server(in, out).run();
}

}  // namespace loadlint::lsp
