@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.mapping: [
  { table: 'marc', role: #LEFT_OUTER_TO_ONE_JOIN, viewElement: ['Product', 'Plant'], tableElement: ['matnr', 'werks'] } ] }
define view entity ZX_None
  as select from marc
{ key marc.matnr as Product, key marc.werks as Plant }
