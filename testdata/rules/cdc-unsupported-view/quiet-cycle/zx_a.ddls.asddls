@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.automatic: true }
define view entity ZX_A
  as select from ZX_B
{ key matnr }
