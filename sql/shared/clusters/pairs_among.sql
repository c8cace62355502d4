-- The number of pairs among so many things.
CREATE MACRO derived.pairs_among(things) AS things::bigint * (things::bigint - 1) // 2;
