-- An invented export of a meal courier: one wide table, with spaces in its names.
CREATE TABLE deliveries ("Delivery ID" TEXT, "Order Date" DATE, "Rider" TEXT, "Zone" TEXT, "Cuisine" TEXT, "Vehicle" TEXT, "Items" INTEGER, "Basket Value" REAL, "Tip" REAL, "Distance (km)" REAL, "Minutes" INTEGER, "Stars" INTEGER, "Late" TEXT, "Promo Code" TEXT);
INSERT INTO deliveries
WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 600),
  mixed AS (SELECT n, n * n * 7919 % 10007 AS a, n * n * n % 9973 AS b FROM counted)
SELECT 'D-' || (1000 + n), date('2022-10-01', '+' || n || ' days'),
  '["Ana Ruiz","Bo Lind","Cal Okoye","Dina Shah","Eli Stone","Fay Wong","Gus Adler"]' ->> (a % 7),
  '["North","South","East","West","Old Town"]' ->> (b % 5), '["Thai","Pizza","Sushi","Indian","Burgers","Vegan"]' ->> (a % 6),
  '["bike","scooter","car"]' ->> (b % 3), 1 + a % 8, 8 + b / 100.0, a % 11 / 2.0, 0.5 + a / 1000.0, 9 + b % 67,
  CASE WHEN a % 9 > 0 THEN 1 + b % 4 + a % 2 END, IIF(b % 67 > 45, 'Yes', 'No'), CASE a % 5 WHEN 0 THEN 'WELCOME10' WHEN 1 THEN 'FREESHIP' END
FROM mixed;
