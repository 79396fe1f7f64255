#pragma once

#include "model/load.h"
#include "readers/datasphere/objects/export_file.h"

/// What the three kinds of flow share.
namespace loadlint::datasphere {

inline constexpr std::string_view local_connection = "$DWC";

Load start_load(const Json& object, std::string_view noun, const Export& source);
/// Derives the writes from the targets, and adds the flow's facts. `application` is what task chains call its kind.
void finish_load(Load load, std::string_view application, Export& source);

/// Reads the Python of `process`, if that is a script operator.
void read_script_operator(const Json& process, const Json& flow, bool is_in_data_flow, Export& source);

/// Sets the mode from a flow's `truncate`. `fallback` is shown where there is no such setting.
void set_truncate_mode(LoadTarget& target, const Json& truncate, Span fallback);

/// Why a setting, which may be absent, is not understood. `what` is its name for people.
std::string why_unknown(const Json& setting, std::string_view what);
/// `load_type` of `flow` is absent or not understood.
void add_load_type_gap(const Json& flow, const Json& load_type, FileModel& file);

/// The operators of a transformation flow or a data flow.
class Processes {
public:
    explicit Processes(const Json& contents);

    /// The operator whose rows `process` takes; missing unless there is just one.
    const Json& input_of(const Json& process) const;

private:
    Members by_id_;
    /// Empty for an operator with several inputs.
    std::unordered_map<std::string_view, std::string_view> inputs_;
};

inline const Json& config_of(const Json& process) {
    return process["metadata"]["config"];
}

}  // namespace loadlint::datasphere
