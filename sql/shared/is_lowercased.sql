-- A text is lowercased if it has no letter, or its first letter is not upper case.
CREATE MACRO derived.is_lowercased(text) AS NOT regexp_matches(text, '^\PL*\p{Lu}');
