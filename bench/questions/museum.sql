-- An invented museum, of a trade that the training domains lack, with namesakes, ties and two keys to one table.
CREATE TABLE venues (id INTEGER PRIMARY KEY, name TEXT, city TEXT, country TEXT);
INSERT INTO venues VALUES (1,'Harbour Gallery','Málaga','Spain'),(2,'North Hall','Tromsø','Norway'),(3,'Old Mint','Leeds','UK'),(4,'Glass House','Denver','USA');
CREATE TABLE curators (id INTEGER PRIMARY KEY, name TEXT, department TEXT, wage REAL, hired_on DATE, boss_id INTEGER REFERENCES curators(id));
INSERT INTO curators VALUES (1,'Ines Farrow','Painting',6100,'2011-04-01',NULL),(2,'Omar Teal','Sculpture',4800,'2016-09-12',1),(3,'Petra Vane','Painting',5200,'2019-01-07',2),(4,'Quin Ash','Prints',3900,'2023-06-19',2),(5,'Rosa Keel',NULL,4100,'2021-11-02',1);
CREATE TABLE painters (id INTEGER PRIMARY KEY, name TEXT, nationality TEXT, born INTEGER, website TEXT);
INSERT INTO painters VALUES (1,'Léa O''Hare','French',1931,NULL),(2,'Tomas Berg','Swedish',1958,'berg.example'),(3,'Tomas Berg','German',1975,NULL),(4,'Uma Sato','Japanese',1989,'sato.example'),(5,'Viktor Hale','French',1944,NULL);
CREATE TABLE artworks (id INTEGER PRIMARY KEY, title TEXT, painter_id INTEGER REFERENCES painters(id), medium TEXT, insured_value REAL, height_cm TEXT, on_display INTEGER);
INSERT INTO artworks VALUES (1,'Blue Field',1,'Oil',90000,'120',1),(2,'Blue Field Study',1,'Ink',4000,'30',0),(3,'Night Ferry',2,'Oil',90000,'95',1),(4,'Salt_2',3,'Acrylic',12000,'200',0),(5,'Paper Moon',4,'Ink',7500,'8',1),(6,'Red Stair',1,NULL,31000,'64',1),(7,'Tide',2,'Oil',18000,'70',0);
CREATE TABLE loans (id INTEGER PRIMARY KEY, curator_id INTEGER REFERENCES curators(id), from_venue_id INTEGER REFERENCES venues(id), to_venue_id INTEGER REFERENCES venues(id), state TEXT, started_at TEXT, due_at TEXT, transport_cost REAL);
INSERT INTO loans VALUES (1,2,1,2,'returned','2023-02-10 09:00','2023-08-10',800),(2,2,1,3,'active','2023-12-31 17:30','2024-09-01',450),(3,3,3,1,'active','2024-01-20 10:00','2024-07-20',620),(4,4,2,4,NULL,'2024-03-31 15:00','2024-05-01',2100),(5,3,1,2,'overdue','2024-05-06 08:00','2024-06-01',790),(6,2,4,2,'returned','2024-05-29 12:00','2024-06-10',1900),(7,1,3,4,NULL,'2024-06-11 11:00','2024-12-01',1500);
CREATE TABLE loan_items (loan_id INTEGER REFERENCES loans(id), artwork_id INTEGER REFERENCES artworks(id), crates INTEGER, PRIMARY KEY (loan_id, artwork_id));
INSERT INTO loan_items VALUES (1,1,2),(1,3,1),(2,2,1),(3,4,3),(4,1,2),(4,5,1),(5,3,1),(6,3,2),(7,6,1);
CREATE TABLE repairs (id INTEGER PRIMARY KEY, loan_id INTEGER, reason TEXT, charge REAL);
INSERT INTO repairs VALUES (1,1,'frame',120),(2,1,'glass',60),(3,4,'frame',300),(4,NULL,'varnish',75),(5,6,'glass',90);
