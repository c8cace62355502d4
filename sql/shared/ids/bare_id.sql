-- An id without its prefix. A bare number may have been read as a title, and is an id here.
CREATE MACRO derived.bare_id(id) AS CASE
    WHEN contains(id, ':')
        THEN regexp_replace(
            ltrim(substring(id, length(derived.written_prefix(id)) + 1)), '^enwiki:([0-9]+)$', '\1'
        )
    ELSE ltrim(id)
END;
