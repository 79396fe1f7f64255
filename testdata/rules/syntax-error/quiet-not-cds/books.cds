define view Books as select from db.Books excluding { stock };
