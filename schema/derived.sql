-- Caches. The whole schema is dropped and refilled when the rules in sql/ change.
CREATE SCHEMA derived;

-- The views that we made, so that we never drop one of the user's.
CREATE TABLE derived.managed_views (
    -- Its schema.
    schema_name VARCHAR NOT NULL,
    -- Its name.
    view_name VARCHAR NOT NULL
);

-- The categories in sql/categories.
CREATE TABLE derived.builtin_categories (
    -- Name of the category and of its view.
    category VARCHAR PRIMARY KEY,
    -- Its folder.
    error_group VARCHAR NOT NULL,
    -- The file's leading comment.
    description VARCHAR NOT NULL,
    -- A small example.
    example VARCHAR NOT NULL,
    -- False for a category that an error can have besides its one disjoint category.
    is_disjoint BOOLEAN NOT NULL,
    -- Place in tables.
    position INTEGER NOT NULL,
    -- The file, with the rules that come before its own.
    source VARCHAR NOT NULL
);

-- The entity types that are scored when the knowledge base lists none.
CREATE TABLE derived.default_types (
    -- Wikidata id.
    type_id VARCHAR PRIMARY KEY,
    -- Name.
    name VARCHAR NOT NULL,
    -- Place in tables, from 0.
    position INTEGER NOT NULL
);

-- What each reference means. Candidates that are plain Wikidata ids are left out.
CREATE TABLE derived.entity_references (
    -- The style in which it was read.
    reference_style VARCHAR NOT NULL,
    -- The reference, as a file gave it.
    reference VARCHAR NOT NULL,
    -- The id that is compared, or several joined by " | ". NULL if the entity is unknown.
    entity_id VARCHAR,
    -- The same with the titles that lead to no entity, which a prediction is still held to.
    named_id VARCHAR,
    -- The named_id without its prefixes.
    bare_key VARCHAR,
    -- The named_id with its prefixes as they are compared. NULL unless each id has one.
    prefixed_key VARCHAR,
    -- Its ids proper, as the knowledge base spells them.
    kb_ids VARCHAR[],
    -- It has a title that no page has.
    is_nonexistent BOOLEAN NOT NULL,
    -- wikidata if it was written as an id of Wikidata, and for a title its language.
    notation VARCHAR,
    -- known, nil, unmapped, or pending for a title that has not been looked up.
    status VARCHAR NOT NULL CHECK (status IN ('known', 'nil', 'unmapped', 'pending'))
);

-- Every span that a label or a prediction has, once, since substring is slow on long articles.
CREATE TABLE derived.spans (
    -- The benchmark.
    benchmark_key INTEGER NOT NULL,
    -- The article.
    article_no INTEGER NOT NULL,
    -- Start, in code points.
    start_char INTEGER NOT NULL,
    -- End, exclusive. Both are one negative number for a string that is not in the text.
    end_char INTEGER NOT NULL,
    -- Its text.
    text VARCHAR,
    -- Some text to its left.
    text_before VARCHAR,
    -- Some text to its right.
    text_after VARCHAR,
    -- Start of the widened span.
    wide_start INTEGER NOT NULL,
    -- End of the widened span.
    wide_end INTEGER NOT NULL,
    -- The text has no letter, or its first letter is not upper case.
    is_lowercased BOOLEAN NOT NULL,
    -- The text is a pronoun.
    is_pronoun BOOLEAN NOT NULL,
    -- The text reads like "the company".
    is_description BOOLEAN NOT NULL
);

-- One row per benchmark that has been summed up.
CREATE TABLE derived.benchmarks (
    -- The benchmark.
    benchmark_key INTEGER PRIMARY KEY,
    -- Number of articles.
    articles INTEGER NOT NULL,
    -- Number of labels.
    labels INTEGER NOT NULL,
    -- Words in the evaluation spans. NULL without texts.
    words BIGINT,
    -- Those of them that are lowercased.
    lowercased_words BIGINT,
    -- Every article has a text.
    has_text BOOLEAN NOT NULL,
    -- The file names some label's entity.
    has_names BOOLEAN NOT NULL,
    -- The file gives some label's types.
    has_types BOOLEAN NOT NULL,
    -- Labels whose title has not been looked up.
    pending_titles INTEGER NOT NULL,
    -- Labels with an id proper.
    known_ids INTEGER NOT NULL,
    -- Labels whose entity the knowledge base names or gives a type.
    labels_in_kb INTEGER NOT NULL
);

-- One row per experiment that has been scored.
CREATE TABLE derived.experiments (
    -- The experiment.
    experiment_key INTEGER PRIMARY KEY,
    -- Number of articles that it has an answer for.
    articles INTEGER NOT NULL,
    -- Number of predictions.
    predictions INTEGER NOT NULL,
    -- Some case has more than one candidate.
    has_candidates BOOLEAN NOT NULL,
    -- It predicts only on the labels' spans, and on at least four in five of the required ones.
    has_given_mentions BOOLEAN NOT NULL DEFAULT FALSE,
    -- Its predictions on no label, if those are at most 5% and it meets the other condition.
    stray_predictions INTEGER,
    -- Some required label with a known entity has no prediction, not even NIL.
    skips_labels BOOLEAN NOT NULL DEFAULT FALSE,
    -- Predictions whose title has not been looked up.
    pending_titles INTEGER NOT NULL,
    -- Predictions with an id proper.
    known_ids INTEGER NOT NULL,
    -- The benchmark's own types, if it is scored by those and not by the knowledge base's.
    own_types VARCHAR[],
    -- In that case, the types that the output gives, if any.
    own_predicted_types VARCHAR[],
    -- Predictions of an entity other than their label's, or without a label.
    other_links INTEGER NOT NULL DEFAULT 0,
    -- Those of them whose entity the knowledge base has, or knows not to exist.
    other_links_in_kb INTEGER NOT NULL DEFAULT 0
);

-- One row per experiment and mode in which some link cannot be told to be right or wrong.
CREATE TABLE derived.f1_bounds (
    -- The experiment.
    experiment_key INTEGER NOT NULL,
    -- The mode.
    unknowns_required BOOLEAN NOT NULL,
    -- Cases that are undecided because a title has not been looked up.
    titles INTEGER NOT NULL,
    -- Cases that are undecided because a date or a quantity is linked to an entity without types.
    literals INTEGER NOT NULL,
    -- F1 if all of them are wrong.
    lowest_f1 DOUBLE NOT NULL,
    -- F1 if all of them are right.
    highest_f1 DOUBLE NOT NULL,
    -- The bounds are too far apart for a score to be given.
    is_withheld BOOLEAN NOT NULL
);

-- One row per prediction that shares its span with another.
CREATE TABLE derived.rival_predictions (
    -- The experiment.
    experiment_key INTEGER NOT NULL,
    -- The prediction.
    prediction_no INTEGER NOT NULL,
    -- It is scored: no other is ranked above it, and it repeats none.
    is_kept BOOLEAN NOT NULL,
    -- For one that is scored, its candidates with the predictions that rank below it.
    candidates VARCHAR[]
);

-- One row per experiment and label, and per prediction without a label.
CREATE TABLE derived.cases (
    -- Made by id_in_run from experiment_key and label_no, or else prediction_no.
    case_id BIGINT NOT NULL,
    -- The experiment.
    experiment_key INTEGER NOT NULL,
    -- The article.
    article_no INTEGER NOT NULL,
    -- The article's id.
    article_id VARCHAR NOT NULL,
    -- The label, if any.
    label_no INTEGER,
    -- The prediction, if any.
    prediction_no INTEGER,
    -- Start of the label, else of the prediction.
    start_char INTEGER NOT NULL,
    -- Its end, exclusive. Both are one negative number for a string that is not in the text.
    end_char INTEGER NOT NULL,
    -- Its text.
    text VARCHAR,
    -- The label's entity, unless it is unknown.
    true_entity VARCHAR,
    -- That entity's name.
    true_name VARCHAR,
    -- known, nil, unmapped or literal. NULL without a label.
    true_status VARCHAR,
    -- Types that a TP or an FN goes to.
    true_types VARCHAR[],
    -- The predicted entity, unless it is unknown.
    predicted_entity VARCHAR,
    -- That entity's name.
    predicted_name VARCHAR,
    -- known, nil or unmapped. NULL without a prediction.
    predicted_status VARCHAR,
    -- Types that an FP goes to.
    predicted_types VARCHAR[],
    -- The label's entity as the file wrote it.
    true_reference VARCHAR,
    -- The predicted entity as the file wrote it.
    predicted_reference VARCHAR,
    -- The prediction's ids are the label's, or both are unknown.
    is_right BOOLEAN NOT NULL,
    -- The predicted entity was written as a Wikipedia title.
    predicts_title BOOLEAN NOT NULL,
    -- No page has that title.
    is_nonexistent BOOLEAN NOT NULL,
    -- The prediction's confidence.
    confidence DOUBLE,
    -- named, non_named, unknown, nominal or pronominal.
    mention_type VARCHAR NOT NULL,
    -- The mention type is nominal or pronominal.
    is_coreference BOOLEAN NOT NULL,
    -- The label is optional.
    is_optional BOOLEAN NOT NULL,
    -- The label has a parent.
    is_nested BOOLEAN NOT NULL,
    -- The case counts, by the rules for trees of labels.
    counts BOOLEAN NOT NULL,
    -- It counts and is not nested, so error categories take it.
    is_categorised BOOLEAN NOT NULL,
    -- The text is lowercased.
    is_lowercased BOOLEAN NOT NULL,
    -- The span is one of the article's hyperlinks.
    is_hyperlink BOOLEAN NOT NULL,
    -- The benchmark labels unknown entities: it was added without --no-unknowns.
    benchmark_labels_unknowns BOOLEAN NOT NULL,
    -- The knowledge base says which entities are locations.
    kb_has_locations BOOLEAN NOT NULL,
    -- The text is a demonym in the knowledge base.
    is_demonym BOOLEAN NOT NULL,
    -- The knowledge base gives the label's entity the type location, Q27096213.
    true_is_location BOOLEAN NOT NULL,
    -- The knowledge base gives the label's entity the type person, Q215627.
    true_is_person BOOLEAN NOT NULL,
    -- The knowledge base gives the label's entity the type human population, Q33829.
    true_is_population BOOLEAN NOT NULL,
    -- The knowledge base gives the label's entity the type languoid, Q17376908.
    true_is_languoid BOOLEAN NOT NULL,
    -- The knowledge base gives the predicted entity the type location.
    predicted_is_location BOOLEAN NOT NULL,
    -- The label's text has top entities: those that Wikipedia links it to most often.
    has_top_entities BOOLEAN NOT NULL,
    -- A top entity of the label's text is a location.
    top_is_location BOOLEAN NOT NULL,
    -- The label's entity is a top entity of the label's text.
    true_is_top BOOLEAN NOT NULL,
    -- The predicted entity is a top entity of the label's text.
    predicted_is_top BOOLEAN NOT NULL,
    -- The knowledge base has parents.
    kb_has_parents BOOLEAN NOT NULL,
    -- The link is wrong, and the predicted entity lies above the label's.
    predicted_is_ancestor BOOLEAN NOT NULL DEFAULT FALSE,
    -- The link is wrong, and the predicted entity lies below the label's.
    predicted_is_descendant BOOLEAN NOT NULL DEFAULT FALSE,
    -- The link is wrong, and its two entities have a parent in common.
    shares_parent BOOLEAN NOT NULL DEFAULT FALSE,
    -- The way from the label's entity to the predicted one, if one of those three holds.
    path VARCHAR,
    -- The description of the label's entity.
    true_description VARCHAR,
    -- The description of the predicted entity.
    predicted_description VARCHAR,
    -- Number of the prediction's candidates.
    candidate_count INTEGER NOT NULL,
    -- The true entity's place among them, from 1. NULL if it is none of them.
    true_rank INTEGER,
    -- For a coreference: its antecedent has the same prediction. NULL if it has no antecedent.
    follows_antecedent BOOLEAN,
    -- Verdicts, and the facts that depend on them, with unknown entities ignored.
    unknowns_ignored STRUCT(
        is_tp BOOLEAN, is_fp BOOLEAN, is_fn BOOLEAN,
        is_detection_tp BOOLEAN, is_detection_fp BOOLEAN, is_detection_fn BOOLEAN,
        contains_false_detection BOOLEAN, overlaps_false_detection BOOLEAN,
        overlaps_label BOOLEAN, overlaps_same_entity BOOLEAN
    ) NOT NULL,
    -- The same with unknown entities required.
    unknowns_required STRUCT(
        is_tp BOOLEAN, is_fp BOOLEAN, is_fn BOOLEAN,
        is_detection_tp BOOLEAN, is_detection_fp BOOLEAN, is_detection_fn BOOLEAN,
        contains_false_detection BOOLEAN, overlaps_false_detection BOOLEAN,
        overlaps_label BOOLEAN, overlaps_same_entity BOOLEAN
    ) NOT NULL
);
