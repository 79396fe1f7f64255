@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.automatic: true }
define view entity ZX_Inner
  as select from marc
  inner many to one join mara on mara.matnr = marc.matnr
  association [0..*] to mard as _Stock on _Stock.matnr = marc.matnr
{ key marc.matnr, 'group by' as Sum_Text, _Stock }
where marc.lvorm = #lvorm.' '
