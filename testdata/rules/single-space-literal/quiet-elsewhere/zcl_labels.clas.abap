CLASS zcl_labels IMPLEMENTATION.
  METHOD build BY DATABASE PROCEDURE FOR HDB LANGUAGE SQLSCRIPT USING zbin.
    labels = SELECT aisle || ' - ' || shelf AS label FROM zbin WHERE blocked = '';
  ENDMETHOD.
ENDCLASS.
