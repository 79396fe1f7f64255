COMMIT;
/* switched off
DELETE FROM LEDGER;
