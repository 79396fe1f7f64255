#pragma once

#include "readers/format.h"

/// One pair of functions for each kind of BW file, as `format.h` describes them.
namespace loadlint::bw {

bool mentions_dtp(std::string_view text);
void read_dtp(const XmlDocument& xml, FileModel& file);

bool mentions_transformation(std::string_view text);
void read_transformation(const XmlDocument& xml, FileModel& file);

bool mentions_adso(std::string_view text);
void read_adso(const XmlDocument& xml, FileModel& file);

bool mentions_helper_output(std::string_view text);
void read_helper_output(const JsonDocument& json, FileModel& file);

bool is_rsbkdtp(const TableHeader& header, const Settings& settings);
void read_rsbkdtp(const TableDocument& table, FileModel& file);

}  // namespace loadlint::bw
