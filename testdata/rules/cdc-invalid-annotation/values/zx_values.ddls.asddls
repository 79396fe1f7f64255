@Analytics.dataExtraction: { enabled: #YES, delta.changeDataCapture.mapping: [
  { table: 'marc', role: #MAIN, viewElement: ['Product', 'Plant'], tableElement: ['matnr', 'werks'] },
  { table: 'mara', role: #LEFT_OUTER_JOIN, viewElement: 'Product', tableElement: 'matnr' } ] }
define view entity ZX_Values
  as select from marc
{ key marc.matnr as Product, key marc.werks as Plant }
