#include "readers/dataservices/readers.h"
#include "readers/format.h"
#include "source/text.h"

namespace loadlint::dataservices {
namespace {

bool mentions_export(std::string_view text) {
    return contains(text, "<DataIntegratorExport");
}

constexpr DocumentFormat<XmlDocument> xml_formats[] = {{mentions_export, read_xml_export}};
constexpr CodeFormat code_formats[] = {{"atl", read_atl_export}};

}  // namespace

const Formats formats{.xml = xml_formats, .code = code_formats};

}  // namespace loadlint::dataservices
