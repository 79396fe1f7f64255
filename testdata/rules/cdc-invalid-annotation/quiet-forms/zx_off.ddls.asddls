@Analytics.dataExtraction: { enabled: false, delta.changeDataCapture.automatic: true }
define view entity ZX_Off
  as select from marc
{ key marc.matnr as Product, key marc.werks as Plant }
