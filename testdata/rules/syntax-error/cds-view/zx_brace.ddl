@Analytics.dataExtraction: { enabled: true
define view ZX_Brace as select from marc { key matnr }
