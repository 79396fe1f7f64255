@Analytics.dataExtraction.delta.byElement.name: 'aedat'
define view entity ZX_Stamp
  as select from marc
{ key matnr, aedat as ChangedOn }
