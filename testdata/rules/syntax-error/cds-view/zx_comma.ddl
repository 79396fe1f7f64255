define view ZX_Comma as select from marc {
  key matnr
  werks
}
