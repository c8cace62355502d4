-- An id's prefix as it is compared: without case and spaces.
CREATE MACRO derived.id_prefix(id) AS CASE
    WHEN NOT contains(id, ':') THEN ''
    ELSE lower(replace(derived.written_prefix(id), ' ', ''))
END;
