#include "readers/datasphere/objects/flow.h"

#include <fmt/format.h>

#include "readers/datasphere/vocabulary.h"
#include "readers/python/tokens.h"
#include "source/text.h"

namespace loadlint::datasphere {

Load start_load(const Json& object, std::string_view noun, const Export& source) {
    return {object_named(object.key, source.file), source.file.at(object.key_span), std::string(noun)};
}

void finish_load(Load load, std::string_view application, Export& source) {
    Effects& effects = load.effects;
    for (LoadTarget& target : load.targets) {
        target.behaviour.rerun_remedies.emplace_back("empty the table in an earlier task of the chain");
        effects.writes.push_back(target.table);
        if (target.mode == WriteMode::replace || target.mode == WriteMode::remove)
            effects.clears.push_back(target.table);
    }
    // A draft, or a form of export that is not known.
    if (load.targets.empty()) {
        effects.has_unknown_writes = true;
        source.file.gaps.push_back({Input::load_targets, load.where, load.name.name,
                                    "the export names no target that loadlint knows how to read"});
    }
    effects.has_unknown_reads |= effects.reads.empty();
    for (auto* list : {&effects.reads, &effects.writes, &effects.clears}) drop_repeats(*list);
    source.file.facts.add(Runnable{load.name, load.where, task_of(application, "EXECUTE")});
    source.file.facts.add(load);
}

void read_script_operator(const Json& process, const Json& flow, bool is_in_data_flow, Export& source) {
    if (find_ignoring_case(process["component"].string(), "PYTHON") == std::string_view::npos) return;
    FileModel& file = source.file;
    const Json& script = config_of(process)["script"];
    if (auto tokens = python::read_tokens(source.document.embedded(script), file.comments);
        tokens && script.is_string()) {
        file.facts.add(PythonScript{object_named(flow.key, file), file.at(script.key_span), std::string(process.key),
                                    is_in_data_flow, std::move(*tokens)});
        return;
    }
    file.gaps.push_back({Input::python_script, file.at(process.key_span), std::string(flow.key),
                         "the operator " + std::string(process.key) + " has no readable `script`"});
}

std::string why_unknown(const Json& setting, std::string_view what) {
    return setting ? fmt::format("the {} `{}` is not known to loadlint", what, setting.text)
                   : fmt::format("the export names no {}; export the flow again", what);
}

void add_load_type_gap(const Json& flow, const Json& load_type, FileModel& file) {
    file.gaps.push_back({Input::load_type, file.at(load_type ? load_type.span : flow.key_span), std::string(flow.key),
                         why_unknown(load_type, "load type")});
}

void set_truncate_mode(LoadTarget& target, const Json& truncate, Span fallback) {
    target.mode = truncate.is_true()                 ? WriteMode::replace
                  : truncate.is_false() || !truncate ? WriteMode::upsert
                                                     : WriteMode::unknown;
    target.mode_span = truncate ? truncate.member_span() : fallback;
    if (target.mode == WriteMode::unknown) target.doubt = why_unknown(truncate, "value of `truncate`");
    if (target.behaviour.can_be_emptied)
        target.behaviour.rerun_remedies.emplace_back("choose Delete All Before Loading");
}

Processes::Processes(const Json& contents) : by_id_(contents["processes"]) {
    for (const Json& connection : contents["connections"]) {
        const auto [entry, is_first] =
            inputs_.try_emplace(connection["tgt"]["process"].string(), connection["src"]["process"].string());
        if (!is_first) entry->second = {};
    }
}

const Json& Processes::input_of(const Json& process) const {
    const auto found = inputs_.find(process.key);
    return by_id_[found == inputs_.end() ? std::string_view{} : found->second];
}

}  // namespace loadlint::datasphere
