@setup.sql
CREATE VIEW v AS SELECT 1 FROM dual;
