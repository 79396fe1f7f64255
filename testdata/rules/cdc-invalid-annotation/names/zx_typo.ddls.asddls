@Analytics.dataExtraction.enabeld: true
@Analytics.dataExtraction.changeDataCapture.automatic
@Analytics.dataExtraction.throttle: 5
define view entity ZX_Typo
  as select from marc
{ key marc.matnr as Product, key marc.werks as Plant }
