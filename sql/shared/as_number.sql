-- Where a number or a date stands in the order of values, or NULL for any other text. A date is
-- its year with a fraction, so that "1950", "1950-03" and "1950-03-14" fall into one order.
CREATE MACRO derived.as_year(moment) AS
year(moment) + (epoch(moment) - epoch(date_trunc('year', moment))) / (366 * 86400);

CREATE MACRO derived.as_number(written) AS coalesce(
    try_cast(written AS double),
    derived.as_year(coalesce(try_cast(written AS timestamp), try_cast(written || '-01' AS date)))
);
