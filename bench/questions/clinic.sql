-- An invented animal clinic, in another naming style and with no declared keys on its newer tables.
CREATE TABLE Owner (OwnerID INTEGER PRIMARY KEY, FirstName TEXT, LastName TEXT, Town TEXT, Email TEXT, Newsletter TEXT);
INSERT INTO Owner VALUES (1,'José','Muñoz','São Paulo','jm@post.example','Y'),(2,'Ada','D''Angelo','Turin',NULL,'N'),(3,'Ben','Clarke','Bristol','ben@mail.example','Y'),(4,'Ben','Clarke','Turin',NULL,'N'),(5,'Yuki','Mori','Bristol','ym@mail.example','Y'),(6,'Hana','Novak','Brno','hn@post.example','N');
CREATE TABLE Vet (VetID INTEGER PRIMARY KEY, FullName TEXT, Specialty TEXT, MentorID INTEGER REFERENCES Vet(VetID));
INSERT INTO Vet VALUES (1,'Greta Holm','Surgery',NULL),(2,'Idris Bello','Dentistry',1),(3,'Lena Fuchs',NULL,1),(4,'Marco Ferri','Surgery',2);
CREATE TABLE Pet (PetID INTEGER PRIMARY KEY, Name TEXT, Species TEXT, OwnerID INTEGER REFERENCES Owner(OwnerID), BirthDate DATE, WeightKg TEXT);
INSERT INTO Pet VALUES (1,'Biscuit','Dog',1,'2018-02-11','31.5'),(2,'Miso','Cat',1,'2021-07-01','4.2'),(3,'Pepper','Dog',2,'2015-10-23','9'),(4,'Pepper','Rabbit',3,'2023-03-03','1.8'),(5,'Atlas','Horse',4,'2012-05-19','480'),(6,'Nori','Cat',5,'2020-12-30','5'),(7,'Ziggy','Dog',5,'2022-08-08','22');
CREATE TABLE Visit (VisitID INTEGER PRIMARY KEY, PetID INTEGER REFERENCES Pet(PetID), VetID INTEGER REFERENCES Vet(VetID), VisitDate DATETIME, Outcome TEXT, Fee REAL, DurationMinutes INTEGER);
INSERT INTO Visit VALUES (1,1,1,'2023-11-30 16:00:00','Treated',60,45),(2,1,2,'2024-01-15 09:00:00','Treated',40,20),(3,2,2,'2024-01-31 18:30:00',NULL,40,15),(4,3,1,'2024-02-10 11:00:00','Referred',120,90),(5,5,1,'2024-03-31 15:00:00','Treated',250,150),(6,6,3,'2024-05-07 10:00:00',NULL,35,15),(7,1,3,'2024-05-28 10:30:00','No show',0,0),(8,3,2,'2024-06-10 13:00:00','Treated',55,30),(9,6,1,'2023-04-02 13:00:00',NULL,250,130);
CREATE TABLE Prescription (PrescriptionID INTEGER PRIMARY KEY, VisitID INTEGER, Drug TEXT, Doses INTEGER, Cost REAL);
INSERT INTO Prescription VALUES (1,1,'Meloxicam',10,18),(2,1,'Amoxicillin',14,22),(3,4,'Meloxicam',5,9),(4,5,'Ivermectin',1,30),(5,5,'Meloxicam',20,36),(6,5,'Meloxicam',10,18),(7,NULL,'Amoxicillin',7,11),(8,8,'Saline 0.9%',2,4);
CREATE TABLE Vaccination (VaccinationID INTEGER PRIMARY KEY, PetID INTEGER, Vaccine TEXT, GivenOn TEXT);
INSERT INTO Vaccination VALUES (1,1,'Rabies','2023-03-01'),(2,1,'Distemper','2023-03-01'),(3,1,'Rabies','2024-03-04'),(4,2,'Rabies','2024-02-02'),(5,7,'Distemper','2024-04-18'),(6,5,'Tetanus','2022-09-09');
