-- A text is lowercased if it has no letter, or its first letter is a small one. A letter of a
-- script without case, as in Chinese or Arabic, is not small.
CREATE MACRO derived.is_lowercased(text) AS
regexp_matches(text, '^\PL*(?:[\p{Ll}\p{Lm}\p{Lt}ªº]|$)');
