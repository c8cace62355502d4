-- The number of pairs among so many things.
CREATE MACRO derived.pairs_among(things) AS things::BIGINT * (things::BIGINT - 1) // 2;
