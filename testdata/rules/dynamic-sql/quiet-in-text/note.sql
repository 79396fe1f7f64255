INSERT INTO NOTE VALUES ('EXEC is not allowed here');
