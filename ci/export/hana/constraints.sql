-- The keys of the tables in table-columns.sql. Put in the same schemas.
-- Save the whole result as CONSTRAINTS.csv with its header row, beside TABLE_COLUMNS.csv.
-- The columns are those of SAP's documentation; this has not been run against a system.
SELECT SCHEMA_NAME, TABLE_NAME, COLUMN_NAME, POSITION, CONSTRAINT_NAME, IS_PRIMARY_KEY, IS_UNIQUE_KEY
FROM SYS.CONSTRAINTS
WHERE SCHEMA_NAME IN ('YOUR_SCHEMA')
ORDER BY SCHEMA_NAME, TABLE_NAME, CONSTRAINT_NAME, POSITION;
