INSERT INTO hive (id) VALUES (1), (2);
