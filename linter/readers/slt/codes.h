#pragma once

#include "model/slt.h"

/// A cell holds a code in a table download, and a text in a list. Anything that is not plainly one is `unknown`.
namespace loadlint::slt {

Flag failed_flag_of(std::string_view cell);
Flag created_flag_of(std::string_view cell);
Flag flag_of(std::string_view cell);
TriggerState trigger_state_of(std::string_view cell);
WriteBehaviour write_behaviour_of(std::string_view cell);
bool is_out_of_replication(std::string_view action);
/// With the leading zeros that a spreadsheet drops.
std::string mass_transfer_of(std::string_view cell);

/// The letters and digits of `text`, in upper case: what a label and a technical name have in common.
std::string squeezed(std::string_view text);

}  // namespace loadlint::slt
