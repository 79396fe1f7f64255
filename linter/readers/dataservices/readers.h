#pragma once

#include "model/file_model.h"
#include "source/documents/xml.h"

namespace loadlint::dataservices {

void read_xml_export(const XmlDocument& document, FileModel& file);
/// Leaves `file.kind` empty for Eclipse's language of the same suffix.
void read_atl_export(FileModel& file);

}  // namespace loadlint::dataservices
