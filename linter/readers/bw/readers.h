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

bool mentions_process_chain(std::string_view text);
void read_process_chain(const JsonDocument& json, FileModel& file);

bool is_rstran(const TableHeader& header, const Settings& settings);
void read_rstran(const TableDocument& table, FileModel& file);

bool is_rstranrule(const TableHeader& header, const Settings& settings);
void read_rstranrule(const TableDocument& table, FileModel& file);

bool is_rstranfield(const TableHeader& header, const Settings& settings);
void read_rstranfield(const TableDocument& table, FileModel& file);

bool is_rsdodso(const TableHeader& header, const Settings& settings);
void read_rsdodso(const TableDocument& table, FileModel& file);

bool is_rsdodsoiobj(const TableHeader& header, const Settings& settings);
void read_rsdodsoiobj(const TableDocument& table, FileModel& file);

bool is_rspcprocesslog(const TableHeader& header, const Settings& settings);
void read_rspcprocesslog(const TableDocument& table, FileModel& file);

bool is_rspclogchain(const TableHeader& header, const Settings& settings);
void read_rspclogchain(const TableDocument& table, FileModel& file);

bool is_rspcchain(const TableHeader& header, const Settings& settings);
void read_rspcchain(const TableDocument& table, FileModel& file);

}  // namespace loadlint::bw
