-- An invented freight firm with the faults of real data: NULLs, namesakes, two keys to one table, numbers as text.
CREATE TABLE depots (id INTEGER PRIMARY KEY, name TEXT, city TEXT, country TEXT);
INSERT INTO depots VALUES (1,'North Yard','Malmö','Sweden'),(2,'Harbour Hub','Leeds','UK'),(3,'East Gate','Kraków','Poland'),(4,'Lakeside','Zürich','Switzerland'),(5,'Old Mill','Leeds','UK');
CREATE TABLE clients (id INTEGER PRIMARY KEY, name TEXT, country TEXT, segment TEXT, joined_on TEXT);
INSERT INTO clients VALUES (1,'Søren Dahl','Denmark','retail','2022-03-14'),(2,'Nora O''Keefe','UK','wholesale','2023-01-09'),(3,'Li Wei','Netherlands',NULL,'2023-07-30'),(4,'Li Wei','USA','retail','2024-02-02'),(5,'Amélie Roux','France','wholesale','2024-05-20'),(6,'Tom Birch','UK',NULL,'2021-11-11');
CREATE TABLE drivers (id INTEGER PRIMARY KEY, name TEXT, supervisor_id INTEGER REFERENCES drivers(id), salary REAL, hired_on DATE, is_active INTEGER);
INSERT INTO drivers VALUES (1,'Ines Varga',NULL,5200,'2019-04-01',1),(2,'Pavel Dorn',1,3900,'2021-09-15',1),(3,'Kofi Mensah',1,4100,'2022-01-10',0),(4,'Rita Lund',2,3600,'2023-06-05',1),(5,'Omar Haddad',2,5200,'2024-01-08',1);
CREATE TABLE goods (id INTEGER PRIMARY KEY, name TEXT, category TEXT, unit_price REAL, volume TEXT);
INSERT INTO goods VALUES (1,'Oak Plank','Timber',12.5,'9'),(2,'Oak Plank XL','Timber',19,'45'),(3,'Steel Beam','Metal',310,'120'),(4,'Copper Coil','Metal',310,'80'),(5,'100% Wool Bale','Textile',75,'100'),(6,'Glass_Pane','Glass',44,'7');
CREATE TABLE shipments (id INTEGER PRIMARY KEY, client_id INTEGER REFERENCES clients(id), driver_id INTEGER REFERENCES drivers(id), origin_depot_id INTEGER REFERENCES depots(id), destination_depot_id INTEGER REFERENCES depots(id), status TEXT, sent_at TEXT, insurance_fee REAL, distance_km INTEGER);
INSERT INTO shipments VALUES (1,1,2,1,2,'DELIVERED','2024-01-05 08:00:00',20,1200),(2,1,3,2,3,'DELIVERED','2024-02-29 17:30:00',35,1700),(3,2,2,1,4,'LOST','2024-03-31 21:10:00',15,1100),(4,3,4,3,4,NULL,'2024-04-01 06:00:00',50,1050),(5,4,4,4,1,'IN_TRANSIT','2024-05-02 09:45:00',12,1100),(6,4,2,5,2,NULL,'2024-05-31 23:00:00',8,9),(7,2,NULL,2,1,'DELIVERED','2024-06-03 12:00:00',27,1200),(8,1,3,3,4,'LOST','2023-12-31 10:00:00',41,1050),(9,3,4,1,3,NULL,'2023-08-18 14:00:00',19,800),(10,1,2,4,5,'DELIVERED','2024-06-11 07:20:00',33,1300),(11,2,5,1,2,'DELIVERED','2023-05-06 07:20:00',22,1200);
CREATE TABLE shipment_lines (shipment_id INTEGER REFERENCES shipments(id), goods_id INTEGER REFERENCES goods(id), quantity INTEGER);
INSERT INTO shipment_lines VALUES (1,1,10),(1,2,4),(1,3,1),(2,3,2),(2,4,3),(3,1,7),(4,5,6),(5,1,2),(5,2,2),(6,4,1),(7,5,3),(8,1,1),(9,3,5),(10,2,8),(10,1,3),(11,4,2);
CREATE TABLE claims (id INTEGER PRIMARY KEY, shipment_id INTEGER, amount REAL, filed_on TEXT);
INSERT INTO claims VALUES (1,3,90,'2024-04-04'),(2,3,15,'2024-04-20'),(3,8,12.5,'2024-01-09'),(4,NULL,40,'2024-02-01'),(5,1,30,'2024-01-20'),(6,1,5,'2024-05-12');
