-- Whether a spelling of NIL stands for one unknown entity, as NIL7 does. -1 stands for any.
CREATE MACRO derived.names_a_nil(reference) AS regexp_matches(reference, '\d')
AND trim(reference) != '-1';
