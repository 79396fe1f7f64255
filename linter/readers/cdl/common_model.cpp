#include "readers/cdl/common_model.h"

#include "readers/cdl/lower.h"

namespace loadlint::cdl {
namespace {

constexpr std::string_view common_text = R"(
type User : String(255);
aspect cuid { key ID : UUID }
aspect managed { createdAt : Timestamp; createdBy : User; modifiedAt : Timestamp; modifiedBy : User }
aspect temporal { @cds.valid.from validFrom : Timestamp; validTo : Timestamp }

type sap.common.Locale : String(14);
aspect sap.common.TextsAspect { key locale : sap.common.Locale }
@cds.autoexpose @cds.persistence.skip: 'if-unused'
aspect sap.common.CodeList { name : localized String(255); descr : localized String(1000) }

entity sap.common.Countries : sap.common.CodeList { key code : String(3) }
type Country : Association to sap.common.Countries;
entity sap.common.Currencies : sap.common.CodeList { key code : String(3); symbol : String(5); minorUnit : Int16 }
type Currency : Association to sap.common.Currencies;
entity sap.common.Languages : sap.common.CodeList { key code : sap.common.Locale }
type Language : Association to sap.common.Languages;
entity sap.common.Timezones : sap.common.CodeList { key code : String(100) }
type Timezone : Association to sap.common.Timezones;
)";

}  // namespace

const Source& common_model() {
    static const Source model = [] {
        Source source{.dialect = Dialect::cap, .package = "@sap/cds/common"};
        lower_source(Parse(common_text, Dialect::cap), source);
        return source;
    }();
    return model;
}

}  // namespace loadlint::cdl
