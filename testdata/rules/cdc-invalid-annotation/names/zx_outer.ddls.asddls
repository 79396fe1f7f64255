@Analytics.dataExtration.enabled: true
define view entity ZX_Outer
  as select from marc
{ key marc.matnr as Product, key marc.werks as Plant }
