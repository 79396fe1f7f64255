@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.mapping: [
  { table: 'marc', role: #MAIN, viewElement: ['Product', 'Plant'], tableElement: ['matnr', 'werks'] } ] }
define view entity ZX_Mapped
  as select from marc
  left outer to one join mara on mara.matnr = marc.matnr
{ key marc.matnr as Product, key marc.werks as Plant }
